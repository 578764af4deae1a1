"""The query commands: the routes' answers, with no server."""

import math
import re
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Any

from anagrid import embedded
from anagrid.batches import run_batches
from anagrid.grid_files import read_board, read_grid, shortened_clues, typed_clues
from anagrid.parser import BATCH_COMMANDS, QUERY_COMMANDS
from anagrid.terminal import clear_progress, print_reply, say, show_progress
from service.crosswords import output
from service.crosswords.files.contents import PuzzleToWrite
from service.crosswords.output import comparison, heading_of
from service.errors import BadInput
from service.jumble.questions import JumbleRequest
from service.questions.budget import Budget
from service.questions.parameters import BaseRequest
from service.questions.results import Reply
from service.questions.table import answer, as_sent, is_search
from service.questions.validation import validated
from service.settings import Settings
from service.snapshot.library import Library

_SCRAMBLE = re.compile(r"([^=:]+)(?:=([^=:]+))?(?::([0-9]{1,9}(?:,[0-9]{1,9})*)?)?")


def ask(settings: Settings, options: Namespace) -> int:
    if options.command == "solve":
        return _solve(settings, options)
    if options.command in BATCH_COMMANDS:
        return _batch(settings, options)
    grid = read_grid(options.subject, options.encoding) if options.command == "grid" else None
    request = _request(options, grid)
    embedded.prepare(settings, request.dictionary)
    reply = answered(settings, request, Budget)
    question, _ = QUERY_COMMANDS[options.command]
    print_reply(question.printer, reply, options.json, as_sent(request, reply))
    explained = "blocked_by" in reply or not reply.get("complete", True)
    if not (found := _found(request, reply)) and not explained:
        say("No match.")
    return 0 if found else 1


def _batch(settings: Settings, options: Namespace) -> int:
    embedded.prepare(settings, getattr(options, "dictionary", None))
    with closing(Library(settings)) as library:

        def ask_batch(items: list[str]) -> Reply:
            request = _request(Namespace(**vars(options) | {"subject": items}), None)
            return _read(library, request, Budget)

        return run_batches(options, ask_batch)


def _solve(settings: Settings, options: Namespace) -> int:
    file = read_grid(options.subject, options.encoding)
    if options.check and not file.solution:
        raise BadInput(f"{options.subject} has no solution that can be read, so leave out --check.")
    request = _request(options, file)
    embedded.prepare(settings, request.dictionary)
    if not options.json:
        for line in filter(None, (heading_of(file.title, file.author), *file.hints)):
            say(line)
        show_progress("Loading", 0, 1)
    try:
        budget = Budget if options.json else partial(Budget, report=show_progress)
        reply = dict(answered(settings, request, budget))
    finally:
        clear_progress()
    if options.check and file.solution:
        reply["check"] = comparison(reply, file.solution)
    print_reply(output.solved_grid, reply, options.json)
    if not options.json:
        for line in (*output.explanations(reply), *output.doubts(reply, file.clues)):
            say(line)
        if check := reply.get("check"):
            say(f"{check['right']} of {check['cells']} cells are right.")
            for key, right in check["wrong"].items():
                say(f"Wrong: {key:>4} is {right}  {file.clues.get(key, '')}".rstrip())
    return 0


def answered(settings: Settings, request: BaseRequest, budget: Callable[[float], Budget]) -> Reply:
    with closing(Library(settings)) as library:
        return _read(library, request, budget)


def _read(library: Library, request: BaseRequest, budget: Callable[[float], Budget]) -> Reply:
    seconds = request.seconds(library.settings.max_timeout_ms) if is_search(request) else math.inf
    return library.read(
        request.dictionary,
        lambda snapshot: answer(snapshot, request, lambda: budget(seconds)),
        request.wanted_language,
    )


def _request(options: Namespace, grid: PuzzleToWrite | None) -> BaseRequest:
    question, command = QUERY_COMMANDS[options.command]
    known = question.request.model_fields
    fields = {name: value for name, value in vars(options).items() if name in known}
    if options.command == "jumble":
        fields["scrambles"] = [_scramble(text) for text in options.subject]
        if "layout" in fields:
            parts = fields["layout"].replace(",", " ").split()
            fields["layout"] = [
                int(part) if re.fullmatch("[0-9]{1,9}", part) else part for part in parts
            ]
    elif options.command == "wordle":
        fields["guesses"] = list(map(_guess, options.subject))
    elif options.command == "board":
        fields["rack"] = " ".join(options.subject)
        for name in ("rows", "premiums"):
            fields[name] = fields[name] and read_board(fields[name], options.encoding)
        pairs = (each.partition("=") for each in fields.get("tile_values", "").split(",") if each)
        fields["tile_values"] = {letter: points for letter, _, points in pairs}
    elif grid:
        fields |= {
            "rows": grid.rows,
            "cells": grid.cells,
            "clues": shortened_clues(grid) | typed_clues(options.clue),
        }
        if options.command == "solve":
            fields["links"] = grid.links or []
        elif grid.progress and not grid.solution:  # an unfinished grid
            fields["rows"] = grid.progress
    elif options.command in BATCH_COMMANDS:
        fields[command.subject] = options.subject
    elif options.subject:
        fields[command.subject] = " ".join(options.subject)
    return validated(question.request, fields)


def _scramble(text: str) -> dict[str, Any]:
    if not (match := _SCRAMBLE.fullmatch(text)):
        raise BadInput(
            f"Cannot read the scramble {text!r}. Write lorac, lorac:1,3 or lorac=coral:1,3."
        )
    return {
        "letters": match[1],
        "answer": match[2],
        "circles": match[3].split(",") if match[3] else [],
    }


def _guess(text: str) -> dict[str, str]:
    if len(parts := re.split("[=:]", text)) != 2:
        raise BadInput(
            f"Cannot read the guess {text!r}. Write it with its marks, as in crane=.g..y"
        )
    return {"word": parts[0], "marks": parts[1]}


def _found(request: BaseRequest, reply: Reply) -> bool:
    """Whether the main thing asked for was found."""
    if getattr(request, "fills", 0):
        return bool(reply["fills"])
    if isinstance(request, JumbleRequest) and request.layout:
        return bool(reply["results"])
    if "remaining" in reply:
        return bool(reply["remaining"])
    parts = reply.get("slots") or reply.get("scrambles") or [reply]
    return any(part.get("results", True) for part in parts)
