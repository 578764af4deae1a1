"""Answers that run across several slots, where one has the clue and the others say `See 7`."""

import re
from collections.abc import Sequence
from itertools import accumulate, permutations
from typing import NamedTuple

from service.crosswords.grid import Place, Puzzle, Slot
from service.words.limits import MAX_LETTERS
from service.words.past_clues import ENUMERATION, enumeration_of

_REFERENCE = r"([0-9]+)[- ]?(?:(a)(?:c|cross)?|(d)(?:n|own)?)?\b"
_SEE = re.compile(rf"see {_REFERENCE}\.?", re.IGNORECASE)
_WITH = re.compile(
    r"with ((?:[0-9]+-(?:across|down)?(?:,? and |, | & )?)+?), (?![0-9]+-)", re.IGNORECASE
)
_MAX_PARTS = 5


class Light(NamedTuple):
    """The cells that one answer fills: one slot's, or several slots'."""

    first: Slot
    cells: list[Place]
    clue: str


def lights_of(puzzle: Puzzle) -> list[Light]:
    """Slots are joined only if the first one's clue bears that out."""
    slots = puzzle.slots
    pointers = {
        index: (int(found[1]), (found[2] or found[3] or "").lower())
        for index, clue in puzzle.clues.items()
        if (found := _SEE.fullmatch(ENUMERATION.sub("", clue).strip()))
    }
    lights = {n: Light(s, s.cells, puzzle.clues.get(n, "")) for n, s in enumerate(slots)}
    for index, slot in enumerate(slots):
        names = ((slot.number, ""), (slot.number, slot.direction[0]))
        rest = [n for n, target in pointers.items() if target in names and n in lights]
        if rest and index not in pointers and len(rest) < _MAX_PARTS:
            clue = lights[index].clue
            if cells := _joined(slot, [slots[n] for n in rest], clue):
                lights = {n: light for n, light in lights.items() if n not in rest}
                lead = _WITH.match(clue)
                lights[index] = Light(slot, cells, clue[lead.end() :] if lead else clue)
    return list(lights.values())


def _joined(first: Slot, rest: Sequence[Slot], clue: str) -> list[Place] | None:
    """The joined cells, ordered by `With 5-Down and 9-Down,` or else by the enumeration."""
    lead = _WITH.match(clue)
    named = list(map(int, re.findall("[0-9]+", lead[1]))) if lead else []
    breaks = list(accumulate(enumeration_of(clue))) or [0]
    orders = []
    for order in permutations(rest):
        ends = list(accumulate(len(slot.cells) for slot in (first, *order)))
        if named == [slot.number for slot in order] or breaks[-1] == ends[-1]:
            orders.append((len(set(ends) - set(breaks)), order))
    if not orders:
        return None
    _, best = min(orders, key=lambda pair: pair[0])
    cells = [cell for slot in (first, *best) for cell in slot.cells]
    return cells if len(set(cells)) == len(cells) <= MAX_LETTERS else None
