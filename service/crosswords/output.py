"""Grids, fills and solved crosswords as the commands print them."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from service.crosswords.grid import BLOCK, find_slots
from service.errors import BadInput
from service.questions.output import explained, table_lines
from service.questions.results import Reply
from service.words.letters import ENGLISH

_SURE = 0.9
_YELLOW, _PLAIN = "\x1b[1;33m", "\x1b[0m"


def solved_grid(reply: Reply, terminal: bool) -> Iterator[str]:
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


def key_of(slot: Reply) -> str:
    return f"{slot['number']}{slot['direction'][0]}"


def doubts(reply: Reply, clues: Mapping[str, str]) -> Iterator[str]:
    for slot in reply["slots"]:
        if slot["confidence"] < _SURE:
            key = key_of(slot)
            line = f"Doubtful: {key:>4} {slot['answer']} ({slot['confidence']:.0%})"
            yield f"{line}  {clues.get(key, '')}".rstrip()


def explanations(reply: Reply) -> Iterator[str]:
    for slot in reply["slots"]:
        if line := explained(slot):
            yield f"{key_of(slot):>4} {slot['answer']}  {line}"


_CANDIDATES_SHOWN = 8
_WEAKEST_SHOWN = 5


def grid_lines(reply: Reply, terminal: bool) -> Iterator[str]:
    """The fills if any were asked for, as rows that can be read back in. Otherwise the slots."""
    for number, fill in enumerate(reply["fills"]):
        yield from [""] * bool(number)
        yield from (" ".join(row.upper()) if terminal else row for row in fill)
        if terminal:
            report = reply["fill_reports"][number]
            weakest = sorted(report["entries"], key=lambda entry: entry["score"])[:_WEAKEST_SHOWN]
            named = ", ".join(f"{entry['word']} {entry['score']}" for entry in weakest)
            yield f"Mean score {report['mean_score']:.1f}. Lowest: {named}."
    if "fill_reports" not in reply:
        rows = []
        for slot in reply["slots"]:
            shown = slot["results"][: _CANDIDATES_SHOWN if terminal else None]
            words = [each["word"] if each["crosses"] else f"({each['word']})" for each in shown]
            more = [f"and {slot['total'] - len(shown):,} more"] * (
                terminal and slot["total"] > len(shown)
            )
            wordplay = [explained(shown[0]) if shown else ""] * terminal
            rows.append([key_of(slot), slot["pattern"], ", ".join(words + more), *wordplay])
        yield from table_lines(rows, terminal)


def heading_of(puzzle: Reply) -> str:
    """Many files begin their author with "By"."""
    author = re.sub(r"(?i)^by\s+", "", puzzle["author"])
    return " by ".join(filter(None, (puzzle["title"], author)))


def puzzle_lines(reply: Reply, terminal: bool) -> Iterator[str]:
    """The grid and its clues, as text that the grid commands can read back in."""
    yield from (*reply["rows"], "")
    clues = sorted(reply["clues"].items(), key=lambda pair: (pair[0][-1], int(pair[0][:-1])))
    yield from table_lines(clues, terminal)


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
