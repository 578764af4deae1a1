"""What the routes share: the dictionaries, and the choice of where each request is answered.

A search goes to a worker process. A lookup is tried where it costs least, which is on the event
loop. If it turns out to be costly, it starts again in the scan pool, so that it can delay only
other costly lookups.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeVar

from fastapi import Request, Response
from pydantic_core import to_json

from service.api.attachments import attachment
from service.api.compression import json_response, not_modified
from service.api.headers import header
from service.api.jobs import Job, Rendered, render
from service.api.metrics import Metrics
from service.api.search_pool import SearchPool
from service.api.thread_pool import ThreadPool
from service.api.watcher import Watcher
from service.api.work_queue import Gone
from service.errors import Unavailable
from service.questions.budget import Budget, Costly
from service.questions.parameters import BaseRequest
from service.questions.table import QUESTIONS, is_search
from service.settings import Settings
from service.snapshot.library import Library
from service.store.fibers import WouldBlock
from service.store.indexes import code_digest
from service.words.terms import stemmer

T = TypeVar("T")

# The letters that a cheap lookup may read on the shelves: about 5 ms of work.
_ALLOWANCE = 5_000_000
# The share of its time limit that a scan may wait. One that started later would seldom finish.
_LONGEST_WAIT = 0.5


class Backend:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.metrics = Metrics()
        self.library = Library(settings)
        self.metrics.pool_size.set(settings.pool_size)
        # There is a thread for each connection, so no thread ever waits for one.
        queue, metrics = settings.lookup_queue, self.metrics
        self._lookups = ThreadPool("lookups", settings.pool_size, queue, metrics.lookups)
        self._scans = ThreadPool("costly lookups", settings.scan_threads, queue, metrics.scans)
        self._searches = SearchPool(settings, self.metrics)
        self._watcher = Watcher(self.library)
        self._cache_control = f"public, max-age={settings.cache_max_age_s}, must-revalidate"

    def prepare(self) -> None:
        """Saves the first requests time. Call it before the process has a second thread."""
        for question in QUESTIONS:
            _ = question.code
        code_digest()
        stemmer("en")
        self._searches.fork_if_safe()

    def start(self) -> None:
        """Call it on the event loop."""
        if self.settings.lookups == "memory":
            self._watcher.start()

    async def reply(self, http: Request, request: BaseRequest) -> Response:
        cacheable = http.method == "GET"
        job = Job(
            request, header(http.scope, b"if-none-match").decode("latin-1") if cacheable else ""
        )
        body, etag, file = await (self._search if is_search(request) else self._look_up)(http, job)
        if body and file:
            return attachment(body, *file)
        headers = {"Cache-Control": "no-store"}
        if etag and cacheable:
            headers = {"Cache-Control": self._cache_control, "ETag": etag}
        return json_response(body, headers) if body else not_modified(headers)

    async def query(self, work: Callable[[], T]) -> T:
        """Work that needs a database connection."""
        return await self._in_time(self._lookups.run(work))

    async def _in_time(self, lookup: Awaitable[T]) -> T:
        limit = self.settings.query_timeout_ms
        try:
            async with asyncio.timeout(limit / 1000):
                return await lookup
        except TimeoutError:
            late = f"The database gave no answer within {limit} ms. Try again shortly."
            raise Unavailable(late) from None

    async def report(self, read: Callable[[Library], object]) -> Response:
        """A reply about the service's own state, which is never cached."""
        return uncached(await self.query(lambda: read(self.library)))

    async def convert(self, http: Request, work: Callable[[], T]) -> T:
        """Work on a client's file, which may be costly, and needs no dictionary."""
        patience = self.settings.query_timeout_ms / 1000 * _LONGEST_WAIT
        with _watching(http) as gone:
            return await self._scans.run(work, patience, gone)

    async def close(self) -> None:
        await self._searches.close()
        self._watcher.stop()
        self._scans.close()
        self._lookups.close()
        self.library.close()

    async def _search(self, http: Request, job: Job) -> Rendered:
        seconds = job.request.seconds(self.settings.max_timeout_ms)
        await self.query(self.library.catalog.live)  # a hung database ties up no worker
        with _watching(http) as gone:
            return await self._searches.run(job, seconds, gone)

    async def _look_up(self, http: Request, job: Job) -> Rendered:
        deadline = time.monotonic() + self.settings.query_timeout_ms / 1000
        cheaply = partial(render, self.library, job, _cheap)
        try:
            # A batch's own work would hold up the loop, unless its dictionary is in memory.
            if http.method == "GET" or self.library.resident(job.request.dictionary):
                with suppress(WouldBlock):  # it needs a pack that has not been read yet
                    return await self._in_time(self._lookups.run_in_fiber(cheaply))
            return await self.query(cheaply)
        except Costly:
            with _watching(http) as gone:

                def budget() -> Budget:
                    return Budget(deadline - time.monotonic(), gone.done)

                work = partial(render, self.library, job, budget)
                return await self._scans.run(work, budget().seconds * _LONGEST_WAIT, gone)


def backend_of(http: Request) -> Backend:
    backend: Backend = http.app.backend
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
