"""Database URLs, the engine that reads, and database errors as one line with no password."""

import sqlite3
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError

from service.errors import BadSetting, Unmigrated

_EXAMPLES = "Write mysql://USER:PASSWORD@HOST:3306/SCHEMA or sqlite:///PATH."


def parse_url(text: str) -> sa.URL:
    try:
        url = sa.make_url(text)
    except (ArgumentError, ValueError):
        raise BadSetting(f"ANAGRID_DATABASE_URL is not a database URL. {_EXAMPLES}") from None
    if "@" in (url.host or "") + (url.database or "") and url.get_backend_name() != "sqlite":
        raise BadSetting("ANAGRID_DATABASE_URL has a second @. In a password, write it as %40.")
    if url.drivername in ("mysql", "mysql+pymysql", "mariadb", "mariadb+pymysql"):
        if not url.database:
            raise BadSetting(f"ANAGRID_DATABASE_URL names no schema. {_EXAMPLES}")
        return url.set(drivername="mysql+pymysql").update_query_dict({"charset": "utf8mb4"})
    if url.drivername not in ("sqlite", "sqlite+pysqlite"):
        raise BadSetting(f"ANAGRID_DATABASE_URL cannot use {url.drivername}. {_EXAMPLES}")
    if url.database in (None, "", ":memory:"):
        raise BadSetting(f"ANAGRID_DATABASE_URL names no SQLite file. {_EXAMPLES}")
    return url


def is_sqlite(url: sa.URL) -> bool:
    return url.get_backend_name() == "sqlite"


def explain(url: sa.URL, error: BaseException) -> str:
    """One line, for an operator, on why the database could not be used."""
    cause = getattr(error, "orig", None) or error
    reason = " ".join(str(cause.args[-1] if cause.args else cause).split())
    shown = url.set(query={}).render_as_string(hide_password=True)
    return f"Cannot use the database at {shown}: {reason or 'the connection was lost'}"


def reading_engine(url: sa.URL, pool_size: int, timeout_ms: int) -> sa.Engine:
    """A fixed pool of autocommit connections, so that a lookup is one round trip."""
    # The server ends a slow query itself. The socket's limit is for a server that has hung.
    patience = timeout_ms / 1000 + 0.25
    waits = ["timeout"] if is_sqlite(url) else ["connect_timeout", "read_timeout", "write_timeout"]
    engine = sa.create_engine(
        url,
        pool_size=pool_size,
        max_overflow=0,
        pool_timeout=patience,
        pool_reset_on_return=None,
        isolation_level="AUTOCOMMIT",
        connect_args=dict.fromkeys(waits, patience),
    )

    @sa.event.listens_for(engine, "do_connect")
    def create_no_file(*_: Any) -> None:
        if is_sqlite(url) and not Path(url.database or "").exists():
            raise Unmigrated

    @sa.event.listens_for(engine, "connect")
    def prepare(connection: Any, _: Any) -> None:
        if isinstance(connection, sqlite3.Connection):
            connection.execute("PRAGMA query_only = ON")
            return
        limit = f"max_execution_time = {timeout_ms}"
        if "MariaDB" in connection.get_server_info():
            limit = f"max_statement_time = {timeout_ms / 1000}"
        connection.cursor().execute(f"SET SESSION {limit}, collation_connection = utf8mb4_bin")

    return engine
