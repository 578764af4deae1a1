"""The file that a grid command is given: a puzzle file, its JSON, or rows and clues as text."""

import re
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from service.crosswords.drawing import marks_in
from service.crosswords.files.contents import PuzzleToWrite, contents
from service.crosswords.files.formats import ZIP_MAGIC, is_puzzle_file
from service.crosswords.slots import Place
from service.errors import BadInput
from service.questions.validation import bad_input, validated
from service.text import decode
from service.words.limits import MAX_CLUE_CHARACTERS, MAX_PUZZLE_FILE_BYTES, MAX_PUZZLE_JSON_BYTES

_CLUE = re.compile(r"([0-9]+[- ]?(?:across|down|[ad]))\b[.:=]?\s*(.*)", re.IGNORECASE)


def read_bytes(path: str, most: int = MAX_PUZZLE_FILE_BYTES) -> bytes:
    try:
        with sys.stdin.buffer if path == "-" else Path(path).open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise BadInput(f"Cannot read the grid from {path}: {error.strerror}.") from None
    return _within(data, most, path)


def _within(data: bytes, most: int, path: str) -> bytes:
    if len(data) > most:
        raise BadInput(f"{path} is over the limit of {most >> 10} KiB.")
    return data


def _text(path: str, data: bytes, encoding: str | None) -> str:
    return decode("Standard input" if path == "-" else path, data, encoding).text


def read_board(path: str, encoding: str | None) -> list[str]:
    """Its rows. The squares may have spaces between them, or be a spreadsheet's cells."""
    text = _text(path, read_bytes(path), encoding)
    lines = [line for line in text.splitlines() if line.strip(" ") and not line.startswith("#")]
    if not lines:
        raise BadInput(f"The board in {path} is empty. Write its rows, with . for an empty square.")
    if mark := next((each for each in ",;\t" if all(line.count(each) > 1 for line in lines)), None):
        return ["".join(cell.strip(' "') or "." for cell in line.split(mark)) for line in lines]
    return ["".join(line.strip(' \t",;').split()) for line in lines]


def read_grid(path: str, encoding: str | None) -> PuzzleToWrite:
    data = read_bytes(path, MAX_PUZZLE_JSON_BYTES)
    if is_puzzle_file(path, data) or data.startswith(ZIP_MAGIC):
        file = contents(_within(data, MAX_PUZZLE_FILE_BYTES, path), encoding)
        return validated(PuzzleToWrite, dict(file))
    text = _text(path, data, encoding).strip("\r\n")
    if text.lstrip().startswith("{"):
        return _from_json(text)
    rows, below = text.splitlines(), []
    if "" in rows:  # a blank line parts the grid from its marks and clues
        gap = rows.index("")
        rows, below = rows[:gap], [line for line in rows[gap:] if line.strip()]
    if not rows:
        raise BadInput(
            f"The grid in {'standard input' if path == '-' else path} is empty. Write a row on "
            "each line, with # for a block and ? for an empty cell."
        )
    cells: dict[Place, dict[str, object]] = defaultdict(dict)
    for mark in (mark for line in below for mark in marks_in(line)):
        cells[mark["row"], mark["column"]] |= mark
    clues = dict(_clue(line) for line in below if not marks_in(line))
    return validated(PuzzleToWrite, {"rows": rows, "cells": list(cells.values()), "clues": clues})


def shortened_clues(grid: PuzzleToWrite) -> dict[str, str]:
    """A file's clue may be longer than a request allows."""
    return {key: clue[:MAX_CLUE_CHARACTERS] for key, clue in grid.clues.items()}


def typed_clues(options: Sequence[str]) -> dict[str, str]:
    """The clues by slot, from the options `--clue SLOT=CLUE`."""
    if unnamed := [text for text in options if "=" not in text]:
        raise BadInput(f"--clue {unnamed[0]!r} names no slot. Write it as '2a=Not of the clergy'.")
    return dict(text.partition("=")[::2] for text in options)


def _clue(line: str) -> tuple[str, str]:
    if not (found := _CLUE.fullmatch(line.strip())):
        raise BadInput(
            f"After a blank line come the clues, as in `1a Pet`, but {line[:40]!r} names no slot."
        )
    return found[1], found[2]


def _from_json(text: str) -> PuzzleToWrite:
    try:
        return PuzzleToWrite.model_validate_json(text)
    except ValidationError as error:
        findings = error.errors()
        if findings[0]["type"] == "json_invalid":
            raise BadInput(
                f"The grid starts like JSON, and is not. {findings[0]['msg']}."
            ) from None
        raise bad_input(findings, PuzzleToWrite.model_fields) from None
