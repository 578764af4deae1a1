"""MySQL connections that survive a NAT, which drops an idle connection without telling either end.

PyMySQL has no settings for this, so it is handed a socket that was opened here.
"""

import socket
import threading
from contextlib import suppress
from typing import Any

import pymysql
import sqlalchemy as sa
from pymysql.constants import CR

_KEEPALIVE_SECONDS = 30  # the system's first probe would come after two hours


def use_own_sockets(engine: sa.Engine) -> None:
    """Each TCP connection sends keepalive probes, and its record has its `descriptor`."""

    @sa.event.listens_for(engine, "do_connect")
    def connect(_: Any, record: Any, __: Any, arguments: dict[str, Any]) -> Any:
        connection: Any = pymysql.Connection(**{**arguments, "defer_connect": True})
        if connection.unix_socket:
            return None
        host, source = connection.host, connection.bind_address and (connection.bind_address, 0)
        try:
            own = socket.create_connection(
                (host, connection.port), connection.connect_timeout, source
            )
        except OSError as error:
            reason = f"Can't connect to MySQL server on {host!r} ({error})"
            raise pymysql.OperationalError(CR.CR_CONN_HOST_ERROR, reason) from error
        own.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        own.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        if hasattr(socket, "TCP_KEEPIDLE"):
            own.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, _KEEPALIVE_SECONDS)
        record.info["descriptor"] = own.fileno()
        connection.connect(own)
        return connection


def ping(connection: Any, descriptor: int, seconds: float) -> None:
    """Raises PyMySQL's error if no answer comes in time, which is sooner than a query's limit."""
    with socket.fromfd(descriptor, socket.AF_INET, socket.SOCK_STREAM) as twin:

        def give_up() -> None:
            with suppress(OSError):
                twin.shutdown(socket.SHUT_RDWR)

        timer = threading.Timer(seconds, give_up)
        timer.start()
        try:
            connection.ping()
        finally:
            timer.cancel()
            timer.join()
