"""Builds the arrays that `service.clues.bank_features.BankIndex` reads, and describes."""

from array import array
from collections.abc import Iterator, Sequence

import numpy as np

from loaders.definitions.store import embeds
from service.models.embeddings import Embedder, compact, unit
from service.store.packs import VECTORS_PACK
from service.words import past_clues
from service.words.arrays import Array, Arrays, pack_lines, starts_of
from service.words.letters import Alphabet
from service.words.terms import keys_of_many, stemmer, stop_words

_HALF_LIFE_YEARS = 6
_BATCH = 5_000


class Indexer:
    """Builds the index one answer at a time. It keeps only numbers, to save memory."""

    def __init__(self, alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        self._embedder = Embedder() if embeds(alphabet) else None
        self._answers: list[str] = []
        self._vocabulary: dict[str, int] = {}
        self._offensive, self._clue_counts = array("b"), array("i")
        self._uses, self._years = array("i"), array("h")
        self._words, self._word_counts = array("i"), array("i")
        self._wholes: list[Array] = []
        self._vectors: list[Array] = []
        self._waiting: list[Sequence[tuple[past_clues.PastClue, list[str]]]] = []
        self._flushed = 0

    def add(
        self, letters: str, clues: Sequence[tuple[past_clues.PastClue, list[str]]], offensive: bool
    ) -> None:
        """Adds one answer. Each clue is paired with its words."""
        self._answers.append(letters)
        self._offensive.append(offensive)
        self._clue_counts.append(len(clues))
        vocabulary = self._vocabulary
        for past, words in clues:
            self._uses.append(past.uses)
            self._years.append(past.year)
            self._words.extend([vocabulary.setdefault(word, len(vocabulary)) for word in words])
            self._word_counts.append(len(words))
        self._waiting.append(clues)
        if len(self._uses) - self._flushed >= _BATCH:
            self._flush()

    def packs(self) -> Iterator[tuple[str, Arrays]]:
        self._flush()
        uses, count = np.array(self._uses, np.float32), len(self._uses)
        owners = np.repeat(np.arange(len(self._answers), dtype=np.int32), self._clue_counts)
        words, vocabulary = np.array(self._words, np.int32), list(self._vocabulary)
        clues = np.repeat(np.arange(count, dtype=np.int32), self._word_counts)
        stops = stop_words(self.alphabet) | {past_clues.BLANK}
        content = np.array([word not in stops for word in vocabulary], bool)[words]
        starts = starts_of(np.bincount(clues[content], minlength=count))
        keys = past_clues.short(keys_of_many(vocabulary))
        yield "words", {"word_starts": starts, "word_keys": keys[words[content]]}

        stems = keys_of_many(list(map(stemmer(self.alphabet.language), vocabulary)))[words]
        paired = np.flatnonzero(clues[1:] == clues[:-1])
        singles = _postings(past_clues.short(stems[content]), clues[content])
        pairs = _postings(past_clues.pair_terms(stems[paired], stems[paired + 1]), clues[paired])
        del stems, paired, words, clues, content
        squares = _squares(singles, count) + past_clues.PAIR_WEIGHT**2 * _squares(pairs, count)
        wholes = _postings(np.concatenate(self._wholes), np.arange(count))
        postings = np.concatenate((singles, pairs, wholes))
        del singles, pairs, wholes
        postings.sort()
        yield "terms", {"posting_terms": past_clues.short(postings)}
        yield "postings", {"posting_clues": postings.astype(np.uint32)}
        del postings

        years = np.array(self._years)
        ages = np.where(years > 0, years.max(initial=0) - years, _HALF_LIFE_YEARS)
        recent = uses * 0.5 ** (ages / _HALF_LIFE_YEARS)
        answers = {
            "answer_keys": keys_of_many(self._answers),
            "answer_letters": pack_lines(self._answers),
            "answer_offensive": np.array(self._offensive, bool),
            "answer_uses": np.bincount(owners, uses, len(self._answers)).astype(np.float32),
            "answer_recent": np.bincount(owners, recent, len(self._answers)).astype(np.float32),
            "clue_answers": owners,
            "clue_uses": np.minimum(uses, 255).astype(np.uint8),
            "clue_norms": np.sqrt(np.maximum(squares, 1)).astype(np.float16),
        }
        yield "answers", answers
        if self._embedder:
            yield VECTORS_PACK, {"answer_vectors": np.concatenate(self._vectors)}

    def _flush(self) -> None:
        """An answer's vector is the mean of its clues'."""
        clues = [clue for some in self._waiting for clue in some]
        self._wholes.append(past_clues.whole_terms(["".join(words) for _, words in clues]))
        if self._embedder:
            vectors = self._embedder.embed(
                [past.clue.replace(past_clues.BLANK, "") for past, _ in clues]
            )
            vectors *= np.sqrt([past.uses for past, _ in clues], dtype=np.float32)[:, None]
            parts = np.split(vectors, starts_of(map(len, self._waiting))[1:])[:-1]
            sums = np.array([part.sum(axis=0) for part in parts], np.float32)
            self._vectors.append(compact(unit(sums.reshape(-1, vectors.shape[1]))))
        self._waiting, self._flushed = [], len(self._uses)


def _postings(terms: Array, clues: Array) -> Array:
    """A term in the top half of each number and a clue in the bottom, sorted, with no repeat."""
    joined = terms.astype(np.uint64) << np.uint64(32) | clues.astype(np.uint64)
    joined.sort()
    return np.asarray(joined[np.diff(joined, prepend=~joined[:1]) != 0])


def _squares(postings: Array, clues: int) -> Array:
    """For each clue, the sum of its terms' squared rarities."""
    _, counts = np.unique(past_clues.short(postings), return_counts=True)
    return np.bincount(
        postings.astype(np.uint32), np.repeat(past_clues.rarity(counts, clues) ** 2, counts), clues
    )
