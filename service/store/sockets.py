"""MySQL sockets that pause a fiber in place of blocking, and that survive a NAT.

A NAT drops an idle connection without telling either end. PyMySQL has no settings for any of this,
so it is handed a socket that was opened here.
"""

import asyncio
import socket
import ssl
import threading
from contextlib import suppress
from typing import Any

import pymysql
import sqlalchemy as sa
from pymysql.constants import CR

from service.store.fibers import current_host, refuse_in_fiber, wait
from service.store.urls import is_sqlite

_KEEPALIVE_SECONDS = 30  # the system's first probe would come after two hours


class _Pausing(socket.socket):
    def recv_into(self, *arguments: Any) -> int:
        if not current_host():
            return super().recv_into(*arguments)
        limit = self.gettimeout()  # the lookup has a time limit of its own
        self.settimeout(0)
        try:
            while True:
                try:
                    return super().recv_into(*arguments)
                except (BlockingIOError, ssl.SSLWantReadError):
                    _wait_until_readable(self.fileno())
        finally:
            self.settimeout(limit)


class _PausingTls(_Pausing, ssl.SSLSocket):
    pass


def _wait_until_readable(descriptor: int) -> None:
    loop = asyncio.get_running_loop()
    readable = loop.create_future()

    def wake() -> None:
        if not readable.done():
            readable.set_result(None)

    loop.add_reader(descriptor, wake)
    try:
        wait(readable)
    finally:
        loop.remove_reader(descriptor)


def has_own_sockets(url: sa.URL) -> bool:
    return not (is_sqlite(url) or {"unix_socket", "read_default_file"} & url.query.keys())


def use_own_sockets(engine: sa.Engine) -> None:
    """Each TCP connection sends keepalive probes, and its record has its `descriptor`."""

    @sa.event.listens_for(engine, "do_connect")
    def connect(_: Any, record: Any, __: Any, arguments: dict[str, Any]) -> Any:
        refuse_in_fiber()
        connection: Any = pymysql.Connection(**{**arguments, "defer_connect": True})
        if connection.unix_socket:
            return None
        host, source = connection.host, connection.bind_address and (connection.bind_address, 0)
        try:
            plain = socket.create_connection(
                (host, connection.port), connection.connect_timeout, source
            )
        except OSError as error:
            reason = f"Can't connect to MySQL server on {host!r} ({error})"
            raise pymysql.OperationalError(CR.CR_CONN_HOST_ERROR, reason) from error
        own = _Pausing(fileno=plain.detach())
        if connection.ssl:
            connection.ctx.sslsocket_class = _PausingTls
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
