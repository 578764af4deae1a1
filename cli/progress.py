"""A long search's progress, on standard error."""

import sys

_BAR_CELLS = 24


_CLEAR_LINE = "\r\x1b[K"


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
