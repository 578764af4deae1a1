"""How long a search may go on."""

import time
from collections.abc import Callable


class Budget:
    """`complete` stays true until a search is told to stop early."""

    def __init__(self, seconds: float, cancelled: Callable[[], bool] = bool) -> None:
        self.seconds = seconds
        self.complete = True
        self._deadline = time.monotonic() + seconds
        self._cancelled = cancelled

    def left(self) -> float:
        return 0.0 if self._cancelled() else self._deadline - time.monotonic()

    def spent(self, reserve: float = 0.0) -> bool:
        """Ask only with work still to do. `reserve` is the seconds that later steps need."""
        if self.left() > reserve:
            return False
        self.complete = False
        return True
