"""Reading MySQL, through a fixed pool of autocommit connections: a lookup is one round trip."""

import asyncio
import time
from collections.abc import Sequence
from typing import Any

import pymysql
import sqlalchemy as sa
from pymysql.constants import CR, ER
from sqlalchemy.exc import InvalidatePoolError, SQLAlchemyError

from service.errors import Unmigrated
from service.store.dialects import Dialect, MySQL
from service.store.engines import new_engine, statement_limit
from service.store.readers import GRACE_SECONDS, Rows, TooSlow, unreachable
from service.store.sockets import has_own_sockets, ping
from service.store.urls import explain

_TIMED_OUT = {ER.QUERY_TIMEOUT, ER.STATEMENT_TIMEOUT}
_DISCONNECTED = {
    0,  # PyMySQL's own "already closed"
    CR.CR_SERVER_GONE_ERROR,
    CR.CR_SERVER_LOST,
    ER.SERVER_SHUTDOWN,
    1927,  # MariaDB: connection killed
    4031,  # MySQL: closed for idleness
}
_IDLE_SECONDS = 1
_PING_SECONDS = 0.25


class MySQLReader:
    dialect: Dialect = MySQL()

    def __init__(self, url: sa.URL, pool_size: int, timeout_ms: int) -> None:
        self._url, self.may_pause = url, has_own_sockets(url)
        self.place = f"{url.host} {url.port} {url.database}"
        waits = ("connect_timeout", "read_timeout", "write_timeout")
        self._engine = new_engine(
            url,
            dict.fromkeys(waits, timeout_ms / 1000 + GRACE_SECONDS),
            pool_size=pool_size,
            max_overflow=0,
            pool_timeout=0,
            pool_use_lifo=True,
            pool_reset_on_return=None,
            isolation_level="AUTOCOMMIT",
        )
        _prepare(self._engine, timeout_ms)

    @property
    def is_mariadb(self) -> bool:
        return bool(getattr(self._engine.dialect, "is_mariadb", False))

    def rows(self, statement: str, parameters: Sequence[Any], deadline: float) -> Rows:
        try:
            try:
                return self._execute(statement, parameters)
            except pymysql.Error as error:
                # Retrying once costs nothing on a good day; a ping before each query would.
                if _code(error) not in _DISCONNECTED:
                    raise
                self._engine.dispose()  # the other pooled connections are as old
                if time.monotonic() > deadline:
                    raise
                return self._execute(statement, parameters)
        except (pymysql.Error, SQLAlchemyError, OSError) as error:
            if _code(error) == ER.NO_SUCH_TABLE:
                raise Unmigrated from error
            if _code(error) in _TIMED_OUT:
                raise TooSlow from error
            raise unreachable(explain(self._url, error)) from error

    def close(self) -> None:
        self._engine.dispose()

    def _execute(self, statement: str, parameters: Sequence[Any]) -> Rows:
        connection = self._engine.raw_connection()
        try:
            cursor = connection.cursor()
            cursor.execute(statement, parameters)
            rows: Rows = cursor.fetchall()
            return rows
        except pymysql.Error as error:
            if _code(error) in _DISCONNECTED:
                connection.invalidate()
            raise
        except asyncio.CancelledError:  # a fiber's time ran out, with the reply unread
            connection.invalidate()
            raise
        finally:
            connection.close()


def _code(error: Exception) -> object:
    return error.args[0] if error.args else None


def _prepare(engine: sa.Engine, timeout_ms: int) -> None:
    @sa.event.listens_for(engine, "connect")
    def set_session(connection: Any, _: Any) -> None:
        limit = statement_limit(connection, timeout_ms)
        connection.cursor().execute(f"SET SESSION {limit}, collation_connection = utf8mb4_bin")

    @sa.event.listens_for(engine, "checkout")
    def ping_if_idle(connection: Any, record: Any, _: Any) -> None:
        """A NAT drops an idle connection without a word, and a query would wait out its limit."""
        now = time.monotonic()
        last_used, record.info["used"] = record.info.get("used", now), now
        if now - last_used < _IDLE_SECONDS or not (connection.open and "descriptor" in record.info):
            return
        try:
            ping(connection, record.info["descriptor"], min(_PING_SECONDS, timeout_ms / 4000))
        except pymysql.Error as error:
            raise InvalidatePoolError from error  # the others have been idle as long
