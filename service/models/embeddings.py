"""Static embeddings: a text is the mean of its tokens' vectors. They come with the `clues` extra.

The weights and the tokenizer are the files inside the wordllama package, so nothing is downloaded.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from importlib.util import find_spec
from itertools import chain

import numpy as np

from service.models.model_file import mapped
from service.models.packages import package_file
from service.words.arrays import Array, Arrays, Share, starts_of, unshared

_BATCH = 1_000
_COSINES_PER_BATCH = 256  # so that a batch stays in the processor's cache
_MAX_TOKENS = 6
_LEVELS = 400  # a unit vector's components are small, so this much scale rarely clips at 127


class Embedder:
    """It can be made only if `has_embedder` is true."""

    def __init__(self, share: Share = unshared) -> None:
        from tokenizers import Tokenizer  # noqa: PLC0415 - optional

        weights = package_file("wordllama", "weights/l2_supercat_256.safetensors")
        tokenizer = package_file("wordllama", "tokenizers/l2_supercat_tokenizer_config.json")
        self._share = share
        [self._stored] = mapped(weights).tensors.values()
        self._tokenizer = Tokenizer.from_file(str(tokenizer)).compile()

    @cached_property
    def _table(self) -> Array:
        """The token vectors in single precision, for speed. The last row stands for no token."""

        def make() -> Arrays:
            table = np.zeros((len(self._stored) + 1, self._stored.shape[1]), np.float32)
            table[:-1] = self._stored
            return {"table": table}

        return self._share("token vectors", make)["table"]

    def embed(self, texts: Sequence[str]) -> Array:
        """A unit vector for each text."""
        return unit(self._sums(*self._encoded(texts)))

    def embed_compactly(self, texts: Sequence[str]) -> Array:
        """A byte for each component. `cosines` reads it."""
        batches = (
            self.embed(texts[start : start + _BATCH]) for start in range(0, len(texts), _BATCH)
        )
        return np.concatenate(list(map(compact, batches)))

    def tokenised(self, words: Sequence[str]) -> tuple[Array, Array]:
        """The words' tokens as [position, word], and their vectors' lengths, for `word_cosines`."""
        tokens = np.full((_MAX_TOKENS, len(words)), len(self._table) - 1, np.uint16)
        lengths = np.ones(len(words), np.float32)
        for start in range(0, len(words), _BATCH):
            encodings = self._tokenizer.encode_batch(
                words[start : start + _BATCH], add_special_tokens=False
            )
            ids = [encoding.ids[:_MAX_TOKENS] for encoding in encodings]
            batch = tokens[:, start : start + _BATCH]
            used = np.arange(_MAX_TOKENS) < np.fromiter(map(len, ids), int)[:, None]
            batch.T[used] = list(chain.from_iterable(ids))
            sums = sum(self._table[column] for column in batch[used.any(axis=0)])
            lengths[start : start + _BATCH] = np.maximum(np.linalg.norm(sums, axis=1), 1e-9)
        return tokens, lengths

    def tokenised_whole(self, texts: Sequence[str]) -> tuple[Array, Array, Array]:
        """All the texts' tokens end to end, where each text's start, and its vector's length."""
        batches = [self._encoded(texts[at : at + _BATCH]) for at in range(0, len(texts), _BATCH)]
        lengths = [np.linalg.norm(self._sums(*batch), axis=1) for batch in batches]
        tokens, sizes = map(np.concatenate, zip(*batches, strict=True))
        return tokens, starts_of(sizes), np.concatenate(lengths)

    def token_products(self, queries: Sequence[Array], tokens: Array | None = None) -> Array:
        """[query, token], for these tokens at least, or for all. `word_cosines` adds them up."""
        used = np.zeros(len(self._table), bool)
        used[tokens] = True
        if 3 * used.sum() > len(used):  # picking out this many would take longer
            return np.ascontiguousarray((self._table @ np.transpose(queries)).T)
        products, picked = (
            np.zeros((len(queries), len(used)), np.float32),
            self._table.compress(used, 0),
        )
        products[:, used] = [picked @ query for query in queries]
        return products

    def _encoded(self, texts: Sequence[str]) -> tuple[Array, Array]:
        """The texts' tokens end to end, and how many each has."""
        ids = [each.ids for each in self._tokenizer.encode_batch(texts, add_special_tokens=False)]
        return np.fromiter(chain.from_iterable(ids), np.uint16), np.fromiter(map(len, ids), int)

    def _sums(self, tokens: Array, sizes: Array) -> Array:
        """Of each text's token vectors. With the longest first, each step adds to a prefix."""
        order = np.argsort(-sizes)
        starts = (sizes.cumsum() - sizes)[order]
        sums = np.zeros((len(sizes), self._table.shape[1]), np.float32)
        for place in range(sizes.max(initial=0)):
            longer = np.count_nonzero(sizes > place)
            sums[:longer] += self._table[tokens[starts[:longer] + place]]
        return sums[np.argsort(order)]


def word_cosines(products: Iterable[Array], tokens: Array, lengths: Array) -> Array:
    """[query, word]"""
    return np.array([each.take(tokens).sum(axis=0) / lengths for each in products])


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))


def compact(vectors: Array) -> Array:
    return np.asarray(np.clip(np.rint(vectors * _LEVELS), -127, 127).astype(np.int8))


def cosines(stored: Array, which: Array, query: Array) -> Array:
    """Cosines with the query, in batches, since floats take four times the stored memory."""
    starts = range(0, max(len(which), 1), _COSINES_PER_BATCH)
    batches = (stored.take(which[start : start + _COSINES_PER_BATCH], axis=0) for start in starts)
    return np.concatenate([batch.astype(np.float32) @ query for batch in batches]) / _LEVELS


def has_embedder() -> bool:
    return all(map(find_spec, ("wordllama", "safetensors", "tokenizers")))
