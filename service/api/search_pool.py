"""The search workers, behind two bounded queues.

A search takes an idle worker if there is one. If not, one that may be short is tried between the
steps of a running search. So only long searches wait for each other, and only they are shed.
"""

import asyncio
import gc
import sys
import threading
import time
from contextlib import suppress
from typing import Any

from service.api.jobs import Job, Rendered
from service.api.metrics import Metrics
from service.api.search_worker import MAIN, SIDE, SOCKETS
from service.api.work_queue import Gone, WorkQueue
from service.api.worker_process import WorkerProcess
from service.errors import Abandoned
from service.questions.budget import Costly
from service.settings import Settings

# A worker that is this late, after its budget and the database's time limit, is stuck.
_STUCK_SECONDS = 10
# A search that would get less than this share of its budget is shed instead.
_LEAST_SHARE = 0.25


class SearchPool:
    def __init__(self, settings: Settings, metrics: Metrics) -> None:
        self._workers = [WorkerProcess(settings) for _ in range(settings.search_workers)]
        self._queues = [
            WorkQueue("searches", self._workers, settings.search_queue, metrics.searches)
            for _ in SOCKETS
        ]
        self._patience = settings.query_timeout_ms / 1000 + _STUCK_SECONDS
        self._longest = settings.max_timeout_ms / 1000
        self._ended = metrics.searches.ended
        self._started: asyncio.Future[Any] | None = None

    def fork_if_safe(self) -> None:
        """Forked workers start at once, and share memory. Others start with the first search."""
        if sys.platform == "linux" and threading.active_count() == 1:
            gc.freeze()
            for worker in self._workers:
                worker.fork(each for other in self._workers for each in other.sockets)

    async def run(self, job: Job, seconds: float, gone: Gone) -> Rendered:
        """Time in a queue comes out of the search's budget. Starting a worker does not."""
        # One that fails here is tried again, and reported, by the search that gets it.
        self._started = self._started or asyncio.gather(
            *(worker.be_ready() for worker in self._workers), return_exceptions=True
        )
        await asyncio.shield(self._started)
        deadline = time.monotonic() + seconds
        if job.request.trial_seconds and not self._queues[MAIN].has_idle:
            with suppress(Costly):
                return await self._in_turn(SIDE, job, seconds, deadline, gone)
        return await self._in_turn(MAIN, job, seconds, deadline, gone)

    async def close(self) -> None:
        if self._started:
            await self._started
        await asyncio.gather(*(worker.stop() for worker in self._workers))

    async def _in_turn(
        self, place: int, job: Job, seconds: float, deadline: float, gone: Gone
    ) -> Rendered:
        queue, patience = self._queues[place], deadline - time.monotonic() - seconds * _LEAST_SHARE
        # Those that are trusted with the longest trial are the likeliest to be short.
        priority = job.request.trial_seconds if place == SIDE else 0
        with queue.admission(), queue.holding(await queue.take(patience, gone, priority)) as worker:
            rendered = await self._search(worker, place, job, deadline - time.monotonic(), gone)
        self._ended("complete" if rendered.etag else "out_of_time").inc()
        return rendered

    async def _search(
        self, worker: WorkerProcess, place: int, job: Job, seconds: float, gone: Gone
    ) -> Rendered:
        def cancel(_: object) -> None:
            worker.send(place, None)

        await worker.be_ready()
        # On the side, it waits for a step of the main job, which may be the last.
        patience = seconds + self._patience + self._longest * (place == SIDE)
        gone.add_done_callback(cancel)
        try:
            outcome: Rendered | Exception = await worker.exchange(place, (job, seconds), patience)
        finally:
            gone.remove_done_callback(cancel)
        if isinstance(outcome, Exception):
            raise outcome
        if gone.done():
            raise Abandoned
        return outcome
