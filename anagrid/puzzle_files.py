"""The commands that read and write puzzle files. They need no database."""

import sys
from argparse import Namespace
from pathlib import Path

from anagrid.grid_files import read_bytes, read_grid, typed_clues
from anagrid.terminal import print_reply, say
from loaders.files import replace_file
from service.crosswords.files.contents import PuzzleToWrite, contents, file_of
from service.crosswords.files.losses import losses
from service.crosswords.files.reader import read_puzzle
from service.crosswords.files.writer import FORMATS
from service.crosswords.output import heading_of, puzzle_lines
from service.errors import BadInput, Problem
from service.questions.validation import validated
from service.settings import Settings


def read(_: Settings, options: Namespace) -> int:
    puzzle = contents(read_bytes(options.file), options.encoding)
    if not options.json and (heading := heading_of(puzzle)):
        say(heading)
    print_reply(puzzle_lines, puzzle, options.json)
    return 0


def write(_: Settings, options: Namespace) -> int:
    output = Path(options.output) if options.output else None
    kind = options.format or (output.suffix.lower().removeprefix(".") if output else "")
    if kind not in FORMATS:
        raise BadInput("Give --format, or an --output that ends in .puz, .ipuz or .xd.")
    if kind == "puz" and not output and sys.stdout.isatty():
        raise BadInput("A .puz file is binary, so name it with --output.")
    grid = read_grid(options.file, options.encoding)
    named = {name: text for name in ("title", "author") if (text := getattr(options, name))}
    clues = grid["clues"] | typed_clues(options.clue)
    data = file_of(validated(PuzzleToWrite, {**grid, **named, "clues": clues}), kind)
    old = read_bytes(str(output)) if output and output.is_file() else b""
    if old and (lost := losses(old, data)):
        raise Problem(
            f"Writing over {output} would lose its {', '.join(lost)}, so it was left as it is. "
            "Give --output another name."
        )
    for note in (*grid.get("hints", ()), *read_puzzle(data).notes):
        say(note)
    try:
        replace_file(output, data) if output else sys.stdout.buffer.write(data)
    except OSError as error:
        raise Problem(f"Cannot write to {output or 'standard output'}: {error.strerror}.") from None
    return 0
