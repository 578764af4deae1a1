"""The .puz, .ipuz and .xd formats, each read by its own library into one plain form."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from service.crosswords.grid import Place
from service.errors import BadFile, BadInput
from service.text import decode

_XD_NO_CLUE = "[XXX]"


class FileClue(NamedTuple):
    direction: str
    """`a` or `d`."""
    number: str
    text: str
    cells: list[Place] | None = None
    """If the file lists them: rows and columns, which some files count from 0 and some from 1."""


@dataclass
class Contents:
    cells: list[list[str | None]]
    """None for a block. Otherwise the cell's solution, which is empty if it is not known."""
    clues: list[FileClue] | list[str]
    """Bare texts are in the order of their numbers, across before down."""
    details: dict[str, Any]
    """The title, author, publisher and date."""
    numbers: dict[str, Place] = field(default_factory=dict)
    """The cell of each number, if the file prints its own."""
    notes: list[str] = field(default_factory=list)


def from_puz(data: bytes, encoding: str | None) -> Contents:
    import puz  # noqa: PLC0415 - most commands read no puzzle

    try:
        file = puz.load(data)
    except puz.PuzzleFormatError as error:
        raise BadFile(f"This .puz file is damaged: {error.message}.") from None
    if encoding:
        file.solution, file.title, file.author, *file.clues = (
            decode("The file", each.encode(file.encoding), encoding).text
            for each in (file.solution, file.title, file.author, *file.clues)
        )
    known, notes = file.solution_state == puz.SolutionState.Unlocked, []
    blocks = (puz.BLACKSQUARE, puz.BLACKSQUARE2)
    flat = [None if cell in blocks else cell * known for cell in file.solution]
    if known and file.has_rebus():
        rebus = file.rebus()
        for index in rebus.get_rebus_squares():
            if flat[index] is not None:
                flat[index] = rebus.get_rebus_solution(index) or flat[index]
    if file.solution_state == puz.SolutionState.Locked:
        notes.append("The file's solution is locked, so it is left out.")
    if file.puzzletype == puz.PuzzleType.Diagramless:
        notes.append("This is a diagramless puzzle, and the rows show where its blocks are.")
    if any(map(str.isalnum, file.fill)):
        notes.append("The letters that a player had entered are left out.")
    cells = [flat[row * file.width : (row + 1) * file.width] for row in range(file.height)]
    return Contents(cells, file.clues, {"title": file.title, "author": file.author}, notes=notes)


def from_xd(text: str) -> Contents:
    import xdformat  # noqa: PLC0415

    file = xdformat.xdfile(text)
    special = {
        **dict.fromkeys(xdformat.NON_ANSWER_CHARS),
        xdformat.UNKNOWN_CHAR: "",
        **file.rebus(),
    }
    cells = [[special.get(cell, cell) for cell in row] for row in file.grid]
    if any(direction not in "AD" and clue for (direction, _), clue, _ in file.clues):
        raise _variety("it has clues that are neither across nor down")
    clues = [
        FileClue(direction.lower(), str(number), clue.removeprefix(_XD_NO_CLUE))
        for (direction, number), clue, _ in file.clues
        if direction
    ]
    details = {name.lower(): value for name, value in file.headers.items()}
    if file.is_redacted():
        cells = [[cell and "" for cell in row] for row in cells]
    return Contents(cells, clues, details)


def from_ipuz(text: str) -> Contents:
    file = _validated_ipuz(text)
    block = str(file.get("block", "#"))
    solution = file.get("solution") or []
    contents = Contents([], _ipuz_clues(file["clues"]), file)
    for row, given in enumerate(file["puzzle"]):
        contents.cells.append([])
        for column, cell in enumerate(given):
            label = cell.get("cell", 0) if isinstance(cell, dict) else cell
            style = cell.get("style") if isinstance(cell, dict) else None
            style = file.get("styles", {}).get(style) if isinstance(style, str) else style
            if style and style.get("barred"):
                raise _variety("its words end at bars, not blocks")
            value = solution[row][column] if solution else ""
            value = value.get("value") if isinstance(value, dict) else value
            if label is None or block in (str(label), value):
                contents.cells[-1].append(None)
            else:
                contents.cells[-1].append(value if isinstance(value, str) else "")
                contents.numbers[str(label)] = (row, column)
    return contents


def _validated_ipuz(text: str) -> dict[str, Any]:
    """The library refuses clues that list their cells, and more, so it checks only the grid."""
    import ipuz  # noqa: PLC0415

    try:
        file: dict[str, Any] = json.loads(text.removeprefix("ipuz(").rstrip(";").removesuffix(")"))
    except json.JSONDecodeError as error:
        raise BadFile(f"This .ipuz file is not JSON at line {error.lineno}: {error.msg}.") from None
    kinds = file.get("kind", [])
    if kinds and not any("ipuz.org/crossword" in kind for kind in kinds):
        raise BadFile(
            f"This .ipuz file is not a crossword. Its kind is {str(kinds[0])[:60]!r}.",
            "unsupported",
        )
    if file.get("fakeclues") or file.get("fakecluegroups"):
        raise _variety("its clues are not given with their slots")
    checked: dict[str, Any] = {
        name: file[name] for name in ("version", "kind", "dimensions") if name in file
    }
    with suppress(KeyError):
        checked["puzzle"] = [[0] * len(row) for row in file["puzzle"]]
    try:
        ipuz.read(json.dumps(checked))
    except ipuz.IPUZException as error:
        raise BadFile(f"This .ipuz file is damaged: {str(error)[:200]}.") from None
    return {"clues": {}} | file


def _ipuz_clues(groups: dict[str, list[Any]]) -> list[FileClue]:
    clues = []
    for name, listed in groups.items():
        direction = name.partition(":")[0].lower()
        if direction not in ("across", "down"):
            raise _variety(f"it has clues that are neither across nor down, under {name[:40]!r}")
        for clue in listed:
            if isinstance(clue, list):
                clues.append(FileClue(direction[0], str(clue[0]), clue[1]))
            elif isinstance(clue, dict):
                text, enumeration = clue.get("clue", ""), clue.get("enumeration")
                if enumeration and not text.endswith(")"):
                    text += f" ({enumeration})"
                cells = [(row, column) for column, row in clue.get("cells", [])]
                number = clue.get("number") or [*clue.get("numbers", []), ""][0]
                clues.append(FileClue(direction[0], str(number), text, cells or None))
            else:
                raise _variety("its clues have no numbers")
    return clues


def _variety(reason: str) -> BadInput:
    return BadFile(f"This is a variety puzzle, which cannot be read: {reason}.", "unsupported")
