"""Answers that no list holds: any run of likely letters, or a run of known words.

Both models take `cells`, which says [position, letter] how well each letter suits each cell.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from service.words.arrays import Array
from service.words.shelves import Shelf
from service.words.tags import ABBREVIATION

_MAX_LETTERS = 40  # rarer letters, in a script with more, are placed only by candidates
_LOG_ODDS_PER_POINT = 0.17
_ABBREVIATION_COST = 4.0
_WORDS_PER_SPAN = 24
_BEAM = 150
_SUGGESTED_PER_LENGTH = 20
_ECHO_POWER = 3


class LetterModel:
    """A trigram model of letters: each depends on the two before it."""

    def __init__(self, words: Sequence[Array], letters: int) -> None:
        """`words` has the codes [position, word] of common words of several lengths."""
        samples = [codes.astype(np.intp) for codes in words]
        counts = sum(
            (np.bincount(each.ravel(), minlength=letters) for each in samples), np.zeros(letters)
        )
        self.prior = (counts + 1) / (counts + 1).sum()
        """How common each letter is."""
        self._known = np.argsort(-counts, kind="stable")[:_MAX_LETTERS]
        size = len(self._known) + 1  # the last stands for a word's edge, or a rarer letter
        places = np.full(letters, size - 1)
        places[self._known] = np.arange(size - 1)
        flat = np.zeros(size**3)
        for codes in samples:
            padded = np.pad(places[codes], ((2, 1), (0, 0)), constant_values=size - 1)
            keys = (padded[:-2] * size + padded[1:-1]) * size + padded[2:]
            flat += np.bincount(keys.ravel(), minlength=size**3)
        triples = flat.reshape(size, size, size)
        singles = _normalised(triples.sum(axis=(0, 1)) + 1)
        pairs = _normalised(triples.sum(axis=0) + 20 * singles)
        self._next = 0.9 * _normalised(triples + 5 * pairs) + 0.1 * singles
        self._steps = np.ascontiguousarray(self._next.transpose(1, 0, 2))
        self._totals: dict[int, float] = {}

    def messages(self, cells: Array) -> Array:
        """[position, letter]: each letter's chance, times how well the other cells are suited."""
        if (length := len(cells)) not in self._totals:
            self._totals[length] = self._messages(np.ones(cells.shape))[0].sum()
        return np.asarray(self._messages(cells) / self._totals[length])

    def _messages(self, cells: Array) -> Array:
        fits = np.zeros((len(cells), len(self._next)))
        fits[:, :-1] = cells[:, self._known] + 1e-9
        state = np.zeros(self._next.shape[:2])  # [letter before, letter]
        state[-1, -1] = 1
        forwards = []
        for fit in fits:
            forwards.append((state.T[:, None, :] @ self._steps)[:, 0])
            state = forwards[-1] * fit
        found, ahead = np.zeros(cells.shape), self._next[:, :, -1]
        for position in reversed(range(len(cells))):
            found[position, self._known] = (forwards[position] * ahead).sum(axis=0)[:-1]
            ahead = (self._steps @ (ahead * fits[position])[:, :, None])[:, :, 0].T
        return found


class Words(NamedTuple):
    codes: Array
    chances: Array
    """Log-probabilities."""


def suggested_words(shelf: Shelf, rows: Array, echoes: Array) -> Words:
    """The words whose own clues are most like a slot's, as Daryl's are like `"Splash" star`."""
    best = best_places(echoes, _SUGGESTED_PER_LENGTH)
    best = best[echoes[best] > 0]
    return Words(shelf.codes[:, rows[best]], _ECHO_POWER * np.log(echoes[best]))


class WordRuns:
    """Common words one after another, as in a theme entry."""

    def __init__(self, shelves: Mapping[int, tuple[Shelf, Array]]) -> None:
        """For each length, a shelf and the rows of its common words."""
        self._words = {}
        for length, (shelf, rows) in shelves.items():
            if len(rows):
                chances = _LOG_ODDS_PER_POINT * shelf.scores[rows]
                chances -= _ABBREVIATION_COST * (shelf.tags[rows] & ABBREVIATION > 0)
                self._words[length] = Words(shelf.codes[:, rows].astype(np.intp), chances)
        total = np.logaddexp.reduce(
            [np.logaddexp.reduce(each.chances) for each in self._words.values()]
        )
        for each in self._words.values():
            each.chances[:] -= total
        self._totals = {n: np.logaddexp.reduce(each.chances) for n, each in self._words.items()}

    def likeliest(
        self, cells: Array, enumeration: Sequence[int], suggested: Sequence[Words] = ()
    ) -> tuple[Array, Array]:
        """The codes [position, run] of the runs that best suit the cells, and their chances.

        `suggested` are more words, which suit the slot's clue.
        """
        words = dict(self._words)
        for each in suggested:
            if common := words.get(len(each.codes)):
                words[len(each.codes)] = Words(*map(np.hstack, zip(each, common, strict=True)))
        length, logs = len(cells), np.log(cells + 1e-30)
        spans = self._spans(length, enumeration)
        # For each prefix: its runs' letters, their chances, and those plus how well they suit.
        beams = {0: (np.zeros((1, 0), np.intp), np.zeros(1), np.zeros(1))}
        totals = {0: 0.0}
        for end in range(1, length + 1):
            starts = [start for start, stop in spans if stop == end and start in beams]
            if starts:
                grown = [self._extended(beams[s], words[end - s], logs[s:end]) for s in starts]
                codes, chances, merits = map(np.concatenate, zip(*grown, strict=True))
                best = best_places(merits, _BEAM)
                beams[end] = codes[best], chances[best], merits[best]
                totals[end] = np.logaddexp.reduce(
                    [totals[s] + self._totals[end - s] for s in starts]
                )
        if length not in beams:
            return np.zeros((length, 0), np.intp), np.zeros(0)
        codes, chances, _ = beams[length]
        return codes.T, np.exp(chances - totals[length])

    def _spans(self, length: int, enumeration: Sequence[int]) -> list[tuple[int, int]]:
        if len(enumeration) > 1:
            ends = np.cumsum(enumeration).tolist()
            spans = list(zip([0, *ends], ends, strict=False))
        else:
            spans = [(start, end) for end in range(length + 1) for start in range(end)]
        return [(a, b) for a, b in spans if b - a in self._words and b - a < length]

    def _extended(
        self, beam: tuple[Array, Array, Array], words: Words, logs: Array
    ) -> tuple[Array, Array, Array]:
        codes, chances, merits = beam
        own = words.chances + sum(map(np.take, logs, words.codes))
        some = best_places(own, _WORDS_PER_SPAN)
        before, after = np.divmod(
            best_places(np.add.outer(merits, own[some]).ravel(), _BEAM), len(some)
        )
        added = some[after]
        letters = np.hstack((codes[before], words.codes[:, added].T))
        return letters, chances[before] + words.chances[added], merits[before] + own[added]


def best_places(values: Array, most: int) -> Array:
    """The indexes of the highest values, in no order."""
    return np.argpartition(values, -most)[-most:] if len(values) > most else np.arange(len(values))


def _normalised(counts: Array) -> Array:
    return np.asarray(counts / counts.sum(axis=-1, keepdims=True))
