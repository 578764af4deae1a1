"""The limit on a request's body, whatever its method."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from service.api.problems import problem_response
from service.errors import Abandoned, TooLarge
from service.words.limits import MAX_BODY_BYTES, MAX_PUZZLE_FILE_BYTES

_BODY_HEADERS = {b"content-length", b"transfer-encoding"}


class BodyLimit:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not any(name in _BODY_HEADERS for name, _ in scope.get("headers", ())):
            await self._app(scope, receive, send)
            return
        is_file = scope["path"].endswith("/v1/puzzles/read")
        body, more, most = b"", True, MAX_PUZZLE_FILE_BYTES if is_file else MAX_BODY_BYTES
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                await problem_response(Abandoned())(scope, receive, send)
                return
            body, more = body + message.get("body", b""), message.get("more_body", False)
            if len(body) > most:
                problem = TooLarge(f"The body is over the limit of {most >> 10} KiB.")
                await problem_response(problem)(scope, receive, send)
                return
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        await self._app(scope, replay, send)
