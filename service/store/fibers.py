"""Fibers let plain code that reads the database run on the event loop.

A lookup takes less time than handing it to a thread and back does. So it runs on the loop, in a
greenlet, which pauses wherever the code would block. The loop meanwhile serves other requests.
"""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from greenlet import getcurrent, greenlet

if TYPE_CHECKING:  # importing asyncio would slow every command
    from asyncio import Future

T = TypeVar("T")

_MOST_SPARE = 32


class WouldBlock(Exception):
    """The work cannot be done in a fiber, and must start again on a thread."""


class Host(Protocol):
    """What the server does for one lookup."""

    def admit(self) -> None:
        """Counts the lookup among those that need the database, or raises if there are too many."""

    def in_turn(self, work: Callable[[], T]) -> T:
        """Admits it, pauses until it may use a connection, and does the work. It can be nested."""

    def on_thread(self, work: Callable[[], T]) -> T:
        """Pauses until a thread has done the work."""

    def give_way(self) -> None:
        """Pauses for one turn of the loop."""

    def future(self) -> "Future[Any]": ...


class _Done(NamedTuple):
    result: Any


class _Fiber(greenlet):
    """It does one piece of work after another, since a new one costs a stack."""

    host: Host

    def run(self, work: Callable[[], object]) -> None:
        while True:
            assert self.parent is not None
            work = self.parent.switch(_Done(work()))


class Fibers:
    """The fibers of one event loop."""

    def __init__(self) -> None:
        self._spare: list[_Fiber] = []

    async def run(self, work: Callable[[], T], host: Host) -> T:
        fiber = self._spare.pop() if self._spare else _Fiber()
        fiber.host = host
        awaited = fiber.switch(work)
        while not isinstance(awaited, _Done):
            try:
                value = await awaited
            except BaseException as error:  # noqa: BLE001 - raised where the fiber paused
                awaited = fiber.throw(error)
            else:
                awaited = fiber.switch(value)
        if len(self._spare) < _MOST_SPARE:
            self._spare.append(fiber)
        result: T = awaited.result
        return result


def current_host() -> Host | None:
    """None outside a fiber."""
    return getattr(getcurrent(), "host", None)


def refuse_in_fiber() -> None:
    if current_host():
        raise WouldBlock


def wait(awaitable: Awaitable[T]) -> T:
    """`await`, for code that runs in a fiber."""
    loop = getcurrent().parent
    assert loop is not None
    result: T = loop.switch(awaitable)
    return result
