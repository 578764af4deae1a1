"""A *reading* is one way to take a final answer: as it is written, or as a pun on something."""

from typing import NamedTuple

from service.phrases.search import Phrasing


class Pun(NamedTuple):
    heard: str
    """What the whole answer sounds like: `wait and see`."""
    written: tuple[str, ...]
    """The words that make the joke: `wade`."""
    meant: str
    """The entry that they stand for, or are part of."""
    score: int
    """The score of that entry."""
    distance: float
    coined: bool = False


class Reading(NamedTuple):
    phrasing: Phrasing
    spelt: tuple[str, ...]
    """The phrasing's words as they are shown."""
    pun: Pun | None = None

    @property
    def heard(self) -> str:
        return self.pun.heard if self.pun else " ".join(self.spelt)
