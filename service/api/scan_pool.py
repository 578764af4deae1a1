"""The threads for costly lookups, which queue and are shed apart from all the others."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

from service.api.metrics import Metrics
from service.api.rendering import Job, Rendered, render
from service.api.waiting import Gone, WaitingRoom
from service.errors import Abandoned, Overloaded
from service.puzzles.library import Library
from service.search.budget import Budget

# Under overload, a scan that started any later would seldom finish, and none would be answered.
_LONGEST_WAIT = 0.5


class ScanPool:
    def __init__(self, library: Library, metrics: Metrics) -> None:
        settings = library.settings
        self._library, self._ended = library, metrics.scans.ended
        self._threads = ThreadPoolExecutor(settings.scan_threads, "scan")
        self._room = WaitingRoom(
            "costly lookups", range(settings.scan_threads), settings.lookup_queue, metrics.scans
        )

    async def run(self, job: Job, deadline: float, gone: Gone) -> Rendered:
        def scan() -> Rendered:
            return render(
                self._library, job, lambda: Budget(deadline - time.monotonic(), gone.done)
            )

        with self._room.admission():
            async with self._room.turn((deadline - time.monotonic()) * _LONGEST_WAIT, gone):
                try:
                    rendered = await asyncio.wrap_future(self._threads.submit(scan))
                except Overloaded:
                    if gone.done():
                        raise Abandoned from None
                    raise
        self._ended.labels("complete").inc()
        return rendered

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
