"""Takes a question's GET straight to its endpoint.

FastAPI's middleware, its routing and its search for dependencies take as long as a lookup does, and
these endpoints need none of them. Any other request goes the usual way.
"""

from collections.abc import Callable, Iterable

from fastapi import Request
from fastapi.routing import APIRoute
from starlette.routing import BaseRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from service.api.headers import has_body
from service.api.problems import answer_problem
from service.errors import Problem


class Shortcut:
    def __init__(
        self, usual: ASGIApp, routes: Iterable[BaseRoute], wrap: Callable[[ASGIApp], ASGIApp]
    ) -> None:
        """Each route's endpoint takes only the request. `wrap` adds its middleware."""
        self._usual, self._short = usual, wrap(_endpoint)
        self._routes = {
            route.path: route
            for route in routes
            if isinstance(route, APIRoute) and route.methods == {"GET"} and "{" not in route.path
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        route = self._routes.get(scope["path"]) if scope.get("method") == "GET" else None
        if route and not has_body(scope):
            scope["route"] = route
            await self._short(scope, receive, send)
        else:
            await self._usual(scope, receive, send)


async def _endpoint(scope: Scope, receive: Receive, send: Send) -> None:
    http = Request(scope, receive)
    try:
        response = await scope["route"].endpoint(http)
    except Problem as problem:
        response = await answer_problem(http, problem)
    await response(scope, receive, send)
