"""A solved crossword in a terminal: its progress, its grid, and how it compares with the file."""

import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from service.crosswords.grids import BLOCK, find_slots
from service.errors import BadInput
from service.words.letters import ENGLISH

_SURE = 0.9
_BAR_CELLS = 24
_CLEAR_LINE = "\r\x1b[K"
_YELLOW, _PLAIN = "\x1b[1;33m", "\x1b[0m"


def show_progress(stage: str, done: int, total: int) -> None:
    """A bar that is redrawn on a terminal, and a line for each stage in a log."""
    if sys.stderr.isatty():
        bar = ("#" * (_BAR_CELLS * done // total)).ljust(_BAR_CELLS, ".")
        print(f"{_CLEAR_LINE}{stage} [{bar}] {done}/{total}", end="", file=sys.stderr, flush=True)
    elif not done:
        print(stage, file=sys.stderr, flush=True)


def clear_progress() -> None:
    if sys.stderr.isatty():
        print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)


def solved_grid(reply: Mapping[str, Any], terminal: bool) -> Iterator[str]:
    """A doubtful letter has a ? after it. Piped, the rows can be read back in."""
    if not terminal:
        yield from reply["rows"]
        return
    start, end = ("", "") if os.environ.get("NO_COLOR") else (_YELLOW, _PLAIN)

    def drawn(cell: str, confidence: float | None) -> str:
        if confidence is None:
            return "███"
        capital = cell.upper() if len(cell.upper()) == 1 else cell
        return f" {capital} " if confidence >= _SURE else f" {start}{capital}?{end}"

    edge = "───" * len(reply["rows"][0])
    yield f"┌{edge}┐"
    for row, confidences in zip(reply["rows"], reply["confidence"], strict=True):
        yield f"│{''.join(map(drawn, row, confidences))}│"
    yield f"└{edge}┘"


def doubts(reply: Mapping[str, Any], clues: Mapping[str, str]) -> Iterator[str]:
    for slot in reply["slots"]:
        if slot["confidence"] < _SURE:
            key = f"{slot['number']}{slot['direction'][0]}"
            line = f"Doubtful: {key:>4} {slot['answer']} ({slot['confidence']:.0%})"
            yield f"{line}  {clues.get(key, '')}".rstrip()


def explained(result: Mapping[str, Any]) -> str:
    """Its wordplay and its definition in one line, or nothing."""
    if not (wordplay := result.get("wordplay")):
        return ""
    return f'"{wordplay["definition"]}": {wordplay["explanation"]}'


def explanations(reply: Mapping[str, Any]) -> Iterator[str]:
    for slot in reply["slots"]:
        if line := explained(slot):
            yield f"{slot['number']:>3}{slot['direction'][0]} {slot['answer']}  {line}"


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
