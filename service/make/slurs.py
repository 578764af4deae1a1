"""Finds the slurs and rude words that random letters spell by chance."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

import numpy as np

from service.snapshot.library import Snapshot
from service.words.arrays import Arrays, pack_lines, unpack_lines
from service.words.letters import Alphabet
from service.words.screen_lists import screen_lists
from service.words.tags import OFFENSIVE, SENSITIVE

_LISTS = ("offensive", "offensive alone", "sensitive", "sensitive alone", "never spelt by chance")
_LENGTHS = range(3, 13)
_UNMARKED = Alphabet(unmarked=True)
_plain = lru_cache(4_096)(_UNMARKED.fold)


class Slurs:
    """The built-in lists, and whatever the dictionary marks as offensive or sensitive."""

    def __init__(self, arrays: Arrays) -> None:
        self._words = _listed() | set(map(_UNMARKED.fold, unpack_lines(arrays["words"])))
        self._starts = {word[:end] for word in self._words for end in range(1, len(word) + 1)}

    def spans(self, letters: Sequence[str]) -> Iterator[range]:
        """The runs of these cells that spell one, whatever accents they have."""
        plain = list(map(_plain, letters))
        for start in range(len(plain)):
            text = ""
            for end in range(start, len(plain)):
                if not plain[end] or (text := text + plain[end]) not in self._starts:
                    break
                if text in self._words:
                    yield range(start, end + 1)


def slurs_of(snapshot: Snapshot) -> Slurs:
    def make() -> Arrays:
        shelves = snapshot.shelves(_LENGTHS)
        marked = (s.strings(np.flatnonzero(s.bits & (OFFENSIVE | SENSITIVE))) for s in shelves)
        return {"words": pack_lines([word for each in marked for word in each.tolist()])}

    return snapshot.cache.derived((snapshot.layers.versions, "slurs"), make, Slurs)


@cache
def _listed() -> set[str]:
    lists = screen_lists()
    return {_UNMARKED.fold(word) for name in _LISTS for word in lists[name]}
