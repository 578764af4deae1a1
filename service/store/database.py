"""The one path that every read takes. It applies the time limit and names each failure."""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any

from service.errors import Unavailable
from service.store.fibers import Host, WouldBlock, current_host, refuse_in_fiber
from service.store.readers import Reader, Rows, TooSlow, unreachable
from service.store.sqlite_reader import SQLiteReader

_PLAIN_SQLITE = re.compile(r"sqlite:///([^?%:]+)")
_MOST_PARAMETERS_ON_LOOP = 100  # a statement that fits the socket's buffer is sent without waiting


class Database:
    def __init__(self, url: str, pool_size: int, timeout_ms: int) -> None:
        self.reader = _reader_for(url, pool_size, timeout_ms)
        self.dialect, self._timeout_ms = self.reader.dialect, timeout_ms
        # A reader never waits for a connection, because a fiber must not.
        self._free = SimpleQueue[None]()
        for _ in range(pool_size):
            self._free.put(None)

    def rows(self, sql: str, parameters: Sequence[Any] = ()) -> Rows:
        """Run one SELECT, written with `?` for its parameters."""
        if host := current_host():
            return host.in_turn(partial(self._rows_in_fiber, host, sql, parameters))
        return self._rows(sql, parameters)

    def close(self) -> None:
        self.reader.close()

    def _rows_in_fiber(self, host: Host, sql: str, parameters: Sequence[Any]) -> Rows:
        """A thread takes over if a connection has to be made, or waited for."""
        if self.reader.may_pause and len(parameters) <= _MOST_PARAMETERS_ON_LOOP:
            with suppress(WouldBlock):
                return self._rows(sql, parameters)
        return host.on_thread(partial(self._rows, sql, parameters))

    def _rows(self, sql: str, parameters: Sequence[Any]) -> Rows:
        deadline = time.monotonic() + self._timeout_ms / 1000
        try:
            self._free.get(not current_host(), self._timeout_ms / 1000)
        except Empty:
            refuse_in_fiber()
            raise unreachable("Every connection to the database is in use.") from None
        try:
            return self.reader.rows(self.dialect.placeholders(sql), parameters, deadline)
        except TooSlow as error:
            raise Unavailable(
                f"The query passed the database's time limit of {self._timeout_ms} ms. "
                "Narrow it, or try again shortly."
            ) from error
        finally:
            self._free.put(None)


def _reader_for(url: str, pool_size: int, timeout_ms: int) -> Reader:
    """Importing SQLAlchemy takes a third of a command's time, and a plain file does without."""
    if plain := _PLAIN_SQLITE.fullmatch(url):
        return SQLiteReader(plain[1], timeout_ms)
    from service.store.mysql_reader import MySQLReader  # noqa: PLC0415
    from service.store.urls import is_sqlite, parse_url  # noqa: PLC0415

    if is_sqlite(parsed := parse_url(url)):
        return SQLiteReader(parsed.database or "", timeout_ms)
    return MySQLReader(parsed, pool_size, timeout_ms)
