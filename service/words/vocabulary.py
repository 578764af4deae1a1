"""A dictionary's entries under one numbering, so that sets of them are plain arrays.

An entry's *number* counts through the shelves, the shortest first.
"""

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np

from service.words.arrays import Array, Arrays, places_in, starts_of
from service.words.criteria import Criteria
from service.words.filters import matching
from service.words.shelves import ALL_ROWS, NO_ROWS, Charge, Shelf, no_charge
from service.words.terms import keys_of

MERIT_PER_POINT = 0.1
"""What an entry's score adds to any other merit."""
BEYOND_ANY_SCORE = 12.0
"""A merit that is more than any score is worth."""
FUNCTION_WORD_SCORE = 68.0
"""Most entries that score more are articles, pronouns and the like."""


class Related(NamedTuple):
    """Entries by their numbers, ascending. A merit is about a logarithm of likelihood."""

    numbers: Array
    merits: Array

    @classmethod
    def of(cls, numbers: Array, merits: Array | float = 0.0) -> "Related":
        """A repeated entry keeps its best merit, and -1 is no entry."""
        known = numbers >= 0
        numbers, merits = numbers[known], np.broadcast_to(merits, known.shape)[known]
        order = np.lexsort((-merits, numbers))
        firsts = order[np.diff(numbers[order], prepend=-1) > 0]
        return cls(numbers[firsts], merits[firsts].astype(float))

    def where(self, which: Array) -> "Related":
        return Related(self.numbers[which], self.merits[which])

    def plus(self, merits: Array) -> "Related":
        return Related(self.numbers, self.merits + merits)

    def both(self, other: "Related") -> "Related":
        merits = other.merits_of(self.numbers, np.nan)
        return self.plus(merits).where(~np.isnan(merits))

    def either(self, other: "Related") -> "Related":
        return Related.of(*map(np.concatenate, zip(self, other, strict=True)))

    def best(self, count: int) -> "Related":
        if len(self.numbers) <= count:
            return self
        return self.where(np.sort(np.argpartition(-self.merits, count)[:count]))

    def merits_of(self, numbers: Array, otherwise: float = 0.0) -> Array:
        return np.asarray(np.append(self.merits, otherwise)[places_in(self.numbers, numbers)])


NOTHING = Related(NO_ROWS, np.zeros(0))


class Vocabulary:
    def __init__(self, shelves: Sequence[Shelf]) -> None:
        self.shelves = shelves
        self.starts = starts_of(shelf.size for shelf in shelves)
        self.scores = np.concatenate([np.zeros(0, np.uint8), *(s.scores for s in shelves)])
        self.tags = np.concatenate([np.zeros(0, np.uint8), *(s.tags for s in shelves)])

    def keys(self) -> Array:
        keys = (keys_of(shelf.strings(ALL_ROWS)) for shelf in self.shelves)
        return np.concatenate([np.zeros(0, np.uint64), *keys])

    def shelved(self, numbers: Array) -> list[tuple[Shelf, Array]]:
        """The rows of these entries on each shelf that has any. `numbers` must ascend."""
        return [(shelf, rows) for shelf, _, rows in self._parts(numbers)]

    def matching(
        self, criteria: Criteria, among: Related | None, charge: Charge = no_charge
    ) -> Related:
        whole = zip(self.shelves, self.starts.tolist(), repeat(ALL_ROWS), strict=False)
        parts = whole if among is None else self._parts(among.numbers)
        found = [matching(shelf, criteria, rows, charge) + start for shelf, start, rows in parts]
        numbers = np.concatenate([NO_ROWS, *found])
        return Related(
            numbers, np.zeros(len(numbers)) if among is None else among.merits_of(numbers)
        )

    def with_scores(self, found: Related) -> Related:
        return found.plus(MERIT_PER_POINT * self.scores[found.numbers])

    def ranked(self, found: Related, expected: int) -> Iterator[tuple[Shelf, int, float]]:
        """Each entry's shelf, row and merit, best first. It sorts only about `expected` at once."""
        while count := len(found.numbers):
            least = np.partition(found.merits, max(count - expected, 0))[max(count - expected, 0)]
            (numbers, merits), found = (
                found.where(found.merits >= least),
                found.where(found.merits < least),
            )
            parts = self.shelved(numbers)
            rankings = np.concatenate([shelf.rankings[rows] for shelf, rows in parts])
            order = np.lexsort((rankings, -merits))
            places = self.starts.searchsorted(numbers[order], "right") - 1
            rows = numbers[order] - self.starts[places]
            shelves = map(self.shelves.__getitem__, places.tolist())
            yield from zip(shelves, rows.tolist(), merits[order].tolist(), strict=True)
            expected *= 8

    def words(self, numbers: Array) -> list[str]:
        """The entries' shown spellings. `numbers` must ascend."""
        return [shelf.word(row) for shelf, rows in self.shelved(numbers) for row in rows.tolist()]

    def punctuated(self, numbers: Array) -> Array:
        """Whether each entry may have more than letters in a spelling. `numbers` must ascend."""
        parts = (shelf.is_punctuated(rows) for shelf, rows in self.shelved(numbers))
        return np.concatenate([np.zeros(0, bool), *parts])

    def _parts(self, numbers: Array) -> list[tuple[Shelf, int, Array]]:
        cuts, starts = numbers.searchsorted(self.starts).tolist(), self.starts.tolist()
        return [
            (shelf, starts[n], numbers[cuts[n] : cuts[n + 1]] - starts[n])
            for n, shelf in enumerate(self.shelves)
            if cuts[n] < cuts[n + 1]
        ]


def numbering_arrays(vocabulary: Vocabulary) -> Arrays:
    order = np.argsort(keys := vocabulary.keys())
    return {"keys": keys[order], "numbers": np.append(order, -1).astype(np.int32)}


class Numbering:
    """Finds entries by their letters."""

    def __init__(self, arrays: Arrays) -> None:
        self._keys, self._numbers = arrays["keys"], arrays["numbers"]

    def of(self, words: Sequence[str]) -> Array:
        """Each word's entry number, or -1."""
        return self.of_keys(keys_of(words))

    def of_keys(self, keys: Array) -> Array:
        return np.asarray(self._numbers[places_in(self._keys, keys)])
