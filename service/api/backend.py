"""What the routes share: the dictionaries, and the choice of where each request is answered.

A search goes to a worker process. A lookup is tried where it costs least: at once if its dictionary
is in memory, and otherwise on a lookup thread. If it turns out to be costly, it starts again in the
scan pool, so that it can delay only other costly lookups.
"""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeVar

from fastapi import Request, Response
from pydantic_core import to_json

from service.api.compression import json_response, not_modified
from service.api.lookup_pool import LookupPool
from service.api.metrics import Metrics
from service.api.rendering import Job, Rendered, render, render_from
from service.api.scan_pool import ScanPool
from service.api.search_pool import SearchPool
from service.api.waiting import Gone
from service.api.watcher import Watcher
from service.puzzles.library import Library
from service.puzzles.questions import QUESTIONS, is_search
from service.puzzles.requests import BaseRequest
from service.search.budget import Budget, Costly
from service.settings import Settings
from service.store.database import WouldBlock

T = TypeVar("T")

# The letters that a cheap lookup may read on the shelves: about 5 ms of work.
_ALLOWANCE = 5_000_000


class Backend:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.metrics = Metrics()
        self.library = Library(settings)
        self.lookups = LookupPool(settings, self.metrics)
        self._scans = ScanPool(settings, self.metrics)
        self._searches = SearchPool(settings, self.metrics)
        self._watcher = Watcher(self.library)
        self._cache_control = f"public, max-age={settings.cache_max_age_s}, must-revalidate"

    def start(self) -> None:
        """Call it on the event loop."""
        for question in QUESTIONS:
            _ = question.module  # imported now, and not during the first request
        self.library.database.keep_off_this_thread()
        if self.settings.lookups == "memory":
            self._watcher.start()

    async def reply(self, http: Request, request: BaseRequest) -> Response:
        cacheable = http.method == "GET"
        job = Job(request, http.headers.get("if-none-match", "") if cacheable else "")
        body, etag = await (self._search if is_search(request) else self._look_up)(http, job)
        headers = {"Cache-Control": "no-store"}
        if etag and cacheable:
            headers = {"Cache-Control": self._cache_control, "ETag": etag}
        return json_response(body, headers) if body else not_modified(headers)

    async def report(self, read: Callable[[Library], object]) -> Response:
        """A reply about the service's own state, which is never cached."""
        return uncached(await self.lookups.run(lambda: read(self.library)))

    async def convert(self, http: Request, work: Callable[[], T]) -> T:
        """Work on a client's file, which may be costly, and needs no dictionary."""
        deadline = time.monotonic() + self.settings.query_timeout_ms / 1000
        with _watching(http) as gone:
            return await self._scans.run(work, deadline, gone)

    async def close(self) -> None:
        await self._searches.close()
        self._watcher.stop()
        self._scans.close()
        self.lookups.close()
        self.library.close()

    async def _search(self, http: Request, job: Job) -> Rendered:
        seconds = job.request.seconds(self.settings.max_timeout_ms)
        await self.lookups.run(self.library.catalog.live)  # a hung database ties up no worker
        with _watching(http) as gone:
            return await self._searches.run(job, seconds, gone)

    async def _look_up(self, http: Request, job: Job) -> Rendered:
        deadline = time.monotonic() + self.settings.query_timeout_ms / 1000
        try:
            if book := self.library.resident(job.request.dictionary):
                with suppress(WouldBlock):  # definitions are in the database
                    return render_from(book, job, _cheap)
            return await self.lookups.run(lambda: render(self.library, job, _cheap))
        except Costly:
            with _watching(http) as gone:

                def budget() -> Budget:
                    return Budget(deadline - time.monotonic(), gone.done)

                return await self._scans.run(
                    partial(render, self.library, job, budget), deadline, gone
                )


def backend_of(http: Request) -> Backend:
    backend: Backend = http.app.state.backend
    return backend


def uncached(reply: object) -> Response:
    return json_response(to_json(reply), {"Cache-Control": "no-store"})


def _cheap() -> Budget:
    return Budget(allowance=_ALLOWANCE)


@contextmanager
def _watching(http: Request) -> Iterator[Gone]:
    async def disconnection() -> None:
        while (await http.receive())["type"] != "http.disconnect":
            continue

    gone = asyncio.create_task(disconnection())
    try:
        yield gone
    finally:
        gone.cancel()
