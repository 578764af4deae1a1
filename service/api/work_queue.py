"""The bounded queue in front of every pool of threads or processes."""

import asyncio
from bisect import insort
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from service.api.metrics import QueueMetrics
from service.errors import Abandoned, Overloaded

T = TypeVar("T")
Gone = asyncio.Future[None]
"""It is done once the client has disconnected."""


class WorkQueue(Generic[T]):
    def __init__(self, work: str, workers: Iterable[T], length: int, metrics: QueueMetrics) -> None:
        """`work` names what waits here, in the plural."""
        self._idle = list(workers)
        self._tickets: list[tuple[float, asyncio.Future[T]]] = []
        self._work, self._metrics = work, metrics
        self._room = len(self._idle) + length

    @contextmanager
    def admission(self) -> Iterator[None]:
        """Counts a request in, and records it if it is shed or abandoned."""
        self.enter()
        try:
            yield
        except (Overloaded, Abandoned) as problem:
            self._metrics.ended("shed" if isinstance(problem, Overloaded) else "abandoned").inc()
            raise
        finally:
            self.leave()

    def enter(self) -> None:
        if self._room < 1:
            self._metrics.ended("shed").inc()
            raise Overloaded(f"Too many {self._work} are waiting. Try again shortly.")
        self._room -= 1

    def leave(self) -> None:
        self._room += 1

    @property
    def has_idle(self) -> bool:
        return bool(self._idle)

    def take_idle(self) -> T:
        return self._idle.pop()  # the one that was used last has warm caches

    async def take(self, patience: float | None, gone: Gone | None, priority: float = 0) -> T:
        """A worker for `holding`, if one is free within `patience` seconds and the client stays.

        Among requests of one priority, the first to come is served first.
        """
        if self._idle:
            return self.take_idle()
        ticket = asyncio.Future[T]()
        insort(self._tickets, (priority, ticket), key=lambda each: -each[0])
        either: set[asyncio.Future[Any]] = {ticket, gone or ticket}
        try:
            with self._metrics.waiting.track_inprogress():
                await asyncio.wait(either, timeout=patience, return_when=asyncio.FIRST_COMPLETED)
            if not ticket.done():
                late = f"Other {self._work} took up this one's time. Try again shortly."
                raise Abandoned if gone and gone.done() else Overloaded(late)
        except BaseException:
            if ticket.done():
                self._pass_on(ticket.result())
            else:
                self._tickets.remove((priority, ticket))
            raise
        return ticket.result()

    @contextmanager
    def holding(self, worker: T) -> Iterator[T]:
        self._metrics.running.inc()
        try:
            yield worker
        finally:
            self._metrics.running.dec()
            self._pass_on(worker)

    def _pass_on(self, worker: T) -> None:
        if self._tickets:
            self._tickets.pop(0)[1].set_result(worker)
        else:
            self._idle.append(worker)
