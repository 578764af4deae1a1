"""The short, common words that would answer one word as a plain clue.

They go further than synonyms do, as from dog to beagle, and cost more to use.
"""

from collections.abc import Iterable, MutableMapping

import numpy as np

from service.clues.clue import parse_clue
from service.clues.scorer import Scorer
from service.questions.budget import Budget
from service.words import tags as marks
from service.words.arrays import Array
from service.words.letters import ENGLISH
from service.words.merged_shelves import is_bank_only
from service.words.shelves import Shelf

ASSOCIATE_LENGTHS = range(3, 7)
_LEAST_SCORE = 30
_MOST_PER_LENGTH = 8_000
_KEPT = 100
_LEAST_COST, _DISCOUNT = 3.0, 0.5
_UNFIT = marks.OFFENSIVE | marks.SENSITIVE | marks.ABBREVIATION | marks.PHRASE

AssociateCache = MutableMapping[str, tuple[Array, Array]]


class Associates:
    def __init__(
        self, scorer: Scorer, shelves: Iterable[Shelf], remembered: AssociateCache
    ) -> None:
        """`remembered` lasts between requests, since a solver asks one clue again and again."""
        self._scorer, self._remembered = scorer, remembered
        self._fits = []
        for shelf in shelves:
            rows = np.flatnonzero((shelf.scores >= _LEAST_SCORE) & (shelf.tags & _UNFIT == 0))
            self._fits.append((shelf, rows[~is_bank_only(shelf, rows)][:_MOST_PER_LENGTH]))

    def of(self, word: str) -> dict[str, float]:
        """The word's associates, each with its cost."""
        if word not in self._remembered:
            self._remembered[word] = self._scored(word)
        words, costs = self._remembered[word]
        return dict(zip(words.tolist(), costs.tolist(), strict=True))

    def _scored(self, word: str) -> tuple[Array, Array]:
        unwanted = 0 if word.endswith(("s", "ed", "ing")) else marks.INFLECTION
        fits = [(s, rows[s.tags[rows] & unwanted == 0]) for s, rows in self._fits]
        if not (fits := [(shelf, rows) for shelf, rows in fits if len(rows)]):
            return np.zeros(0), np.zeros(0)
        costs = -self._scorer.score(parse_clue(word, ENGLISH), fits, Budget()).likelihoods
        best = np.argsort(costs, kind="stable")[:_KEPT]
        words = np.concatenate([shelf.strings(rows) for shelf, rows in fits])[best]
        return words, np.maximum(costs[best] - _DISCOUNT, _LEAST_COST)
