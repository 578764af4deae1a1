"""The file that a grid command is given: a puzzle file, or a row on each line."""

import sys
from pathlib import Path

from service.crosswords.files import READERS, is_puzzle_file
from service.errors import BadInput
from service.puzzles.puzzle_files import contents
from service.puzzles.replies import PuzzleContents
from service.words.limits import MAX_PUZZLE_FILE_BYTES


def read_bytes(path: str) -> bytes:
    try:
        with sys.stdin.buffer if path == "-" else Path(path).open("rb") as file:
            data = file.read(MAX_PUZZLE_FILE_BYTES + 1)
    except OSError as error:
        raise BadInput(f"Cannot read the grid from {path}: {error.strerror}.") from None
    if len(data) > MAX_PUZZLE_FILE_BYTES:
        raise BadInput(f"{path} is over the limit of {MAX_PUZZLE_FILE_BYTES >> 10} KiB.")
    return data


def read_grid(path: str) -> PuzzleContents:
    data = read_bytes(path)
    if path.lower().endswith(tuple(READERS)) or is_puzzle_file(data):
        return contents(data)
    try:
        rows = data.decode("utf-8-sig").strip("\r\n").splitlines()
    except UnicodeError:
        raise BadInput(f"Cannot read the grid from {path}: it is not UTF-8 text.") from None
    if not rows:
        raise BadInput(
            f"The grid in {'standard input' if path == '-' else path} is empty. Write a row on "
            "each line, with # for a block and ? for an empty cell."
        )
    return {"title": "", "author": "", "rows": rows, "clues": {}, "solution": None}
