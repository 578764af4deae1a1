"""A puzzle file as JSON, and back."""

import base64
import codecs
from contextlib import suppress
from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from service.crosswords.files.crossword import TEXTS, Crossword, crossword_of
from service.crosswords.files.formats import Format
from service.crosswords.files.prose import plain_line, plain_text
from service.crosswords.files.reader import PuzzleFile, cell_text, read_puzzle
from service.crosswords.files.writer import Written, file_of, write_puzzle
from service.crosswords.grid import Cell, Grid, MarkedCell, MarkedCells, first_letter
from service.crosswords.links import parse_links
from service.crosswords.puzzle import by_index
from service.crosswords.questions import LinkedSlots
from service.crosswords.slots import BLOCK, EMPTY, Place
from service.crosswords.typed_grids import parse_grid, parse_rows
from service.errors import BadInput
from service.questions.fields import Rows
from service.questions.parameters import Strict
from service.questions.results import with_hints
from service.words.limits import MAX_PROSE_CHARACTERS

_SLOW_CODECS = ("punycode", "idna")
_PASSED_OVER = "Passed over, so that a reply can be sent back whole"

Prose = Annotated[str, Field(max_length=MAX_PROSE_CHARACTERS)]


class PuzzleToWrite(Strict):
    """What `/v1/puzzles/read` replies with.

    Letters in `rows` are the solution if they fill the grid and there is no other. Otherwise they
    are the progress.
    """

    title: Prose = ""
    author: Prose = ""
    copyright: Prose = ""
    notes: str = ""
    rows: Rows
    cells: MarkedCells = Field([])
    clues: dict[str, Prose] = Field({}, description="Clues by slot, keyed like 2a or 1d")
    links: LinkedSlots | None = None
    solution: Rows | None = None
    progress: Rows | None = None
    original: str | None = Field(None, description="As it was read. It keeps the rest of that file")
    hints: list[str] = Field([], description=_PASSED_OVER)
    dictionary: str = Field("", description=_PASSED_OVER)
    seed: int | str = Field("", description=_PASSED_OVER)
    unplaced: list[str] = Field([], description=_PASSED_OVER)
    complete: bool = Field(True, description=_PASSED_OVER)


class PuzzleContents(TypedDict):
    """`rows` are empty, with # for a block. `solution` is null if it is locked or missing.

    `progress` has a player's letters, or an unfinished grid's. `links` lists the slots of each
    answer that runs across several. `original` is the file, if it has more than these fields say.
    """

    title: str
    author: str
    copyright: str
    notes: str
    rows: list[str]
    cells: list[MarkedCell]
    clues: dict[str, str]
    links: NotRequired[list[list[str]]]
    solution: list[str] | None
    progress: list[str] | None
    original: NotRequired[str]
    hints: NotRequired[list[str]]


def contents(data: bytes, encoding: str | None = None) -> PuzzleContents:
    file = read_puzzle(data, encoding=encoding)
    reply = contents_of(file.crossword)
    if not _is_all_understood(file, data):
        reply["original"] = f"{encoding or ''}:{base64.b64encode(data).decode()}"
    return with_hints(reply, file.hints)


def contents_of(crossword: Crossword) -> PuzzleContents:
    grid, texts = crossword.grid, crossword.texts
    reply: PuzzleContents = {
        "title": texts["title"],
        "author": texts["author"],
        "copyright": texts["copyright"],
        "notes": texts["notes"],
        "rows": grid.rows(),
        "cells": grid.marked(),
        "clues": crossword.clues_by_key,
        "solution": grid.rows("answer") if grid.is_solved else None,
        "progress": grid.rows("entered") if grid.has_progress else None,
    }
    if crossword.links:
        reply["links"] = [[grid.slots[index].key for index in link] for link in crossword.links]
    return reply


def written(given: PuzzleToWrite, kind: Format) -> Written:
    original = _original(given.original) if given.original else None
    return write_puzzle(crossword_from(given, original), kind, original)


def crossword_from(given: PuzzleToWrite, original: PuzzleFile | None) -> Crossword:
    """No dictionary is asked, so every letter is kept as it is."""
    grid = _grid(given)
    clues = by_index(
        {k: plain_line(clue) for k, clue in given.clues.items()}, grid.slots, given.rows
    )
    links = parse_links(given.links or (), grid.slots)
    if given.links is None and original and original.crossword.grid.shape == grid.shape:
        links = original.crossword.links
    texts = {name: plain_text(name, getattr(given, name)) for name in TEXTS}
    return crossword_of(grid, clues, links, texts)


def _is_all_understood(file: PuzzleFile, data: bytes) -> bool:
    try:
        return file_of(file.crossword, file.opened.format, None) == data
    except BadInput:
        return False


def _original(text: str) -> PuzzleFile:
    encoding, _, data = text.rpartition(":")
    with suppress(ValueError, LookupError, BadInput):
        if not encoding or codecs.lookup(encoding).name not in _SLOW_CODECS:
            return read_puzzle(base64.b64decode(data), encoding=encoding or None)
    message = "original is not as it was read. Send it back unchanged, or leave it out."
    raise BadInput(message, "original", "invalid")


def _grid(given: PuzzleToWrite) -> Grid:
    rows = parse_rows(given.rows, cell_text)
    solution, progress = (_layer(given, name, rows) for name in ("solution", "progress"))
    if _has_letters(rows) and solution and not progress and rows != solution:
        progress = rows
    answers = solution or rows
    grid = parse_grid(answers, given.cells, cell_text)
    if progress and not grid.is_solved and _has_letters(answers) and answers != progress:
        message = "An unfinished grid is kept as the progress, so leave out one of the two."
        raise BadInput(message, "progress", "conflict")

    def with_entry(place: Place, cell: Cell) -> Cell:
        letter = progress[place[0]][place[1]].strip(EMPTY) if progress and not cell.block else ""
        return (
            cell
            if cell.entered and first_letter(cell.entered) == letter
            else cell._replace(entered=letter)
        )

    return Grid({place: with_entry(place, cell) for place, cell in grid.cells.items()})


def _has_letters(rows: list[str]) -> bool:
    return bool("".join(rows).strip(BLOCK + EMPTY))


def _layer(given: PuzzleToWrite, name: str, rows: list[str]) -> list[str] | None:
    def blocks(own: list[str]) -> list[list[bool]]:
        return [[letter == BLOCK for letter in row] for row in own]

    layer = parse_rows(typed, cell_text, name) if (typed := getattr(given, name)) else None
    if layer and blocks(layer) != blocks(rows):
        message = f"The size or the blocks of {name} differ from those of rows. Make them the same."
        raise BadInput(message, name, "conflict")
    return layer
