"""A puzzle as the bytes of a PDF."""

from typing import Any

from service.crosswords.files.crossword import Crossword
from service.crosswords.files.writer import Written
from service.make.pdf.crossword import print_crossword
from service.make.pdf.jumble import print_jumble
from service.make.pdf.sheet import new_sheet
from service.make.pdf.word_search import print_word_search
from service.make.questions import Paper
from service.make.words import is_right_to_left
from service.questions.results import Reply


def pdf_of(
    puzzle: Crossword | Reply,
    paper: Paper,
    own_font: str,
    footer: str = "",
    asks_name: bool = False,
) -> Written:
    """A reply is a Jumble's or a word search's. `footer` goes under the key."""
    draw: Any
    if isinstance(puzzle, Crossword):
        draw, title = print_crossword, puzzle.texts["title"]
        letters = "".join(cell.answer + cell.given for cell in puzzle.grid.cells.values())
        prose = [*puzzle.texts.values(), *puzzle.clues.values()]
    elif "scrambles" in puzzle:
        draw, title = print_jumble, puzzle["title"]
        letters = "".join(each["answer"] for each in puzzle["scrambles"])
        prose = [
            puzzle["caption"],
            puzzle["printed"],
            *(e.get("clue") for e in puzzle["scrambles"]),
        ]
    else:
        draw, title, letters = print_word_search, puzzle["title"], "".join(puzzle["rows"])
        prose = [each["word"] for each in puzzle["placements"]]
    text = "".join(filter(None, (title, letters, footer, *prose)))
    with new_sheet(paper, title, text, is_right_to_left(letters or text), own_font) as sheet:
        draw(sheet, puzzle, footer, asks_name)
        hints = puzzle.unclued_hints if isinstance(puzzle, Crossword) else []
        return Written(bytes(sheet.pdf.output()), sheet.losses, hints)
