"""A puzzle and its solution, as a .puz, .ipuz or .xd file."""
# ruff: noqa: PLC0415 - most commands write no puzzle

from collections.abc import Callable, Sequence
from typing import NamedTuple

from service.crosswords.grid import BLOCK, EMPTY, Puzzle, Slot
from service.errors import BadInput


class Finished(NamedTuple):
    title: str
    author: str
    puzzle: Puzzle
    solution: Sequence[str] | None
    """The solved rows, in capitals."""

    def clued(self) -> list[tuple[Slot, str]]:
        return [(slot, self.puzzle.clues.get(n, "")) for n, slot in enumerate(self.puzzle.slots)]


class Format(NamedTuple):
    media_type: str
    write: Callable[[Finished], bytes]


def _to_puz(finished: Finished) -> bytes:
    import puz

    rows, clued = finished.puzzle.rows, finished.clued()
    cells = "".join(finished.solution or rows)
    if foreign := [cell for cell in cells if not _is_latin_1(cell)]:
        message = f"A .puz grid cannot hold {foreign[0]}. Write it as .ipuz or .xd."
        raise BadInput(message, "format", "unsupported")
    is_plain = _is_latin_1("".join([finished.title, finished.author, *(c for _, c in clued)]))
    # Only version 2 has UTF-8, and some programs read only version 1.
    file = puz.Puzzle("1.3" if is_plain else "2.0")
    if not (is_plain or cells.isascii()):
        raise BadInput(
            "A .puz file cannot have both accents in its grid and characters beyond Latin-1 in its "
            "text. Write it as .ipuz or .xd.",
            "format",
            "unsupported",
        )
    file.title, file.author = finished.title, finished.author
    file.width, file.height = len(rows[0]), len(rows)
    file.solution = cells.replace(BLOCK, puz.BLACKSQUARE).replace(EMPTY, "X")
    file.fill = "".join(puz.BLACKSQUARE if cell == BLOCK else puz.BLANKSQUARE for cell in cells)
    if not finished.solution:
        file.solution_state = puz.SolutionState.NotProvided
    file.clues = [c for _, c in sorted(clued, key=lambda pair: (pair[0].number, pair[0].direction))]
    return bytes(file.tobytes())


def _to_ipuz(finished: Finished) -> bytes:
    import ipuz

    rows, clued = finished.puzzle.rows, finished.clued()
    numbers = {slot.cells[0]: slot.number for slot, _ in clued}
    file = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        "title": finished.title,
        "author": finished.author,
        "dimensions": {"width": len(rows[0]), "height": len(rows)},
        "puzzle": [
            [cell if cell == BLOCK else numbers.get((r, c), 0) for c, cell in enumerate(row)]
            for r, row in enumerate(rows)
        ],
        "clues": {
            name.title(): [[slot.number, clue] for slot, clue in clued if slot.direction == name]
            for name in ("across", "down")
        },
    }
    if finished.solution:
        file["solution"] = [list(row) for row in finished.solution]
    return str(ipuz.write(file)).encode()


def _to_xd(finished: Finished) -> bytes:
    import xdformat

    file = xdformat.xdfile()
    file.set_header("Title", finished.title or "Untitled")  # a file must have some header
    file.set_header("Author", finished.author)
    file.grid = grid = list(finished.solution or finished.puzzle.rows)
    for slot, clue in finished.clued():
        answer = "".join(grid[row][column] for row, column in slot.cells)
        file.clues.append(((slot.direction[0].upper(), slot.number), clue, answer))
    return str(file.to_unicode()).encode()


def _is_latin_1(text: str) -> bool:
    return max(text, default="") <= "\xff"


FORMATS = {
    "puz": Format("application/x-crossword", _to_puz),
    "ipuz": Format("application/json", _to_ipuz),
    "xd": Format("text/plain; charset=utf-8", _to_xd),
}
