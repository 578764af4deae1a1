"""The batch commands. They take any number of lines, and ask in as many batches as that needs."""

import io
import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from anagrid.terminal import say
from service.errors import BadInput
from service.questions.results import Reply
from service.text import decode
from service.words.limits import MAX_BATCH


def run_batches(options: Namespace, ask: Callable[[list[str]], Reply]) -> int:
    """A line for each item: itself, and then its answers, with tabs between them."""
    items = _lines(options.encoding) if options.subject in ([], ["-"]) else iter(options.subject)
    whole: dict[str, Any] = {"results": []}
    done, found = 0, False
    while batch := list(islice(items, MAX_BATCH)):
        try:
            reply = ask(batch)
        except BadInput as problem:
            raise BadInput(
                f"In the batch after line {done:,}: {problem}" if done else str(problem)
            ) from None
        done, found = done + len(batch), found or any(reply["results"])
        for hint in reply.get("hints", ()):
            say(hint)
        if options.json:
            whole = {**reply, "results": whole["results"] + reply["results"]}
        else:
            for item, result in zip(batch, reply["results"], strict=True):
                print("\t".join([item, *_answers(result)]))
    if not done:
        raise BadInput("Standard input is empty. Give one word on each line, or give arguments.")
    if options.json:
        print(json.dumps(whole, ensure_ascii=False))
    return 0 if found else 1


def _lines(encoding: str | None) -> Iterator[str]:
    text = decode("Standard input", sys.stdin.buffer.read(), encoding).text
    return filter(None, map(str.strip, io.StringIO(text, newline=None)))


def _answers(result: Reply | list[Reply] | None) -> list[str]:
    if isinstance(result, list):
        return [entry["word"] for entry in result]
    return list(filter(None, (result["word"], result.get("definition")))) if result else []
