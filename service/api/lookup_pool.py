"""The threads that talk to the database, behind a bounded queue and one deadline."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from service.api.metrics import Metrics
from service.errors import Overloaded, Unavailable
from service.settings import Settings

T = TypeVar("T")


class LookupPool:
    """There is a thread for each connection, so no thread ever waits for one."""

    def __init__(self, settings: Settings, metrics: Metrics) -> None:
        self._threads = ThreadPoolExecutor(settings.pool_size, "lookup")
        self._size = settings.pool_size
        self._capacity = settings.pool_size + settings.lookup_queue
        self._timeout_ms = settings.query_timeout_ms
        self._metrics = metrics
        self._admitted = 0
        metrics.pool_size.set(settings.pool_size)

    async def run(self, work: Callable[[], T]) -> T:
        if self._admitted >= self._capacity:
            raise Overloaded("Too many lookups are waiting. Try again shortly.")
        self._count(+1)
        try:
            async with asyncio.timeout(self._timeout_ms / 1000):
                return await asyncio.get_running_loop().run_in_executor(self._threads, work)
        except TimeoutError:
            raise Unavailable(
                f"The database gave no answer within {self._timeout_ms} ms. Try again shortly."
            ) from None
        finally:
            self._count(-1)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)

    def _count(self, change: int) -> None:
        self._admitted += change
        self._metrics.pool_busy.set(min(self._admitted, self._size))
        self._metrics.pool_waiting.set(max(self._admitted - self._size, 0))
