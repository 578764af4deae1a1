"""The one path that every read takes. It applies the time limit and names each failure."""

import sqlite3
import threading
import time
from collections.abc import Sequence
from typing import Any

import pymysql
from pymysql.constants import CR, ER
from sqlalchemy.exc import SQLAlchemyError

from service.errors import Unavailable, Unmigrated
from service.store.dialects import dialect_of
from service.store.engines import reading_engine
from service.store.urls import explain, parse_url

Rows = Sequence[tuple[Any, ...]]

_TIMED_OUT = {ER.QUERY_TIMEOUT, ER.STATEMENT_TIMEOUT}
_DISCONNECTED = {
    0,  # PyMySQL's own "already closed"
    CR.CR_SERVER_GONE_ERROR,
    CR.CR_SERVER_LOST,
    ER.SERVER_SHUTDOWN,
    1927,  # MariaDB: connection killed
    4031,  # MySQL: closed for idleness
}
_SQLITE_STEPS_BETWEEN_CHECKS = 20_000


class WouldBlock(Exception):
    """A read was asked of a thread that must never wait."""


class Database:
    def __init__(self, url: str, pool_size: int, timeout_ms: int) -> None:
        self.url = parse_url(url)
        self.dialect = dialect_of(self.url)
        self.engine = reading_engine(self.url, pool_size, timeout_ms)
        self._timeout_ms = timeout_ms
        self._barred_thread: int | None = None

    def keep_off_this_thread(self) -> None:
        """Makes reads on this thread raise `WouldBlock`. On the event loop one would stall all."""
        self._barred_thread = threading.get_ident()

    def check_may_wait(self) -> None:
        if threading.get_ident() == self._barred_thread:
            raise WouldBlock

    def rows(self, sql: str, parameters: Sequence[Any] = ()) -> Rows:
        """Run one SELECT, written with `?` for its parameters."""
        self.check_may_wait()
        deadline = time.monotonic() + self._timeout_ms / 1000
        statement = self.dialect.placeholders(sql)
        try:
            try:
                return self._run(statement, parameters, deadline)
            except pymysql.Error as error:
                # Retrying once costs nothing on a good day; a ping before each query would.
                if _code(error) not in _DISCONNECTED:
                    raise
                self.engine.dispose()  # the other pooled connections are as old
                if time.monotonic() > deadline:
                    raise
                return self._run(statement, parameters, deadline)
        except (pymysql.Error, sqlite3.Error, SQLAlchemyError, OSError) as error:
            raise self._problem(error) from error

    @property
    def is_mariadb(self) -> bool:
        """It is false until the first connection has been made."""
        return bool(getattr(self.engine.dialect, "is_mariadb", False))

    def close(self) -> None:
        self.engine.dispose()

    def _run(self, statement: str, parameters: Sequence[Any], deadline: float) -> Rows:
        connection = self.engine.raw_connection()
        try:
            driver = connection.driver_connection
            if isinstance(driver, sqlite3.Connection):
                driver.set_progress_handler(
                    lambda: time.monotonic() > deadline, _SQLITE_STEPS_BETWEEN_CHECKS
                )
            cursor = connection.cursor()
            cursor.execute(statement, parameters)
            rows: Rows = cursor.fetchall()
            return rows
        except pymysql.Error as error:
            if _code(error) in _DISCONNECTED:
                connection.invalidate()
            raise
        finally:
            connection.close()

    def _problem(self, error: Exception) -> Unavailable:
        if _code(error) == ER.NO_SUCH_TABLE or "no such table" in str(error):
            return Unmigrated()
        if _code(error) in _TIMED_OUT or str(error) == "interrupted":
            return Unavailable(
                f"The query passed the database's time limit of {self._timeout_ms} ms. "
                "Narrow it, or try again shortly."
            )
        problem = Unavailable("The database cannot be reached. Try again shortly.")
        problem.add_note(explain(self.url, error))  # for operators: it names the host and account
        return problem


def _code(error: Exception) -> object:
    return error.args[0] if error.args else None
