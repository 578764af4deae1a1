"""Finding entries on the shelves, for criteria that no B-tree can seek."""

from collections.abc import Sequence

import numpy as np

from service.words.criteria import Criteria
from service.words.entries import Found
from service.words.shelves import Array, Shelf

_FIRST_WINDOW = 25_000


class Sifting:
    """Answers as `service.store.lookups.Lookup` does."""

    def __init__(self, shelves: Sequence[Shelf], criteria: Criteria) -> None:
        self._shelves = shelves
        self._criteria = criteria

    def best(self, after: int, limit: int) -> list[Found]:
        """Common matches fill the page from the top of the ranking, so look there first."""
        found: list[Found] = []
        for end in (after + _FIRST_WINDOW, np.iinfo(np.int32).max):
            matches = []
            for shelf in self._shelves:
                window = np.arange(*shelf.rankings.searchsorted([after, end], "right"))
                rows = shelf.matching(self._criteria, window)[:limit]
                matches.append((shelf, rows, shelf.rankings[rows]))
            found += _first(matches, limit - len(found))
            if len(found) == limit:
                break
            after = end
        return found

    def alphabetical(self, after: str, limit: int) -> list[Found]:
        matches = []
        for shelf in self._shelves:
            rows = shelf.matching(self._criteria)
            letters = shelf.strings(rows)
            later = np.flatnonzero(letters > after)
            first = later[np.argsort(letters[later])[:limit]]
            matches.append((shelf, rows[first], letters[first]))
        return _first(matches, limit)

    def count(self) -> int:
        return sum(len(shelf.matching(self._criteria)) for shelf in self._shelves)


def _first(matches: list[tuple[Shelf, Array, Array]], limit: int) -> list[Found]:
    """The entries with the lowest keys, from each shelf's rows and their keys."""
    matches = [match for match in matches if len(match[1])]
    if not matches:
        return []
    last = np.sort(np.concatenate([keys for _, _, keys in matches]))[:limit][-1]
    keyed = []
    for shelf, rows, keys in matches:
        kept = rows[keys <= last]
        found = map(Found, shelf.rankings[kept].tolist(), shelf.entries(kept))
        keyed += list(zip(keys[keys <= last].tolist(), found, strict=True))
    return [found for _, found in sorted(keyed)]
