"""Threads behind a queue. Lookups have one such pool, and costly lookups another."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from service.api.metrics import QueueMetrics
from service.api.work_queue import Gone, WorkQueue
from service.errors import Abandoned, Overloaded

T = TypeVar("T")


class ThreadPool:
    def __init__(self, work: str, threads: int, queue: int, metrics: QueueMetrics) -> None:
        self._threads, self._ended = ThreadPoolExecutor(threads, work), metrics.ended
        self._queue = WorkQueue(work, range(threads), queue, metrics)

    async def run(
        self, work: Callable[[], T], patience: float | None = None, gone: Gone | None = None
    ) -> T:
        with self._queue.admission():
            async with self._queue.turn(patience, gone):
                try:
                    result = await asyncio.wrap_future(self._threads.submit(work))
                except Overloaded:
                    if gone and gone.done():
                        raise Abandoned from None
                    raise
        self._ended("complete").inc()
        return result

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
