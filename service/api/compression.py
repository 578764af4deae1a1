"""Large replies are gzipped. A small one skips the middleware, which would only slow it."""

from collections.abc import Mapping

from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from service.puzzles.questions import QUESTIONS

_API_PREFIXES = tuple({f"{question.prefix}/" for question in QUESTIONS})
_JSON = "application/json"
_LEAST_BYTES = 1_400  # anything smaller fits one packet


def json_response(body: bytes, headers: Mapping[str, str]) -> Response:
    return (Response if len(body) < _LEAST_BYTES else _Compressed)(body, 200, headers, _JSON)


class CompressPages:
    """For everything outside the API, whose routes use `json_response`."""

    def __init__(self, app: ASGIApp) -> None:
        self._app, self._compressing = app, _gzipped(app)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        in_api = scope.get("path", "").startswith(_API_PREFIXES)
        await (self._app if in_api else self._compressing)(scope, receive, send)


class _Compressed(Response):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await _gzipped(super().__call__)(scope, receive, send)


def _gzipped(app: ASGIApp) -> ASGIApp:
    return GZipMiddleware(app, minimum_size=_LEAST_BYTES, compresslevel=3)
