"""How long a request may work, and how much it may scan."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from service.errors import Overloaded


class Costly(Exception):
    """A request has used up its allowance, and must start again among the costly ones."""


class Budget:
    """A search stops early and gives the best so far. A lookup cannot, so it fails."""

    def __init__(
        self,
        seconds: float = math.inf,
        cancelled: Callable[[], bool] = bool,
        allowance: float = math.inf,
        report: Callable[[str, int, int], None] = lambda stage, done, total: None,
    ) -> None:
        """`allowance` is how many letters a lookup may read on the shelves.

        A long search tells `report` which stage it is at, and how many of its steps are done.
        """
        self.report = report
        self.seconds = seconds
        self.complete = True
        self._deadline = time.monotonic() + seconds
        self._cancelled = cancelled
        self._allowance = allowance

    def left(self) -> float:
        return 0.0 if self._cancelled() else self._deadline - time.monotonic()

    def stop_if_late(self, reserve: float = 0.0) -> bool:
        """Mark the reply incomplete, and return true, if no more than `reserve` seconds are left.

        A search calls this before each step of its work, and skips the step if it returns true.
        """
        if self.left() > reserve:
            return False
        self.cut_short()
        return True

    def cut_short(self) -> None:
        self.complete = False

    def set_aside(self, seconds: float) -> None:
        """Keep time for work that comes after the search, such as sending the reply."""
        self._deadline -= seconds

    @contextmanager
    def keeping(self, share: float) -> Iterator[None]:
        """Within this, time runs out early, so that a share of what is left stays for later."""
        deadline = self._deadline
        self._deadline = time.monotonic() + self.left() * (1 - share)
        try:
            yield
        finally:
            self._deadline = deadline

    def charge(self, letters: int) -> None:
        """A lookup calls this before it reads this many letters."""
        self._allowance -= letters
        if self._allowance < 0:
            raise Costly
        if self.left() <= 0:
            raise Overloaded(
                "This lookup scans much of the dictionary, and its time ran out. "
                "Narrow it, or try again shortly."
            )
