"""Failures of the database, at a chosen moment."""

from contextlib import contextmanager, suppress
from itertools import count

import sqlalchemy as sa

from loaders.job import LoadError


@contextmanager
def failing_at(number):
    """Makes the loader's nth statement or commit fail as a driver would."""
    steps, failed = count(1), []

    def step(*_):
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
