"""Reading a SQLite file, which may be in a folder that cannot be written.

SQLite reads a database that has a write-ahead log through an index file beside it, which it cannot
make in such a folder. But with no log there, no writer has the file open, so it is read as
immutable. Someone with more rights may still load into it, so each query first looks for a change.
"""

import os
import sqlite3
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from service.errors import Unmigrated
from service.store.dialects import Dialect, SQLite
from service.store.readers import GRACE_SECONDS, Rows, TooSlow, unreachable

_STEPS_BETWEEN_CHECKS = 20_000


class _Open(NamedTuple):
    connection: sqlite3.Connection
    stamp: tuple[int, ...] | None
    """Set if it takes the file to be immutable."""


class SQLiteReader:
    dialect: Dialect = SQLite()
    may_pause = is_mariadb = False

    def __init__(self, path: str, timeout_ms: int) -> None:
        self._given, self._path = path, Path(path).resolve()
        self.place, self._patience = str(self._path), timeout_ms / 1000 + GRACE_SECONDS
        self._idle: list[_Open] = []

    def rows(self, statement: str, parameters: Sequence[Any], deadline: float) -> Rows:
        try:
            connection, _ = taken = self._taken()
            try:
                connection.set_progress_handler(
                    lambda: time.monotonic() > deadline, _STEPS_BETWEEN_CHECKS
                )
                return connection.execute(statement, parameters).fetchall()
            finally:
                self._idle.append(taken)
        except (sqlite3.Error, OSError) as error:
            if "no such table" in str(error):
                raise Unmigrated from error
            if str(error) == "interrupted":
                raise TooSlow from error
            reason = f"Cannot use the database at sqlite:///{self._given}: {error.args[-1]}"
            raise unreachable(reason) from error

    def close(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().connection.close()

    def _taken(self) -> _Open:
        with suppress(IndexError):
            while (idle := self._idle.pop()).stamp and idle.stamp != self._stamp_if_at_rest():
                idle.connection.close()
            return idle
        if not self._path.exists():
            raise Unmigrated
        stamp = None if os.access(self._path.parent, os.W_OK) else self._stamp_if_at_rest()
        uri = self._path.as_uri() + "?immutable=1" * bool(stamp)
        connection = sqlite3.connect(
            uri, self._patience, isolation_level=None, check_same_thread=False, uri=True
        )
        connection.execute("PRAGMA query_only = ON")
        return _Open(connection, stamp)

    def _stamp_if_at_rest(self) -> tuple[int, ...] | None:
        log = Path(f"{self._path}-wal")
        if log.exists() and log.stat().st_size:
            return None
        status = self._path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns
