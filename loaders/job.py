"""What every job shares: its limits, its progress reports and its kind of failure."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from service.errors import Problem

Say = Callable[[str], None]
"""Takes a line of progress."""


MAX_UNPACKED_BYTES = 256 << 20
MAX_LINE_CHARACTERS = 10_000
MAX_ENTRIES = 5_000_000
MAX_CLUE_BYTES = 2 << 30


class LoadError(Problem):
    """A job that stopped. The live dictionaries are as they were."""


@contextmanager
def collector_paused() -> Iterator[None]:
    """A job makes millions of objects and no cycles, so looking for cycles only slows it."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
