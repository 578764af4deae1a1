"""The app factory."""

import asyncio
import gc
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from fastapi import FastAPI
from fastapi.telemetry import TelemetryConfig
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp

from service import __version__
from service.api import file_routes, operations, pages, problems, routes
from service.api.backend import Backend
from service.api.compression import CompressPages
from service.api.logs import log
from service.api.middleware import BodyLimit, HeadAsGet, UnderRootPath
from service.api.observer import Observer
from service.api.shortcut import Shortcut
from service.errors import Problem
from service.settings import Settings


def create_app(settings: Settings | None = None) -> "Application":
    """It connects to nothing yet, so it can start before its database does."""
    backend = Backend(settings or Settings.from_environment())
    root = backend.settings.root_path

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        backend.start()
        gc.freeze()  # what was imported is never garbage, so collections need not walk it
        check = asyncio.create_task(_warn_if_not_ready(backend))
        yield
        check.cancel()
        await backend.close()

    app = Application(
        title="Anagrid",
        version=__version__,
        description="Solves and makes word puzzles: anagrams, crosswords, Jumbles and word games.",
        routes=[*routes.router.routes, *file_routes.router.routes, *operations.router.routes],
        servers=[{"url": root}] if root else None,
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        telemetry=_telemetry(),
    )
    app.backend = backend
    pages.install(app)
    problems.install(app)

    # The last one added is the outermost.
    app.add_middleware(BodyLimit)
    app.add_middleware(CompressPages)
    app.add_middleware(HeadAsGet)
    if root:
        app.add_middleware(UnderRootPath, root=root)
    app.add_middleware(_outermost, backend)
    return app


class Application(FastAPI):
    backend: Backend

    def build_middleware_stack(self) -> ASGIApp:
        usual = super().build_middleware_stack()
        if _is_traced():
            return usual
        return Shortcut(usual, routes.router.routes, partial(_outermost, backend=self.backend))


def _outermost(app: ASGIApp, backend: Backend) -> ASGIApp:
    """The middleware that every request passes through."""
    if origins := backend.settings.cors_origins.replace(",", " ").split():
        app = CORSMiddleware(
            app,
            allow_origins=[origin.rstrip("/") for origin in origins],
            allow_methods=["GET", "HEAD", "POST"],
            allow_headers=["If-None-Match", "X-Request-ID"],
            expose_headers=["Anagrid-Losses", "ETag", "Retry-After", "X-Request-ID"],
        )
    return Observer(app, backend.metrics)


def _telemetry() -> TelemetryConfig:
    """FastAPI would look for OpenTelemetry on every request, even where nothing has set it up."""
    return {} if _is_traced() else {"tracing": False, "metrics": False, "logs": False}


def _is_traced() -> bool:
    return any(name.startswith("OTEL_") for name in os.environ)


async def _warn_if_not_ready(backend: Backend) -> None:
    try:
        await backend.report(operations.check_ready)
    except Problem as problem:
        log.warning("not ready", extra={"fields": {"cause": problem.for_operator()}})
