"""The clue book's files. There is one for each initial, and a line of it is one clue.

A line has the answer's letters in capitals, the difficulty and the clue, with tabs between them.
`python -m scripts.clue_book` checks and sorts the files.
"""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from loaders import screen
from service.models.embeddings import has_embedder

FOLDER = Path(__file__).with_name("clues")

_RECIPE = 1
"""Raise this with any change to what is stored for the book, so that a reload is not skipped."""


class BookClue(NamedTuple):
    answer: str
    difficulty: str
    clue: str


def book_files(folder: Path = FOLDER) -> list[Path]:
    return sorted(folder.glob("*.tsv"))


def read_book(folder: Path = FOLDER) -> Iterator[BookClue]:
    for path in book_files(folder):
        for line in path.read_text(encoding="utf-8").splitlines():
            yield BookClue(*line.split("\t"))


def fingerprint(folder: Path = FOLDER) -> str:
    """Changes whenever the loaded book would."""
    digest = hashlib.sha256(f"{_RECIPE} {screen.digest()} {has_embedder()}".encode())
    for path in book_files(folder):
        digest.update(path.read_bytes())
    return digest.hexdigest()
