"""Large replies are gzipped. A small one skips the middleware, which would only slow it."""

import re
from collections.abc import Mapping

from starlette.datastructures import MutableHeaders
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from service.api.headers import header
from service.questions.table import QUESTIONS

_API_PREFIXES = tuple({f"{question.prefix}/" for question in QUESTIONS})
_JSON = "application/json"
_LEAST_BYTES = 1_400  # anything smaller fits one packet
_VARY = {"Vary": "Accept-Encoding"}
_GZIP_REFUSED = re.compile(rb"gzip\s*;\s*q=0(\.0*)?\s*(,|$)", re.IGNORECASE)


def json_response(body: bytes, headers: Mapping[str, str]) -> Response:
    if len(body) < _LEAST_BYTES:
        return Response(body, 200, {**headers, **_VARY}, _JSON)
    return _Compressed(body, 200, {**headers, **_VARY}, _JSON)


def not_modified(headers: Mapping[str, str]) -> Response:
    return Response(None, 304, {**headers, **_VARY})


class CompressPages:
    """Compresses pages and static files. The API's routes use `json_response` instead."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"].startswith(_API_PREFIXES):
            await self._app(scope, receive, send)
        else:
            await _compress(self._app, scope, receive, send)


class _Compressed(Response):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if header(scope, b"accept-encoding"):
            await _compress(super().__call__, scope, receive, send)
        else:
            await super().__call__(scope, receive, send)


async def _compress(app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
    """The middleware takes any mention of gzip for consent, and adds no `Vary` to a 304."""

    async def varied(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update(_VARY)
        await send(message)

    if not _GZIP_REFUSED.search(header(scope, b"accept-encoding")):
        app = GZipMiddleware(app, minimum_size=_LEAST_BYTES, compresslevel=3)
    await app(scope, receive, varied)
