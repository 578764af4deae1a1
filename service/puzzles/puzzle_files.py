"""A puzzle file, as the JSON that the solver takes."""

from service.crosswords.files import read_puzzle
from service.puzzles.hints import with_hints
from service.puzzles.replies import PuzzleContents


def contents(data: bytes) -> PuzzleContents:
    file = read_puzzle(data)
    reply: PuzzleContents = {
        "title": file.title,
        "author": file.author,
        "rows": file.rows,
        "clues": file.clues,
        "solution": file.solution,
    }
    return with_hints(reply, file.notes)
