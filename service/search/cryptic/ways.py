"""A *way* is how some of a clue's words make some letters.

Its text is the explanation that a solver sees. Letters are in capitals, with the words that they
stand for in round brackets. An indicator is in square brackets, and braces group.
"""

from typing import NamedTuple

from service.search.cryptic.wording import Stretch, Wording

PLAIN = "plain"
"""The kind of a way that is only words, or what they stand for."""
IDLE_COST = 3.0
"""For a word of the clue that does nothing."""


class Way(NamedTuple):
    cost: float
    """A negative logarithm of likelihood."""
    used: int
    """Its words, with its indicators."""
    kind: str
    text: str
    pieces: int = 1

    @property
    def extent(self) -> Stretch:
        return Stretch((self.used & -self.used).bit_length() - 1, self.used.bit_length())

    @property
    def operand(self) -> str:
        return self.text if self.kind == PLAIN else f"{{{self.text}}}"

    def indicated(self, cost: float, by: Stretch, kind: str, text: str, clue: Wording) -> "Way":
        """It, with something done to it."""
        shown = f"{text} [{clue.plain(by)}]"
        return Way(self.cost + cost, self.used | by.bits, kind, shown, self.pieces)


def best_ways(ways: list[Way], clue: Wording, most: int) -> list[Way]:
    """The best for each set of words. One that puts more words to work is worth more."""
    if len(ways) < 2:
        return ways
    best: dict[int, Way] = {}
    for way in sorted(ways, key=lambda way: (way.cost + IDLE_COST * clue.idle(way.used), way)):
        best.setdefault(way.used, way)
    return list(best.values())[:most]
