"""The query commands: the routes' answers, with no server."""

import math
import re
import sys
from argparse import Namespace
from contextlib import closing
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from cli import embedded
from cli.parser import QUERY_COMMANDS
from cli.printing import Reply, print_reply, say
from service.errors import BadInput
from service.puzzles.library import Library
from service.puzzles.questions import answer, is_search
from service.puzzles.requests import BaseRequest, JumbleRequest
from service.puzzles.validation import explain_findings
from service.search.budget import Budget
from service.settings import Settings
from service.words.limits import MAX_BODY_BYTES

_SCRAMBLE = re.compile(r"([^=:]+)(?:=([^=:]+))?(?::([0-9]{1,9}(?:,[0-9]{1,9})*)?)?")


def ask(settings: Settings, options: Namespace) -> int:
    request = _request(options)
    seconds = request.seconds(settings.max_timeout_ms) if is_search(request) else math.inf
    embedded.prepare(settings, request.dictionary)
    with closing(Library(settings)) as library:
        reply = library.consult(
            request.dictionary, lambda book: answer(book, request, lambda: Budget(seconds))
        )
    print_reply(options.command, reply, options.json)
    if not (found := _found(request, reply)) and reply.get("complete", True):
        say("No match.")
    return 0 if found else 1


def _request(options: Namespace) -> BaseRequest:
    question = QUERY_COMMANDS[options.command]
    known = question.request.model_fields
    fields = {name: value for name, value in vars(options).items() if name in known}
    if options.command == "jumble":
        fields["scrambles"] = [_scramble(text) for text in options.subject]
        if "layout" in fields:
            parts = fields["layout"].replace(",", " ").split()
            fields["layout"] = [
                int(part) if re.fullmatch("[0-9]{1,9}", part) else part for part in parts
            ]
    elif options.command == "grid":
        fields |= {"rows": _rows(options.subject), "clues": dict(map(_clue, options.clue))}
    elif options.subject:
        fields[question.command.subject] = " ".join(options.subject)
    try:
        return question.request.model_validate(fields)
    except ValidationError as error:
        raise BadInput(explain_findings(error.errors(), known)) from None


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


def _clue(text: str) -> tuple[str, str]:
    slot, mark, clue = text.partition("=")
    if not mark:
        raise BadInput(f"--clue {text!r} names no slot. Write it as '2a=Not of the clergy'.")
    return slot, clue


def _rows(path: str) -> list[str]:
    try:
        with sys.stdin.buffer if path == "-" else Path(path).open("rb") as file:
            text = file.read(MAX_BODY_BYTES).decode("utf-8-sig")
    except (OSError, UnicodeError) as error:
        reason = getattr(error, "strerror", "it is not UTF-8 text")
        raise BadInput(f"Cannot read the grid from {path}: {reason}.") from None
    if not (rows := text.strip("\r\n").splitlines()):
        raise BadInput(
            f"The grid in {'standard input' if path == '-' else path} is empty. Write a row on "
            "each line, with # for a block and ? for an empty cell."
        )
    return rows


def _found(request: BaseRequest, reply: Reply) -> bool:
    """Whether the main thing asked for was found."""
    if getattr(request, "fills", 0):
        return bool(reply["fills"])
    if isinstance(request, JumbleRequest) and request.layout:
        return bool(reply["results"])
    parts = reply.get("slots") or reply.get("scrambles") or [reply]
    return any(part.get("results", True) for part in parts)
