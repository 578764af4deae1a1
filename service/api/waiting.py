"""A bounded queue for a few places, in which a request waits only while its client does."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any, Generic, TypeVar

from service.api.metrics import QueueMetrics
from service.errors import Abandoned, Overloaded

T = TypeVar("T")
Gone = asyncio.Future[None]
"""Is done once the client has gone."""


class WaitingRoom(Generic[T]):
    def __init__(self, work: str, places: Iterable[T], queue: int, metrics: QueueMetrics) -> None:
        """`work` names what waits here, in the plural."""
        # Last in, first out: under a light load one place does it all, with warm caches.
        self._idle: asyncio.LifoQueue[T] = asyncio.LifoQueue()
        for place in places:
            self._idle.put_nowait(place)
        self._work, self._metrics = work, metrics
        self._room = self._idle.qsize() + queue

    @contextmanager
    def admission(self) -> Iterator[None]:
        """Counts a request in, and records it if it is shed or abandoned."""
        self._room -= 1
        try:
            if self._room < 0:
                raise Overloaded(f"Too many {self._work} are waiting. Try again shortly.")
            yield
        except (Overloaded, Abandoned) as problem:
            outcome = "shed" if isinstance(problem, Overloaded) else "abandoned"
            self._metrics.ended.labels(outcome).inc()
            raise
        finally:
            self._room += 1

    @asynccontextmanager
    async def turn(self, patience: float, gone: Gone) -> AsyncIterator[T]:
        place = await self._wait(patience, gone) if self._idle.empty() else self._idle.get_nowait()
        try:
            with self._metrics.running.track_inprogress():
                yield place
        finally:
            self._idle.put_nowait(place)

    async def _wait(self, patience: float, gone: Gone) -> T:
        waiting = asyncio.create_task(self._idle.get())
        with self._metrics.waiting.track_inprogress():
            try:
                either: set[asyncio.Future[Any]] = {waiting, gone}
                await asyncio.wait(either, timeout=patience, return_when=asyncio.FIRST_COMPLETED)
            finally:
                waiting.cancel()
        if waiting.done():
            return waiting.result()
        if gone.done():
            raise Abandoned
        raise Overloaded(
            f"Other {self._work} took up this one's time. Narrow it, or try again shortly."
        )
