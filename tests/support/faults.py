"""Failures of the database, at a chosen moment."""

from contextlib import contextmanager, suppress
from itertools import count

import sqlalchemy as sa

from loaders.job import LoadError


@contextmanager
def failing_at(number, writes_only=False):
    """Makes the loader's nth statement or commit fail as a driver would.

    With `writes_only`, reads are not counted: one that fails leaves what the next write would.
    """
    steps, failed = count(1), []

    def step(_, __=None, statement="", *___):
        if writes_only and statement.lstrip().startswith(("SELECT", "SHOW", "DESCRIBE", "PRAGMA")):
            return
        if next(steps) == number:
            failed.append(True)
            raise sa.exc.OperationalError("", None, OSError("the disk is full"))

    for event in ("before_cursor_execute", "commit"):
        sa.event.listen(sa.Engine, event, step)
    try:
        with suppress(LoadError):
            yield failed
    finally:
        for event in ("before_cursor_execute", "commit"):
            sa.event.remove(sa.Engine, event, step)
