"""Engines: how a URL becomes connections."""

from typing import Any

import pymysql
import sqlalchemy as sa

from service.store.sockets import use_own_sockets
from service.store.tls import TLS_OPTIONS, tls_arguments
from service.store.urls import bad_url, is_sqlite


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
