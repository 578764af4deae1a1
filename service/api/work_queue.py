"""The bounded, first-come queue in front of every pool of threads or processes."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any, Generic, TypeVar

from service.api.metrics import QueueMetrics
from service.errors import Abandoned, Overloaded

T = TypeVar("T")
Gone = asyncio.Future[None]
"""It is done once the client has disconnected."""


class WorkQueue(Generic[T]):
    def __init__(self, work: str, workers: Iterable[T], length: int, metrics: QueueMetrics) -> None:
        """`work` names what waits here, in the plural."""
        self._idle, self._tickets = list(workers), deque[asyncio.Future[T]]()
        self._work, self._metrics = work, metrics
        self._room = len(self._idle) + length

    @contextmanager
    def admission(self) -> Iterator[None]:
        """Counts a request in, and records it if it is shed or abandoned."""
        self._room -= 1
        try:
            if self._room < 0:
                raise Overloaded(f"Too many {self._work} are waiting. Try again shortly.")
            yield
        except (Overloaded, Abandoned) as problem:
            self._metrics.ended("shed" if isinstance(problem, Overloaded) else "abandoned").inc()
            raise
        finally:
            self._room += 1

    @asynccontextmanager
    async def turn(self, patience: float | None, gone: Gone | None) -> AsyncIterator[T]:
        """Lends a worker, if one is free within `patience` seconds and before the client goes."""
        ticket = asyncio.Future[T]()
        try:
            if self._idle:
                # The one that was used last has warm caches.
                ticket.set_result(self._idle.pop())
            else:
                await self._wait(ticket, patience, gone)
            with self._metrics.running.track_inprogress():
                yield ticket.result()
        finally:
            if not ticket.done():
                self._tickets.remove(ticket)
            elif self._tickets:
                self._tickets.popleft().set_result(ticket.result())
            else:
                self._idle.append(ticket.result())

    async def _wait(
        self, ticket: asyncio.Future[T], patience: float | None, gone: Gone | None
    ) -> None:
        self._tickets.append(ticket)
        either: set[asyncio.Future[Any]] = {ticket, gone or ticket}
        with self._metrics.waiting.track_inprogress():
            await asyncio.wait(either, timeout=patience, return_when=asyncio.FIRST_COMPLETED)
        if not ticket.done():
            late = f"Other {self._work} took up this one's time. Narrow it, or try again shortly."
            raise Abandoned if gone and gone.done() else Overloaded(late)
