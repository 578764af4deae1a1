"""What reading needs of each engine: a pool of connections, and its failures by name."""

from collections.abc import Sequence
from typing import Any, Protocol

from service.errors import Unavailable
from service.store.dialects import Dialect

Rows = Sequence[tuple[Any, ...]]
GRACE_SECONDS = 0.25
"""The engine ends a slow query itself. If it has hung, the driver gives up this much later."""


class TooSlow(Exception):
    """The engine ended a query at the time limit."""


class Reader(Protocol):
    dialect: Dialect
    place: str
    """Where the database is, whichever account reads it."""
    may_pause: bool
    """Whether a query can pause a fiber, and so needs no thread."""

    @property
    def is_mariadb(self) -> bool:
        """It is false until the first connection has been made."""

    def rows(self, statement: str, parameters: Sequence[Any], deadline: float) -> Rows:
        """It raises only `TooSlow`, `WouldBlock` and problems."""

    def close(self) -> None: ...


def unreachable(reason: str) -> Unavailable:
    """The reason is for operators: it may name the host and the account."""
    problem = Unavailable("The database cannot be reached. Try again shortly.")
    problem.add_note(reason)
    return problem
