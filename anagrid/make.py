"""The command that makes puzzles."""

import json
from argparse import Namespace
from pathlib import Path
from typing import Any, get_args

from anagrid import embedded
from anagrid.grid_files import read_grid, shortened_clues
from anagrid.parser import QUERY_COMMANDS
from anagrid.puzzle_files import format_of, save
from anagrid.queries import answered
from anagrid.terminal import print_reply, say
from loaders.readers.clued_words import read_clued_words
from service.crosswords.files.writer import Written
from service.make.files import made_file
from service.make.questions import CrosswordOptions, SheetOptions
from service.questions.budget import Budget
from service.questions.validation import validated
from service.settings import Settings

_FILE_ENDINGS = (".txt", ".csv", ".tsv", ".xlsx", ".json")


def make(settings: Settings, options: Namespace) -> int:
    question, _ = QUERY_COMMANDS[options.command]
    known = question.request.model_fields
    fields = {name: value for name, value in vars(options).items() if name in known}
    if options.output or "format" in fields:
        kinds = get_args(known["format"].annotation)
        fields["format"] = "json" if options.json else format_of(options, kinds)
    request = validated(question.request, _from_files(options) | fields | _words(options))
    assert isinstance(request, CrosswordOptions | SheetOptions)
    embedded.prepare(settings, request.dictionary, whole=_needs_definitions(options))
    reply = answered(settings, request, Budget)
    if not options.output and request.format == "json":
        print_reply(question.printer, reply, "format" in fields or options.json)
    else:
        if request.format == "json":
            file = Written(json.dumps(reply, ensure_ascii=False).encode() + b"\n", [], [])
        else:
            file = made_file(request, reply, settings)
        # The hints name the unplaced words, and a criss-cross is as good with blocks as with voids.
        losses = [each for each in file.losses if not each.startswith(("unplaced", "voids"))]
        save(Written(file.data, losses, reply.get("hints", [])), request.format, options.output)
    if request.seed is None:
        say(f"To make it again, add --seed {reply['seed']}.")
    return 0


def _needs_definitions(options: Namespace) -> bool:
    return options.command == "make crossword" or hasattr(options, "topic")


def _words(options: Namespace) -> dict[str, Any]:
    words = _read(options.word_file, options) if options.word_file else []
    fields = {"words": words + list(map(_typed, options.subject))}
    if hasattr(options, "theme"):
        fields["theme"] = [
            word
            for each in options.theme
            for word in (_read(each, options) if _is_file(each) else [_typed(each)])
        ]
    return fields


def _is_file(text: str) -> bool:
    return (
        text == "-"
        or text.lower().endswith(_FILE_ENDINGS)
        or ("=" not in text and Path(text).is_file())
    )


def _read(path: str, options: Namespace) -> list[dict[str, str]]:
    return [{"word": w, "clue": c} for w, c in read_clued_words(path, options.encoding, say)]


def _typed(text: str) -> dict[str, str]:
    word, _, clue = text.partition("=")
    return {"word": word, "clue": clue}


def _from_files(options: Namespace) -> dict[str, Any]:
    if not getattr(options, "grid_file", None):
        return {}
    grid = read_grid(options.grid_file, options.encoding)
    return {
        "rows": grid.solution or grid.progress or grid.rows,
        "cells": grid.cells,
        "clues": shortened_clues(grid),
        "title": grid.title,
        "author": grid.author,
    }
