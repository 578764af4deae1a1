"""The commands that read and write puzzle files. They need no database."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import cast

from anagrid.grid_files import read_bytes, read_grid, typed_clues
from anagrid.terminal import print_reply, say
from loaders.files import replace_file
from service.crosswords.files.contents import PuzzleToWrite, contents
from service.crosswords.files.crossword import TEXTS
from service.crosswords.files.losses import overwritten
from service.crosswords.files.writer import Written
from service.crosswords.output import heading_of, puzzle_lines
from service.errors import BadInput, Problem
from service.make.files import puzzle_file
from service.make.questions import MEDIA_TYPES, PDF_PRODUCER, FileFormat
from service.questions.validation import validated
from service.settings import Settings


def read(_: Settings, options: Namespace) -> int:
    puzzle = contents(read_bytes(options.file), options.encoding)
    if not options.json and (heading := heading_of(puzzle["title"], puzzle["author"])):
        say(heading)
    print_reply(puzzle_lines, puzzle, options.json)
    return 0


def write(settings: Settings, options: Namespace) -> int:
    kind = cast(FileFormat, format_of(options, list(MEDIA_TYPES)))
    grid = read_grid(options.file, options.encoding)
    texts = {name: text for name in TEXTS if (text := getattr(options, name)) is not None}
    clues = grid.clues | typed_clues(options.clue)
    changed = validated(PuzzleToWrite, grid.model_dump() | texts | {"clues": clues})
    save(puzzle_file(changed, kind, options.paper, settings), kind, options.output)
    return 0


def format_of(options: Namespace, known: Sequence[str]) -> str:
    """From --format, or else from how --output ends."""
    kind: str = getattr(options, "format", None) or Path(options.output or "").suffix.lower()[1:]
    if kind not in known:
        endings = ", ".join(f".{each}" for each in known)
        raise BadInput(f"Give --format, or an --output that ends in one of {endings}.")
    if kind in ("puz", "pdf") and not options.output and sys.stdout.isatty():
        raise BadInput(f"A .{kind} file is binary, so name it with --output.")
    return kind


def save(file: Written, kind: str, name: str | None) -> None:
    output = Path(name) if name else None
    if output and output.is_file() and (lost := _lost(output, file.data, kind)):
        raise Problem(
            f"Writing over {output} would lose its {', '.join(lost)}, so it was left as it is. "
            "Give --output another name."
        )
    if file.losses:
        say(f"The .{kind} file will lack the puzzle's {', '.join(file.losses)}.")
    for hint in file.hints:
        say(hint)
    try:
        replace_file(output, file.data) if output else sys.stdout.buffer.write(file.data)
    except OSError as error:
        raise Problem(f"Cannot write to {output or 'standard output'}: {error.strerror}.") from None


def _lost(output: Path, data: bytes, kind: str) -> list[str]:
    """A PDF or JSON replaces only a file of its own kind, such as the last try."""
    old = read_bytes(str(output))
    if kind in ("pdf", "json"):
        is_same_kind = (
            PDF_PRODUCER.encode() in old if kind == "pdf" else old.startswith(b'{"dictionary"')
        )
        return ["contents, which Anagrid did not make"] if old and not is_same_kind else []
    return overwritten(old, data) if old else []
