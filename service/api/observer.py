"""What every request gets: an id, a log line, metrics, and a problem if it meets a bug."""

import logging
import os
import re
import time

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from service.api.headers import header
from service.api.logs import log, log_fields
from service.api.metrics import Metrics
from service.api.problems import problem_response
from service.errors import Problem, Unavailable

_REQUEST_ID = re.compile(rb"[A-Za-z0-9._-]{1,64}")
_METHODS = {"GET", "HEAD", "POST", "OPTIONS"}


class Observer:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app, self._metrics = app, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started, status = time.perf_counter(), 0
        given = header(scope, b"x-request-id")
        request_id = (
            given if given and _REQUEST_ID.fullmatch(given) else os.urandom(8).hex().encode()
        )

        async def stamp(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                stamps = [(b"x-request-id", request_id), (b"x-content-type-options", b"nosniff")]
                message["headers"] = [*message["headers"], *stamps]
            await send(message)

        try:
            await self._app(scope, receive, stamp)
        except Exception:  # noqa: BLE001 - logged, and answered as a problem
            log.exception("request failed", extra={"fields": {"request_id": request_id.decode()}})
            if not status:
                problem = Problem(
                    f"This is a bug. The log has it as request {request_id.decode()}."
                )
                await problem_response(problem)(scope, receive, stamp)
        self._record(scope, request_id.decode(), status, time.perf_counter() - started)

    def _record(self, scope: Scope, request_id: str, status: int, seconds: float) -> None:
        # Labels come from a fixed set, so that no client can grow the metrics.
        route = getattr(scope.get("route"), "path_format", "other")
        method = scope["method"] if scope["method"] in _METHODS else "other"
        self._metrics.count_reply(method, route, status, seconds)
        fields = {
            "request_id": request_id,
            "method": method,
            "path": scope["path"][:200],
            "status": status,
            "ms": round(seconds * 1000, 2),
        }
        level = logging.INFO
        if isinstance(problem := scope.get("problem"), Unavailable):
            level, fields["cause"] = logging.WARNING, problem.for_operator()
        log_fields(level, "request", fields)
