"""A grid on a terminal, and its marks as lines of text that the commands read back."""

import os
import re
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import Any, cast

from service.crosswords.grid import FLAGS, Cell, Grid, MarkedCell
from service.crosswords.slots import Place
from service.crosswords.typed_grids import parse_grid
from service.words.letters import capitals

BARS = ("bar_right", "bar_below")
_MARKS = (*FLAGS, "given", "rebus")
_MARK_LINE = re.compile(rf"({'|'.join(_MARKS)})((?: +[0-9]{{1,2}},[0-9]{{1,2}}(?:=\S+)?)+)")
_YELLOW, _PLAIN = "\x1b[1;33m", "\x1b[0m"


def drawn(
    rows: Sequence[str], marked: Sequence[MarkedCell], doubtful: Container[Place] = ()
) -> Iterator[str]:
    """A circle is (A), shading is ░A░, a doubtful letter is A?, and a rebus is A+ with a note."""
    grid = parse_grid(rows, marked, str)
    has_bars = bool(grid.bars)
    edge = "─" * (len(rows[0]) * (3 + has_bars) - has_bars)
    yield f"┌{edge}┐"
    for number, line in enumerate(grid.lines, 1):
        cells = [grid.cells[place] for place in line]
        faces = (_face(cell, place in doubtful) for place, cell in zip(line, cells, strict=True))
        bars = (("┃" if cell.bar_right else " ") * has_bars for cell in cells)
        inside = "".join(face + bar for face, bar in zip(faces, bars, strict=True))
        yield f"│{inside[:-1] if has_bars else inside}│"
        if has_bars and number < len(rows):
            yield f"│{' '.join('━━━' if cell.bar_below else '   ' for cell in cells)}│"
    yield f"└{edge}┘"
    yield from _rebus_notes(grid)


def _face(cell: Cell, is_doubtful: bool) -> str:
    if cell.block:
        return "   " if cell.void else "███"
    letter = capitals((cell.answer or cell.given or "·")[0])
    left, right = "()" if cell.circle else "░░" if cell.shaded else "  "
    if is_doubtful:
        return (
            f"{left}{letter}?"
            if os.environ.get("NO_COLOR")
            else f"{left}{_YELLOW}{letter}?{_PLAIN}"
        )
    return left + letter + ("+" if cell.rebus else right)


def _rebus_notes(grid: Grid) -> Iterator[str]:
    if rebuses := [cell.rebus.upper() for cell in grid.cells.values() if cell.rebus]:
        yield f"Cells with + hold, in order: {', '.join(rebuses)}"


def mark_lines(marked: Sequence[MarkedCell], names: Iterable[str] = _MARKS) -> Iterator[str]:
    """As in `bar_right 0,3 2,0` and `rebus 4,4=star`."""
    for name in names:
        values = ((each["row"], each["column"], each.get(name)) for each in marked)
        if own := [
            f"{r},{c}" + f"={value}" * (value is not True) for r, c, value in values if value
        ]:
            yield " ".join([name, *own])


def marks_in(line: str) -> list[MarkedCell]:
    """Empty if it is no such line."""
    if not (found := _MARK_LINE.fullmatch(line.strip())):
        return []
    marks: list[dict[str, Any]] = [
        {"row": int(row), "column": int(column), found[1]: text or True}
        for row, column, text in re.findall(r"([0-9]+),([0-9]+)(?:=(\S+))?", found[2])
    ]
    return cast(list[MarkedCell], marks)
