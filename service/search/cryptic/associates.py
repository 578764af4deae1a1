"""The short, common words that would answer one word as a plain clue.

They go further than synonyms do, as from dog to beagle, and cost more to use.
"""

from collections.abc import Iterable, MutableMapping

import numpy as np

from service.search.budget import Budget
from service.search.clues.parsing import parse_clue
from service.search.clues.ranking import Judge
from service.words import tags as marks
from service.words.arrays import Array
from service.words.layering import is_extra
from service.words.letters import ENGLISH
from service.words.shelves import Shelf

ASSOCIATE_LENGTHS = range(3, 7)
_LEAST_SCORE = 30
_MOST_A_LENGTH = 8_000
_KEPT = 100
_LEAST_COST, _DISCOUNT = 3.0, 0.5
_UNFIT = marks.OFFENSIVE | marks.SENSITIVE | marks.ABBREVIATION | marks.PHRASE

Remembered = MutableMapping[str, tuple[Array, Array]]


class Associates:
    def __init__(self, judge: Judge, shelves: Iterable[Shelf], remembered: Remembered) -> None:
        """`remembered` lasts between requests, since a solver asks one clue again and again."""
        self._judge, self._remembered = judge, remembered
        self._fits = []
        for shelf in shelves:
            rows = np.flatnonzero((shelf.scores >= _LEAST_SCORE) & (shelf.tags & _UNFIT == 0))
            self._fits.append((shelf, rows[~is_extra(shelf, rows)][:_MOST_A_LENGTH]))

    def of(self, word: str) -> dict[str, float]:
        """Each with its cost."""
        if word not in self._remembered:
            self._remembered[word] = self._judged(word)
        words, costs = self._remembered[word]
        return dict(zip(words.tolist(), costs.tolist(), strict=True))

    def _judged(self, word: str) -> tuple[Array, Array]:
        unwanted = 0 if word.endswith(("s", "ed", "ing")) else marks.INFLECTION
        fits = [(s, rows[s.tags[rows] & unwanted == 0]) for s, rows in self._fits]
        if not (fits := [(shelf, rows) for shelf, rows in fits if len(rows)]):
            return np.zeros(0), np.zeros(0)
        costs = -self._judge.judge(parse_clue(word, ENGLISH), fits, Budget()).likelihoods
        best = np.argsort(costs, kind="stable")[:_KEPT]
        words = np.concatenate([shelf.strings(rows) for shelf, rows in fits])[best]
        return words, np.maximum(costs[best] - _DISCOUNT, _LEAST_COST)
