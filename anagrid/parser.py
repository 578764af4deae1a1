"""The commands and their options. It imports nothing heavy, so that --help answers at once."""

import re
import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from typing import get_args, get_origin

from loaders.readers.formats import EXPORT_FORMATS, FORMATS
from service import __version__
from service.make.questions import MEDIA_TYPES, Paper
from service.questions.question import Command, Question
from service.questions.table import QUESTIONS

QUERY_COMMANDS = {
    command.name: (question, command)
    for question in QUESTIONS
    for command in (question.command, *question.shortcuts)
}
BATCH_COMMANDS = ("words", "anagrams")


def parse(arguments: Sequence[str] | None) -> Namespace:
    parser = build_parser()
    # An equation such as -8:x*a would be taken for an option, unless it starts with a space.
    given = sys.argv[1:] if arguments is None else arguments
    given = [f" {each}" if re.match(r"-\d+ *:", each) else each for each in given]
    options, unknown = parser.parse_known_args(given)
    # A pattern such as -a-e or --ic looks like an option.
    if options.command == "crossword" and len(unknown) == 1 and not options.subject:
        options.subject = [unknown.pop()]
    if unknown:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    return options


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="anagrid",
        description="Solves and makes word puzzles: anagrams, crosswords, Jumbles and word games.",
        epilog="ANAGRID_DATABASE_URL chooses the database; unset, SQLite in your data folder.",
    )
    parser.add_argument("--version", action="version", version=f"anagrid {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, example: str = "") -> ArgumentParser:
        epilog = f"example: anagrid {name} {example}" if example else None
        group, _, own = name.rpartition(" ")
        added = (kinds if group else commands).add_parser(
            own, help=summary, description=summary, epilog=epilog, allow_abbrev=False
        )
        added.set_defaults(command=name)
        return added

    make = command("make", "make a crossword, a Jumble or a word search", "crossword --size 5")
    kinds = make.add_subparsers(required=True, metavar="KIND")
    for name, (question, own) in QUERY_COMMANDS.items():
        summary = own.summary or question.summary
        _add_query(command(name, summary[0].lower() + summary[1:], own.example), question, own)

    commands.choices["solve"].add_argument(
        "--check", action="store_true", help="afterwards, compare with the file's solution"
    )
    read = command("read", "print a puzzle file's grid and clues", "monday.puz --json")
    read.add_argument("file", help="a .puz, .ipuz, .jpz or .xd file; - is standard input")
    _add_json(read)
    _add_encoding(read)
    _add_write(command("write", "write a grid as a puzzle file", "fill.txt --output mine.puz"))
    serve = command("serve", "run the API and the solver page")
    serve.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    serve.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    serve.add_argument("--workers", type=_positive, default=1, help="API processes; default: 1")
    command("migrate", "bring the database's schema up to date")
    _add_load(command("load", "load a dictionary", "mine.txt --name mine"))
    definitions = command("load-definitions", "load WordNet and the clue book, or Wiktionary")
    definitions.add_argument(
        "path",
        nargs="?",
        help="WordNet's folder or archive, or wiktextract's JSON Lines; default: the installed "
        "WordNet, or else it is fetched",
    )
    definitions.add_argument("--language", help="for Wiktionary; default: the file's main one")
    _add_load_clues(command("load-clues", "load past clues, to solve with", "clues.tsv puzzles/"))
    command("load-model", "install the language model, which reads Jumble captions").add_argument(
        "source",
        nargs="?",
        metavar="NAME_OR_FOLDER",
        help="a model on the Hugging Face hub, or a folder that has one; default: SmolLM2-135M",
    )
    export = command("export", "write a dictionary out as text", "--name en --format squashed")
    export.add_argument("--name", help="the dictionary, or layers such as mine,en; default: en")
    export.add_argument("--format", choices=EXPORT_FORMATS, default="words")
    export.add_argument("--by-length", metavar="DIR", help="write a file for each length here")
    _add_json(command("dictionaries", "list the dictionaries and clue banks"))
    for name, summary in {
        "drop": "take a dictionary or a clue bank out of service",
        "restore": "bring back what the last load or drop of a name replaced",
        "purge": "delete what restore would bring back, and free its space",
    }.items():
        command(name, summary, "mine").add_argument("name", help="a dictionary's, or @clues")
    return parser


def _add_query(parser: ArgumentParser, question: Question, command: Command) -> None:
    """A route's parameter `min_score` is the option --min-score. The model checks the values."""
    fields, subject = question.request.model_fields, command.subject
    if subject == "rows":
        _add_grid(parser, "subject")
    elif question.file_types:
        _add_make(parser, "theme" in fields)
    else:
        count = "+" if fields[subject].is_required() or command.summary else "*"
        shape, about = subject.upper(), fields[subject].description
        if subject == "scrambles":
            shape = "LETTERS[=ANSWER][:CIRCLES]"
            about = "circles count from 1, in the unscrambled word"
        elif subject == "guesses":
            shape, about = "WORD=MARKS", "g is green, y yellow, and . grey"
        elif subject == "rack":
            _add_board(parser)
        elif command.name in BATCH_COMMANDS:
            count, about = "*", "default: a line each, on standard input"
            _add_encoding(parser)
        parser.add_argument("subject", nargs=count, metavar=shape, help=about)
    for name, field in fields.items():
        if name not in (
            subject,
            "clues",
            "cells",
            "links",
            "rows",
            "theme",
            "premiums",
            "tile_values",
        ):
            repeats = get_origin(field.annotation) in (list, tuple)
            action = "store_true" if field.annotation is bool else "append" if repeats else "store"
            flag = "--" + name.replace("_", "-")
            parser.add_argument(flag, action=action, default=SUPPRESS, help=field.description)
    _add_json(parser)


def _add_grid(parser: ArgumentParser, name: str) -> None:
    kinds = "a .puz, .ipuz, .jpz or .xd file, or a row on each line; default: standard input"
    parser.add_argument(name, nargs="?", default="-", metavar="FILE", help=kinds)
    _add_encoding(parser)
    example = "as in '2a=Not of the clergy'"
    parser.add_argument("--clue", action="append", default=[], metavar="SLOT=CLUE", help=example)


def _add_make(parser: ArgumentParser, takes_a_grid: bool) -> None:
    add = parser.add_argument
    add("subject", nargs="*", metavar="WORD[=CLUE]", help="words, beside any in --words")
    add("--words", dest="word_file", metavar="FILE", help="a word, and any clue, on each line")
    add("--output", metavar="FILE", help="its ending chooses the format; default: standard output")
    _add_encoding(parser)
    if takes_a_grid:
        add("--theme", action="append", default=[], metavar="FILE", help="or WORD[=CLUE]")
        add("--rows", dest="grid_file", metavar="FILE", help="a pattern, or a grid to finish")


def _add_board(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--rows", metavar="FILE", help="the board, where . is empty; - is standard input")
    add("--premiums", metavar="FILE", help="another game's squares, in d t q D T Q")
    add("--tile-values", metavar="LETTER=POINTS,...", default=SUPPRESS, help="as in a=1,z=12")
    _add_encoding(parser)


def _add_write(parser: ArgumentParser) -> None:
    _add_grid(parser, "file")
    parser.add_argument("--output", metavar="FILE", help="default: standard output")
    parser.add_argument("--format", choices=MEDIA_TYPES, help="default: as --output ends")
    parser.add_argument("--paper", choices=get_args(Paper), default="a4", help="for a PDF")
    for name in ("title", "author", "copyright", "notes"):
        parser.add_argument(f"--{name}")


def _add_load(parser: ArgumentParser) -> None:
    add = parser.add_argument
    kinds = "a list, an archive or a folder; - is standard input"
    add("files", nargs="*", metavar="FILE", help=kinds)
    add("--builtin", action="store_true", help="the built-in English dictionary")
    add("--name", help="the dictionary; with --builtin, en unless given")
    add("--format", choices=FORMATS, help="default: detected")
    _add_encoding(parser)
    add("--numbers", choices=("scores", "counts", "ranks"), help="what they are; default: detected")
    add("--language", help="sets the letter rule, vowels and frequencies: en, es, fr, de, ru...")
    add("--min-count", type=_positive, help="with --format corpus, leave out rarer words")
    add("--add", action="store_true", help="merge into the dictionary, instead of replacing it")
    add(
        "--rescore",
        action="store_true",
        help="with --add or --builtin, the files' scores win even if they are lower",
    )
    add("--remove", action="append", default=[], metavar="FILE", help="take these whole words out")
    add("--if-missing", action="store_true", help="leave the dictionary alone if it exists")
    add(
        "--if-untouched",
        action="store_true",
        help="with --builtin, keep a dictionary that you have changed",
    )
    add("--strict", action="store_true", help="fail if any row is skipped")
    add("--dry-run", action="store_true", help="report, and write nothing")


def _add_load_clues(parser: ArgumentParser) -> None:
    add = parser.add_argument
    kinds = "a table of answers and clues, a puzzle file, or a folder or an archive of those"
    add("files", nargs="*", metavar="FILE", help=kinds)
    add("--builtin", action="store_true", help="the clue book, as load-definitions loads it")
    add("--add", action="store_true", help="add to the clue bank, instead of replacing it")
    add("--language", default="en", help="each language has its own bank; default: %(default)s")
    _add_encoding(parser)
    add("--dry-run", action="store_true", help="report, and write nothing")


def _add_encoding(parser: ArgumentParser) -> None:
    parser.add_argument("--encoding", help="of the input, such as cp1250; default: detected")


def _add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the route's JSON")


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number of at least 1")
    return int(text)
