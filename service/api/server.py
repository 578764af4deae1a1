"""Runs the app under uvicorn."""

import asyncio
import os
import socket
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, cast

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from service.api.logs import logging_config
from service.api.problems import problem_response
from service.errors import BadSetting, Malformed
from service.settings import Settings

_SHUTDOWN_GRACE_SECONDS = 5


class _Coalescing:
    """A transport that sends a reply's head with its body: one system call, and one packet."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._unsent: list[bytes] = []
        self._call_soon = asyncio.get_running_loop().call_soon

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        if not self._unsent:
            self._call_soon(self._flush)
        self._unsent.append(data)

    def close(self) -> None:
        self._flush()
        self._transport.close()

    def _flush(self) -> None:
        if self._unsent and not self._transport.is_closing():
            self._transport.writelines(self._unsent)
        self._unsent = []


class _Protocol(HttpToolsProtocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(cast(asyncio.Transport, _Coalescing(transport)))

    def send_400_response(self, msg: str) -> None:
        """Uvicorn answers what it cannot parse before the app sees it, and in plain text."""
        problem = Malformed("Keep the URL under 64 KiB, and percent-encode its spaces and accents.")
        response = problem_response(problem, {"Connection": "close"})
        headers = b"".join(b"%s: %s\r\n" % header for header in response.raw_headers)
        self.transport.write(b"HTTP/1.1 400 Bad Request\r\n%s\r\n%s" % (headers, response.body))
        self.transport.close()


def serve(
    settings: Settings, host: str, port: int, workers: int, announce: Callable[[str], None]
) -> None:
    """Calls `announce` with the address once it is listening. Port 0 takes any free one."""
    port = _free_port(host, port)
    threading.Thread(target=_announce_when_up, args=(host, port, announce), daemon=True).start()
    with ExitStack() as stack:
        # The metrics client reads this when it is imported, which each worker has yet to do.
        if workers > 1 and "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="anagrid-metrics-"))
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        uvicorn.run(
            "service.api.app:create_app",
            factory=True,
            host=host,
            port=port,
            workers=workers,
            http=_Protocol,
            ws="none",
            proxy_headers=False,
            server_header=False,
            access_log=False,
            log_config=logging_config(settings.log_level),
            timeout_graceful_shutdown=settings.max_timeout_ms // 1000 + _SHUTDOWN_GRACE_SECONDS,
        )


def _free_port(host: str, port: int) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as probe:
            return int(probe.getsockname()[1])
    except (OSError, OverflowError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise BadSetting(
            f"Cannot listen on {host}:{port}: {reason}. Try another --port or --host."
        ) from None


def _announce_when_up(host: str, port: int, announce: Callable[[str], None]) -> None:
    while True:
        try:
            socket.create_connection((host, port), timeout=1).close()
        except OSError:
            time.sleep(0.02)
        else:
            announce(f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")
            return
