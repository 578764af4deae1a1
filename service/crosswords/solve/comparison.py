"""How a solved crossword compares with its file's own solution."""

from collections.abc import Mapping, Sequence
from typing import Any

from service.crosswords.grid import BLOCK, find_slots
from service.errors import BadInput
from service.words.letters import ENGLISH


def comparison(reply: Mapping[str, Any], solution: Sequence[str]) -> dict[str, Any]:
    """How many cells are right, and the right answer of each slot that is not."""

    def same(ours: str, theirs: str) -> bool:
        return theirs == ours or ENGLISH.fold(theirs) == ours

    if list(map(len, solution)) != list(map(len, reply["rows"])):
        raise BadInput("The solution's size differs from that of the rows, so leave out --check.")
    pairs = list(zip("".join(reply["rows"]), "".join(solution), strict=True))
    wrong = {}
    for slot in find_slots(reply["rows"]):
        theirs = "".join(solution[row][column] for row, column in slot.cells)
        if not all(map(same, slot.pattern, theirs)):
            wrong[slot.key] = theirs
    cells = [same(*pair) for pair in pairs if pair[1] != BLOCK]
    return {"cells": len(cells), "right": sum(cells), "wrong": wrong}
