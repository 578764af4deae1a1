"""Engines: how a URL becomes connections, and the pool that reads."""

import sqlite3
import time
from pathlib import Path
from typing import Any

import pymysql
import sqlalchemy as sa
from sqlalchemy.exc import InvalidatePoolError

from service.errors import Unmigrated
from service.store.read_only import allow_read_only_folder
from service.store.sockets import ping, use_own_sockets
from service.store.tls import TLS_OPTIONS, tls_arguments
from service.store.urls import bad_url, is_sqlite

_IDLE_SECONDS = 1
_PING_SECONDS = 0.25


def new_engine(url: sa.URL, waits: dict[str, float], **pooling: Any) -> sa.Engine:
    """It connects to nothing yet. `waits` are the driver's time limits."""
    arguments: dict[str, Any] = dict(waits)
    if not is_sqlite(url):
        arguments |= tls_arguments({name: str(value) for name, value in url.query.items()})
        url = url.difference_update_query(TLS_OPTIONS)
        if url.password:  # PyMySQL would send it as Latin-1
            arguments["password"] = url.password.encode(errors="surrogateescape")
    try:
        engine = sa.create_engine(url, connect_args=arguments, **pooling)
        if not is_sqlite(url) and url.query.keys() != {"charset"}:
            _, given = engine.dialect.create_connect_args(url)
            pymysql.Connection(**{**given, **arguments, "defer_connect": True})
    except (TypeError, ValueError, NotImplementedError) as error:
        raise bad_url(f"has an option that cannot be used: {error}") from None
    if not is_sqlite(url):
        use_own_sockets(engine)
    return engine


def statement_limit(connection: Any, milliseconds: int) -> str:
    """The SET SESSION clause that limits a statement's time. 0 is no limit."""
    if "MariaDB" in connection.get_server_info():
        return f"max_statement_time = {milliseconds / 1000}"
    return f"max_execution_time = {milliseconds}"


def reading_engine(url: sa.URL, pool_size: int, timeout_ms: int) -> sa.Engine:
    """A fixed pool of autocommit connections, so that a lookup is one round trip."""
    # The server ends a slow query itself. The socket's limit is for a server that has hung.
    patience = timeout_ms / 1000 + 0.25
    waits = ["timeout"] if is_sqlite(url) else ["connect_timeout", "read_timeout", "write_timeout"]
    engine = new_engine(
        url,
        dict.fromkeys(waits, patience),
        pool_size=pool_size,
        max_overflow=0,
        pool_timeout=patience,
        pool_reset_on_return=None,
        isolation_level="AUTOCOMMIT",
    )
    if is_sqlite(url):
        _prepare_sqlite(engine, Path(url.database or ""))
    else:
        _prepare_mysql(engine, timeout_ms)
    return engine


def _prepare_sqlite(engine: sa.Engine, path: Path) -> None:
    @sa.event.listens_for(engine, "do_connect")
    def create_no_file(*_: Any) -> None:
        if not path.exists():
            raise Unmigrated

    @sa.event.listens_for(engine, "connect")
    def write_nothing(connection: sqlite3.Connection, _: Any) -> None:
        connection.execute("PRAGMA query_only = ON")

    allow_read_only_folder(engine, path.resolve())


def _prepare_mysql(engine: sa.Engine, timeout_ms: int) -> None:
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
