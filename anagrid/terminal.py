"""What the commands write: replies on standard output, and progress on standard error."""

import json
import sys

from service.questions.output import Printer
from service.questions.results import Reply

_BAR_CELLS = 24
_CLEAR_LINE = "\r\x1b[K"


def say(line: str) -> None:
    """Progress and reports go to standard error."""
    print(line, file=sys.stderr, flush=True)


def print_reply(printer: Printer, reply: Reply, as_json: bool, sent: object = None) -> None:
    """`sent` is what the route sends, if that is not the whole reply."""
    for hint in reply.get("hints", ()):
        say(hint)
    if as_json:
        print(json.dumps(reply if sent is None else sent, ensure_ascii=False))
        return
    for line in printer(reply, sys.stdout.isatty()):
        print(line)
    if "total" in reply:
        say(f"{reply['total']:,} in all.")
    if reply.get("next"):
        say(f"There are more: raise --limit, or add --cursor {reply['next']}")
    if reply.get("complete") is False:
        say("Time ran out, so this is the best found so far. --timeout-ms allows more.")


def show_progress(stage: str, done: int, total: int) -> None:
    """A bar that is redrawn on a terminal, and a line for each stage in a log."""
    if sys.stderr.isatty():
        bar = ("#" * (_BAR_CELLS * done // total)).ljust(_BAR_CELLS, ".")
        print(f"{_CLEAR_LINE}{stage} [{bar}] {done}/{total}", end="", file=sys.stderr, flush=True)
    elif not done:
        print(stage, file=sys.stderr, flush=True)


def clear_progress() -> None:
    if sys.stderr.isatty():
        print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)
