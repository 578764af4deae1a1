"""Threads behind a queue. Lookups have one such pool, and costly lookups another."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from service.api.metrics import QueueMetrics
from service.api.work_queue import Gone, WorkQueue
from service.errors import Abandoned, Overloaded
from service.store.fibers import Fibers, wait

T = TypeVar("T")


class ThreadPool:
    def __init__(self, work: str, threads: int, queue: int, metrics: QueueMetrics) -> None:
        self._threads, self._ended = ThreadPoolExecutor(threads, work), metrics.ended
        self._queue = WorkQueue(work, range(threads), queue, metrics)
        self._fibers = Fibers()

    async def run(
        self, work: Callable[[], T], patience: float | None = None, gone: Gone | None = None
    ) -> T:
        with self._queue.admission(), self._queue.holding(await self._queue.take(patience, gone)):
            try:
                result = await asyncio.wrap_future(self._threads.submit(work))
            except Overloaded:
                if gone and gone.done():
                    raise Abandoned from None
                raise
        self._ended("complete").inc()
        return result

    async def run_in_fiber(self, work: Callable[[], T]) -> T:
        """On the event loop. It joins the queue only if it turns out to need the database."""
        host = _Host(self._queue, self._threads)
        try:
            result = await self._fibers.run(work, host)
        finally:
            if host.is_admitted:
                self._queue.leave()
        if host.is_admitted:
            self._ended("complete").inc()
        return result

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)


class _Host:
    """A `service.store.fibers.Host`."""

    def __init__(self, queue: WorkQueue[int], threads: ThreadPoolExecutor) -> None:
        self._queue, self._threads = queue, threads
        self.is_admitted = self._has_turn = False

    def admit(self) -> None:
        if not self.is_admitted:
            self._queue.enter()
            self.is_admitted = True

    def in_turn(self, work: Callable[[], T]) -> T:
        if self._has_turn:
            return work()
        self.admit()
        queue = self._queue
        with queue.holding(queue.take_idle() if queue.has_idle else wait(queue.take(None, None))):
            self._has_turn = True
            try:
                return work()
            finally:
                self._has_turn = False

    def on_thread(self, work: Callable[[], T]) -> T:
        return wait(asyncio.wrap_future(self._threads.submit(work)))

    def give_way(self) -> None:
        wait(asyncio.sleep(0))

    def future(self) -> asyncio.Future[Any]:
        return asyncio.Future()
