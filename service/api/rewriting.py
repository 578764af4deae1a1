"""Requests that stand for others: a HEAD for a GET, and a path under the root path for its own."""

from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send


class HeadAsGet:
    """The server keeps its own note of the method, and leaves the body out."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "HEAD":
            await self._app(scope, receive, send)
            return
        as_get = {**scope, "method": "GET"}
        await self._app(as_get, receive, send)
        scope.update(as_get, method="HEAD")  # the route and any problem, for the log


class UnderRootPath:
    """A proxy may pass the root path on or strip it, and a health check may skip the proxy."""

    def __init__(self, app: ASGIApp, root: str) -> None:
        self._app, self._root = app, root

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path, app = scope.get("path", ""), self._app
        if path == self._root:  # the page's links are relative, so they need the last slash
            query = scope["query_string"].decode("latin-1")
            app = RedirectResponse(f"{path}/?{query}".removesuffix("?"))
        elif path.startswith(f"{self._root}/"):
            scope["path"] = path.removeprefix(self._root)
        await app(scope, receive, send)
