"""Static embeddings: a text is the mean of its tokens' vectors. They come with the `clues` extra.

The weights and the tokenizer are the files inside the wordllama package, so nothing is downloaded.
"""

from collections.abc import Sequence
from importlib.util import find_spec

import numpy as np

from service.words.frequencies import package_file
from service.words.shelves import Array

_BATCH = 2_000
_LEVELS = 400  # a unit vector's components are small, so this much scale rarely clips at 127


class Embedder:
    """Only if `has_embedder`."""

    def __init__(self) -> None:
        from safetensors.numpy import load_file  # noqa: PLC0415 - optional
        from tokenizers import Tokenizer  # noqa: PLC0415

        weights = package_file("wordllama", "weights/l2_supercat_256.safetensors")
        tokenizer = package_file("wordllama", "tokenizers/l2_supercat_tokenizer_config.json")
        [self._table] = load_file(weights).values()
        self._tokenizer = Tokenizer.from_file(str(tokenizer)).compile()

    def embed(self, texts: Sequence[str]) -> Array:
        """A unit vector for each text."""
        vectors = np.zeros((len(texts), self._table.shape[1]), np.float32)
        encodings = self._tokenizer.encode_batch(texts, add_special_tokens=False)
        for vector, encoding in zip(vectors, encodings, strict=True):
            self._table[encoding.ids].sum(axis=0, dtype=np.float32, out=vector)
        return np.asarray(
            vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
        )

    def embed_compactly(self, texts: Sequence[str]) -> Array:
        """A byte for each component. `cosines` reads it."""
        batches = (
            self.embed(texts[start : start + _BATCH]) for start in range(0, len(texts), _BATCH)
        )
        return np.concatenate(
            [np.clip(np.rint(b * _LEVELS), -127, 127).astype(np.int8) for b in batches]
        )


def cosines(compact: Array, which: Array, query: Array) -> Array:
    """In batches, since floats would take four times the memory."""
    starts = range(0, max(len(which), 1), _BATCH)
    batches = (compact[which[start : start + _BATCH]].astype(np.float32) for start in starts)
    return np.concatenate([batch @ query for batch in batches]) / _LEVELS


def has_embedder() -> bool:
    return all(map(find_spec, ("wordllama", "safetensors", "tokenizers")))
