"""The threads for costly lookups, which queue and are shed apart from all the others."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from service.api.metrics import Metrics
from service.api.waiting import Gone, WaitingRoom
from service.errors import Abandoned, Overloaded
from service.settings import Settings

T = TypeVar("T")

# Under overload, a scan that started any later would seldom finish, and none would be answered.
_LONGEST_WAIT = 0.5


class ScanPool:
    def __init__(self, settings: Settings, metrics: Metrics) -> None:
        self._ended = metrics.scans.ended
        self._threads = ThreadPoolExecutor(settings.scan_threads, "scan")
        self._room = WaitingRoom(
            "costly lookups", range(settings.scan_threads), settings.lookup_queue, metrics.scans
        )

    async def run(self, work: Callable[[], T], deadline: float, gone: Gone) -> T:
        with self._room.admission():
            async with self._room.turn((deadline - time.monotonic()) * _LONGEST_WAIT, gone):
                try:
                    result = await asyncio.wrap_future(self._threads.submit(work))
                except Overloaded:
                    if gone.done():
                        raise Abandoned from None
                    raise
        self._ended.labels("complete").inc()
        return result

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
