"""A puzzle is a grid and its clues. It has no solution, so no solver can look at one."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from service.crosswords.grids import Slot, find_slots, parse_rows
from service.errors import BadInput
from service.words.letters import Alphabet


@dataclass(frozen=True)
class Puzzle:
    rows: list[str]
    """Letters, `#` and `?`."""
    slots: list[Slot]
    clues: dict[int, str]
    """By the slot's place in `slots`."""


def parse_puzzle(typed: Sequence[str], clues: Mapping[str, str], alphabet: Alphabet) -> Puzzle:
    """`clues` are keyed like `2a` or `1 Down`."""
    rows = parse_rows(typed, alphabet)
    if not (slots := find_slots(rows)):
        raise BadInput("The grid has no slot. A slot is a run of two or more cells between blocks.")
    places = places_of(clues, slots, "clues")
    return Puzzle(rows, slots, dict(zip(places, clues.values(), strict=True)))


def places_of(names: Iterable[str], slots: Sequence[Slot], field: str) -> Iterator[int]:
    """Where in `slots` each of these is, named like `2a` or `1 Down`."""
    keys = [slot.key for slot in slots]
    for name in names:
        key = re.sub(r"[-\s]|(?<=a)cross|(?<=d)own", "", name.lower())
        if key not in keys:
            raise BadInput(
                f"{field} has {name!r}, which is no slot. The slots are {' '.join(keys)}."
            )
        yield keys.index(key)
