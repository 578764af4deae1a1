"""A puzzle file, as the JSON that the solver takes, and back."""

import re
import unicodedata
from dataclasses import replace
from typing import Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from service.crosswords.files.reader import plain_line, read_puzzle
from service.crosswords.files.writer import FORMATS, Finished
from service.crosswords.grid import BLOCK, EMPTY, parse_puzzle, parse_rows
from service.errors import BadInput
from service.questions.fields import Rows, Typed
from service.questions.parameters import Strict
from service.questions.results import with_hints
from service.words.letters import Alphabet


class WriteRequest(Strict):
    format: Literal["puz", "ipuz", "xd"] = Field(description="The kind of file", examples=["puz"])


class PuzzleToWrite(Strict):
    """What `/v1/puzzles/read` replies with. With no `solution`, full `rows` are the solution."""

    title: Typed = ""
    author: Typed = ""
    rows: Rows
    clues: dict[str, Typed] = Field({}, description="Clues by slot, keyed like 2a or 1d")
    solution: Rows | None = None
    hints: list[str] = Field([], description="Passed over, so that a reply can be sent back whole")


class PuzzleContents(TypedDict):
    """`rows` are empty, with # for a block. `solution` is null if it is locked or missing."""

    title: str
    author: str
    rows: list[str]
    clues: dict[str, str]
    solution: list[str] | None
    hints: NotRequired[list[str]]


def contents(data: bytes, encoding: str | None = None) -> PuzzleContents:
    file = read_puzzle(data, encoding=encoding)
    reply: PuzzleContents = {
        "title": file.title,
        "author": file.author,
        "rows": file.rows,
        "clues": file.clues,
        "solution": file.solution,
    }
    return with_hints(reply, file.notes)


def file_of(given: PuzzleToWrite, kind: str) -> bytes:
    """No dictionary is asked, so every letter is kept as it is."""
    letters = unicodedata.normalize("NFC", "".join(given.solution or given.rows)).lower()
    alphabet = Alphabet("und", kept="".join(filter(str.isalpha, letters)))
    clues = {key: plain_line(clue) for key, clue in given.clues.items()}
    puzzle = parse_puzzle(given.rows, clues, alphabet)
    solution = parse_rows(given.solution, alphabet) if given.solution else puzzle.rows
    empty = [re.sub(f"[^{BLOCK}]", EMPTY, row) for row in puzzle.rows]
    if [re.sub(f"[^{BLOCK}]", EMPTY, row) for row in solution] != empty:
        raise BadInput(
            "The solution's size or blocks differ from those of the rows.", "solution", "conflict"
        )
    if solution != empty and (open_rows := [n for n, r in enumerate(solution, 1) if EMPTY in r]):
        message = f"Row {open_rows[0]} has an empty cell. Fill the grid, or leave all of it empty."
        raise BadInput(message, "rows", "empty")
    capitals = None if solution == empty else ["".join(map(_capital, row)) for row in solution]
    title, author = plain_line(given.title), plain_line(given.author)
    return FORMATS[kind].write(Finished(title, author, replace(puzzle, rows=empty), capitals))


def _capital(letter: str) -> str:
    return letter.upper() if letter.upper().lower() == letter else letter
