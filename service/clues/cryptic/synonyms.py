"""The words that share a sense with a clue's word, or have a closely related one."""

from collections.abc import Sequence

import numpy as np

from service.clues.sense_index import SenseIndex
from service.words.arrays import Array, Arrays, slices, starts_of
from service.words.shelves import Shelf
from service.words.tags import OFFENSIVE, SENSITIVE
from service.words.terms import keys_of

SYNONYM_LENGTHS = range(1, 13)
_LEAST_SCORE = 25
_MOST_PER_WORD = 120
# Costs, as negative logarithms of likelihood.
_SYNONYM, _RELATED = 2.0, 1.5


def synonym_arrays(shelves: Sequence[Shelf], index: SenseIndex) -> Arrays:
    """For each sense, the family-safe entries that have it."""
    fit = [
        (s, np.flatnonzero((s.scores >= _LEAST_SCORE) & (s.tags & (OFFENSIVE | SENSITIVE) == 0)))
        for s in shelves
    ]
    words = np.concatenate([np.zeros(0, "U1"), *(shelf.strings(rows) for shelf, rows in fit)])
    scores = np.concatenate([np.zeros(0), *(shelf.scores[rows] for shelf, rows in fit)])
    sense_rows = index.sense_rows(index.words(keys_of(words)))
    sense_rows = sense_rows.only(np.flatnonzero(~sense_rows.offensive))
    sense_rows = sense_rows.only(np.argsort(sense_rows.senses, kind="stable"))
    rarity = np.maximum(55 - scores[sense_rows.owners], 0) / 15
    return {
        "words": words,
        "starts": starts_of(np.bincount(sense_rows.senses, minlength=index.size)),
        "owners": sense_rows.owners.astype(np.int32),
        "inflections": sense_rows.inflections,
        "costs": (rarity + 0.35 * np.log1p(sense_rows.places)).astype(np.float32),
    }


class Synonyms:
    def __init__(self, index: SenseIndex, arrays: Arrays) -> None:
        self._index, self._arrays = index, arrays

    def of(self, letters: str) -> dict[str, float]:
        """The word's synonyms in the same number and tense, each with its cost."""
        own = self._index.sense_rows(self._index.words(keys_of([letters])))
        own = own.only(np.flatnonzero(~own.offensive))
        if not len(own.senses):
            return {}
        of, related = self._index.neighbours(own.senses)
        costs = _SYNONYM + 0.35 * np.log1p(own.places)
        crowding = 0.25 * np.log(np.bincount(of, minlength=1)[of])
        words, costs = self._words(
            np.concatenate((own.senses, related)),
            np.concatenate((own.inflections, own.inflections[of])),
            np.concatenate((costs, costs[of] + _RELATED + crowding)),
        )
        found: dict[str, float] = {}
        for place in np.argsort(costs, kind="stable")[: 2 * _MOST_PER_WORD].tolist():
            if len(found) < _MOST_PER_WORD:
                found.setdefault(str(words[place]), float(costs[place]))
        return found

    def _words(self, senses: Array, inflections: Array, costs: Array) -> tuple[Array, Array]:
        arrays = self._arrays
        of, _, slots = slices(arrays["starts"], senses)
        agree = arrays["inflections"][slots] == inflections[of]
        of, slots = of[agree], slots[agree]
        return arrays["words"][arrays["owners"][slots]], costs[of] + arrays["costs"][slots]
