"""The search workers, behind a bounded queue. They start with the first search."""

import asyncio
import os
import pickle
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from service.api.metrics import Metrics
from service.api.rendering import Job, Rendered
from service.api.search_worker import HEADER, frame
from service.errors import Overloaded
from service.settings import Settings

_START_SECONDS = 30
# A worker that is this late, after its budget and the database's time limit, is stuck.
_STUCK_SECONDS = 10
# A search that would get less than this share of its budget is shed instead.
_LEAST_SHARE = 0.25


class _Worker:
    """A place for one process, which is started again whenever it has died."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._process: asyncio.subprocess.Process | None = None

    @property
    def alive(self) -> bool:
        return self._process is not None and self._process.returncode is None

    async def start(self) -> None:
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "service.api.search_worker"),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        )
        await self.exchange(self._settings, _START_SECONDS)

    async def exchange(self, message: object, patience: float) -> Any:
        assert self._process
        assert self._process.stdout
        try:
            self.send(message)
            async with asyncio.timeout(patience):
                header = await self._process.stdout.readexactly(HEADER.size)
                data = await self._process.stdout.readexactly(*HEADER.unpack(header))
        except (EOFError, TimeoutError, asyncio.CancelledError) as error:
            await self.stop()  # its next frame would answer the wrong request
            if isinstance(error, asyncio.CancelledError):
                raise
            raise Overloaded("A search worker stopped unexpectedly. Try again.") from error
        return pickle.loads(data)  # noqa: S301 - from a child of this process

    def send(self, message: object) -> None:
        if self._process and self._process.stdin and not self._process.stdin.is_closing():
            self._process.stdin.write(frame(message))

    async def stop(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()


class SearchPool:
    def __init__(self, settings: Settings, metrics: Metrics) -> None:
        self._workers = [_Worker(settings) for _ in range(settings.search_workers)]
        # Last in, first out: under a light load one worker does it all, with warm caches.
        self._idle: asyncio.LifoQueue[_Worker] = asyncio.LifoQueue()
        self._capacity = settings.search_workers + settings.search_queue
        self._patience = settings.query_timeout_ms / 1000 + _STUCK_SECONDS
        self._metrics = metrics
        self._admitted = 0
        self._started: asyncio.Task[None] | None = None

    async def run(
        self, job: Job, seconds: float, client_gone: Callable[[], Awaitable[object]]
    ) -> Rendered:
        """Time in the queue comes out of the search's budget. Starting a worker does not."""
        try:
            return await self._admit(job, seconds, client_gone)
        except Overloaded:
            self._metrics.searches.labels("shed").inc()
            raise

    async def close(self) -> None:
        if self._started:
            await self._started
        await asyncio.gather(*(worker.stop() for worker in self._workers))

    async def _admit(
        self, job: Job, seconds: float, client_gone: Callable[[], Awaitable[object]]
    ) -> Rendered:
        if self._admitted >= self._capacity:
            raise Overloaded("Too many searches are waiting. Try again shortly.")
        self._admitted += 1
        gone = asyncio.ensure_future(client_gone())
        try:
            self._started = self._started or asyncio.create_task(self._start())
            await asyncio.shield(self._started)
            deadline = time.monotonic() + seconds
            worker = await self._idle_worker(seconds * (1 - _LEAST_SHARE), gone)
            try:
                return await self._search(worker, job, deadline - time.monotonic(), gone)
            finally:
                self._idle.put_nowait(worker)
        finally:
            self._admitted -= 1
            gone.cancel()

    async def _start(self) -> None:
        # One that fails here is tried again, and its failure reported, by the search that gets it.
        await asyncio.gather(*(worker.start() for worker in self._workers), return_exceptions=True)
        for worker in self._workers:
            self._idle.put_nowait(worker)

    async def _idle_worker(self, patience: float, gone: asyncio.Future[object]) -> _Worker:
        if not self._idle.empty():
            return self._idle.get_nowait()
        waiting = asyncio.create_task(self._idle.get())
        with self._metrics.searches_waiting.track_inprogress():
            try:
                either: set[asyncio.Future[Any]] = {waiting, gone}
                await asyncio.wait(either, timeout=patience, return_when=asyncio.FIRST_COMPLETED)
            finally:
                waiting.cancel()
        if not waiting.done():
            raise Overloaded(
                "No search worker came free within the time budget. Try again shortly."
            )
        return waiting.result()

    async def _search(
        self, worker: _Worker, job: Job, seconds: float, gone: asyncio.Future[object]
    ) -> Rendered:
        def cancel(_: object) -> None:
            worker.send(None)

        if not worker.alive:
            await worker.start()
        gone.add_done_callback(cancel)
        try:
            with self._metrics.searches_running.track_inprogress():
                outcome: Rendered | Exception = await worker.exchange(
                    (job, seconds), seconds + self._patience
                )
        finally:
            gone.remove_done_callback(cancel)
        if isinstance(outcome, Exception):
            raise outcome
        ending = "abandoned" if gone.done() else "complete" if outcome.etag else "out_of_time"
        self._metrics.searches.labels(ending).inc()
        return outcome
