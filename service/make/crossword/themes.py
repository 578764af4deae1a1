"""Whether a theme can fit a grid, and its places among a pattern's slots."""

import math
from collections.abc import Sequence
from random import Random

from service.crosswords.puzzle import Puzzle
from service.crosswords.slots import EMPTY, Slot
from service.errors import BadInput
from service.make.questions import MINI
from service.words.limits import MAX_MADE_SIDE

_SHORTEST = 3
_EASY_SHARE, _MOST_SHARE = 0.2, 0.5  # of the cells


def size_for(theme: Sequence[str], size: int | None) -> int:
    """The one that was asked for, or else the smallest that should hold the theme."""
    most, letters = size or MAX_MADE_SIDE, sum(map(len, theme))
    for entry in theme:
        if not _SHORTEST <= len(entry) <= most:
            raise BadInput(
                f"The theme's {entry} has {len(entry)} letters, and a grid of size {most} takes "
                f"{_SHORTEST} to {most}. Change it or the size, or give words, for a criss-cross.",
                "theme",
                "conflict",
            )
    if letters > _MOST_SHARE * most * most and len(theme) > 2:
        raise BadInput(
            f"The theme has {letters} letters, which is over half of a grid of size {most}. Give "
            "fewer entries, or give them as words, for a criss-cross.",
            "theme",
            "too_long",
        )
    enough = max(MINI, *map(len, theme), math.ceil(math.sqrt(letters / _EASY_SHARE)))
    return size or min(enough | 1, most)  # an odd size has a middle row, and many more patterns


def with_theme(puzzle: Puzzle, theme: Sequence[str], random: Random) -> list[str] | None:
    """The rows with the entries in slots chosen at random; or None, if those clash."""
    letters, free = dict(puzzle.given), random.sample(puzzle.slots, len(puzzle.slots))
    _check_slots(puzzle.slots, theme)
    for entry in sorted(
        theme, key=lambda entry: (entry not in [s.pattern for s in free], -len(entry))
    ):
        fits = [
            slot
            for slot in free
            if len(slot.cells) == len(entry)
            and all(letters.get(cell, e) == e for cell, e in zip(slot.cells, entry, strict=True))
        ]
        if not fits:
            return None
        slot = min(
            fits,
            key=lambda slot: (not slot.full, slot.direction == "down" and random.random() < 0.7),
        )
        letters.update(zip(slot.cells, entry, strict=True))
        free.remove(slot)
    return puzzle.rows_with(letters, EMPTY)


def _check_slots(slots: Sequence[Slot], theme: Sequence[str]) -> None:
    for entry in theme:
        room = sum(len(slot.cells) == len(entry) for slot in slots)
        if (wanted := sum(len(each) == len(entry) for each in theme)) > room:
            raise BadInput(
                f"The rows have {room} slots of {len(entry)} letters, and the theme needs "
                f"{wanted}, as for {entry}. Change the rows, or give a size instead.",
                "theme",
                "conflict",
            )
