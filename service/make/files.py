"""A puzzle as a file: a PDF, or one of the crossword formats."""
# ruff: noqa: PLC0415 - the PDF library takes a third of a second to import

from service.crosswords.files.contents import PuzzleToWrite, crossword_from, written
from service.crosswords.files.prose import plain_line
from service.crosswords.files.writer import Written
from service.make.questions import CrosswordOptions, FileFormat, Paper, SheetOptions
from service.make.words import named
from service.questions.results import Reply
from service.settings import Settings


def puzzle_file(
    given: PuzzleToWrite, kind: FileFormat, paper: Paper, settings: Settings
) -> Written:
    if kind != "pdf":
        return written(given, kind)
    from service.make.pdf.documents import pdf_of

    return pdf_of(crossword_from(given, None), paper, settings.pdf_font)


def made_file(
    request: CrosswordOptions | SheetOptions, reply: Reply, settings: Settings
) -> Written:
    """The words that did not fit are among its losses, and a PDF names them under its key."""
    assert request.format != "json"
    given = PuzzleToWrite.model_validate(reply) if "solution" in reply else None
    unplaced = named(reply["unplaced"])
    if given and request.format != "pdf":
        file = written(given, request.format)
    else:
        from service.make.pdf.documents import pdf_of

        seed = plain_line(str(reply["seed"]))[:40].encode("ascii", "replace").decode()
        footer = f"Left out: {unplaced}. " * bool(unplaced) + f"Seed: {seed}"
        is_for_a_class = bool(getattr(request, "words", None) or "placements" in reply)
        puzzle = crossword_from(given, None) if given else reply
        file = pdf_of(puzzle, request.paper, settings.pdf_font, footer, is_for_a_class)
    return file._replace(losses=file.losses + [f"unplaced words ({unplaced})"] * bool(unplaced))
