"""Uvicorn's HTTP/1.1 protocol, with four things that it has no setting for.

A request must arrive whole by a deadline, an offer to upgrade loses no body, a request that
cannot be parsed gets a problem, and a reply's head and body leave in one packet. Uvicorn does not
promise that this class's methods will stay, so pyproject.toml bounds its version, and
tests/service/api/test_http.py checks each of the four.
"""

import asyncio
from typing import Any, cast

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from service.api.problems import problem_response
from service.errors import Malformed

_ARRIVAL_SECONDS_AT_SHUTDOWN = 1


class _Corked:
    """A transport that keeps a reply's head until its body comes, or the loop's turn ends."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport, self._head = transport, b""
        self._soon, self.is_closing = asyncio.get_running_loop().call_soon, transport.is_closing

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        if not self._head and data.startswith(b"HTTP/1.1 200 "):
            self._head = data
            self._soon(self._flush)
        else:
            self._transport.writelines((self._head, data) if self._head else (data,))
            self._head = b""

    def close(self) -> None:
        self._flush()
        self._transport.close()

    def _flush(self) -> None:
        if self._head and not self.is_closing():
            self.write(b"")


class Protocol(HttpToolsProtocol):
    _overdue: asyncio.TimerHandle | None = None
    _is_midway = False
    """Whether part of a request has come, and not all of it."""

    def __init__(self, seconds: float, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._seconds = seconds

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(cast(asyncio.Transport, _Corked(transport)))
        self._expect_within(self._seconds)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_expecting()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        super().data_received(b"")  # stops the timer that closes an idle connection
        try:
            while data:
                data = self._parse(data)
        except httptools.HttpParserError:
            self._refuse()
            return
        if not self._overdue and (self._is_midway or not self._is_answering()):
            self._expect_within(self._seconds)

    def on_message_begin(self) -> None:
        self._is_midway = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        if not self.parser.should_upgrade():
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            self._is_midway = False
            self._stop_expecting()
            super().on_message_complete()

    def shutdown(self) -> None:
        super().shutdown()
        if self._is_midway:
            self._expect_within(_ARRIVAL_SECONDS_AT_SHUTDOWN)

    def _parse(self, data: bytes) -> bytes:
        """Gives what is still to be parsed.

        The parser skips the body of a request that offers an upgrade, such as to HTTP/2. So that
        request is parsed again without the offer.
        """
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            method, version = self.parser.get_method(), self.parser.get_http_version().encode()
            if method == b"CONNECT":
                raise httptools.HttpParserError from None
            self.parser = httptools.HttpRequestParser(self)
            headers = _lines([header for header in self.headers if header[0] != b"upgrade"])
            head = b"%s %s HTTP/%s\r\n%s\r\n" % (method, self.url, version, headers)
            return head + data[upgrade.args[0] :]
        return b""

    def _refuse(self) -> None:
        """What cannot be parsed never reaches the app, so its problem is written here."""
        self.logger.warning("Invalid HTTP request received.")
        problem = Malformed(
            "Keep the URL under 64 KiB, and percent-encode its spaces and accents.", "url"
        )
        response = problem_response(problem, {"Connection": "close"})
        headers = _lines(response.raw_headers)
        self.transport.write(b"HTTP/1.1 400 Bad Request\r\n%s\r\n%s" % (headers, response.body))
        self.transport.close()

    def _is_answering(self) -> bool:
        return bool(self.cycle) and not (self.cycle.more_body or self.cycle.response_complete)

    def _expect_within(self, seconds: float) -> None:
        self._stop_expecting()
        self._overdue = self.loop.call_later(seconds, self._give_up)

    def _stop_expecting(self) -> None:
        if self._overdue:
            self._overdue.cancel()
            self._overdue = None

    def _give_up(self) -> None:
        if self._is_answering():  # an earlier request of a pipeline
            self.cycle.keep_alive = False
        else:
            self.transport.close()


def _lines(headers: list[tuple[bytes, bytes]]) -> bytes:
    return b"".join(b"%s: %s\r\n" % header for header in headers)
