"""A process that runs searches, so that they never hold the API's GIL.

It has two sockets to its parent, so that nothing a library prints can get among the frames. The
first message is the settings. After that each socket brings a job with its seconds, or None to
cancel that job. The worker ends as soon as either closes.

A job on the main socket may take all its budget. One on the side socket is on trial: it runs
between the main job's steps, and is sent back as `Costly` if it does not turn out to be short.
"""

import gc
import math
import os
import pickle
import queue
import signal
import socket
import struct
import sys
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from functools import partial
from types import SimpleNamespace
from typing import IO, Any, NamedTuple, NoReturn

from service.api.jobs import Job, render
from service.errors import Problem
from service.questions.budget import Budget, Costly
from service.snapshot.library import Library

HEADER = struct.Struct("!I")
MAIN, SIDE = SOCKETS = range(2)
_HEAD_START_SECONDS = 0.02  # most searches end within this, and need not be interrupted


class _Task(NamedTuple):
    job: Job
    seconds: float
    cancelled: threading.Event
    socket: int


def frame(message: object) -> list[bytes]:
    """A message's length and its pickle. It is in pieces, to avoid copying a large reply."""
    pieces: list[bytes] = []
    pickle.dump(message, SimpleNamespace(write=pieces.append))
    return [HEADER.pack(sum(map(len, pieces))), *pieces]


def work(sockets: Sequence[socket.socket]) -> NoReturn:
    # A signal to the whole process group must leave the parent time to finish its requests.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    os.dup2(2, 1)
    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    os.nice(4)  # yield to lookups; much more, and a flood of them would starve searches
    gc.freeze()  # nothing so far is ever garbage, and walking it would make a search late
    _Worker(sockets).run()


class _Worker:
    def __init__(self, sockets: Sequence[socket.socket]) -> None:
        self._requests = [each.makefile("rb") for each in sockets]
        self._replies = [each.makefile("wb") for each in sockets]
        self._library = Library(_receive(self._requests[MAIN]))
        self._tasks: queue.SimpleQueue[_Task] = queue.SimpleQueue()
        self._next_pause = 0.0

    def run(self) -> NoReturn:
        for each in SOCKETS:
            threading.Thread(target=self._listen, args=(each,), daemon=True).start()
        self._send(MAIN, "ready")
        while True:
            self._do(self._tasks.get())

    def _listen(self, place: int) -> None:
        cancelled = threading.Event()
        while True:
            if (message := _receive(self._requests[place])) is None:
                cancelled.set()
            else:
                (job, seconds), cancelled = message, threading.Event()
                self._tasks.put(_Task(job, seconds, cancelled, place))

    def _do(self, task: _Task) -> None:
        start_budget = self._main_budget if task.socket == MAIN else _side_budget
        self._send(task.socket, _outcome(self._library, task.job, partial(start_budget, task)))

    def _main_budget(self, task: _Task) -> Budget:
        def between_steps() -> bool:
            if not self._tasks.empty() and (paused := time.monotonic()) > self._next_pause:
                self._do(self._tasks.get())
                self._next_pause = 2 * time.monotonic() - paused  # the main job keeps half the time
            return task.cancelled.is_set()

        self._next_pause = time.monotonic() + _HEAD_START_SECONDS
        return Budget(task.seconds, between_steps)

    def _send(self, place: int, message: object) -> None:
        self._replies[place].writelines(frame(message))
        self._replies[place].flush()


def _side_budget(task: _Task) -> Budget:
    trial = task.job.request.trial_seconds
    trial_ends = time.monotonic() + trial if trial < task.seconds else math.inf

    def between_steps() -> bool:
        if time.monotonic() > trial_ends:
            raise Costly
        return task.cancelled.is_set()

    return Budget(task.seconds, between_steps)


def _outcome(library: Library, job: Job, start_budget: Callable[[], Budget]) -> object:
    try:
        return render(library, job, start_budget)
    except (Problem, Costly) as problem:
        return problem
    except Exception:  # noqa: BLE001 - the parent logs it and replies 500
        return RuntimeError(traceback.format_exc())


def _receive(requests: IO[bytes]) -> Any:
    try:
        [size] = HEADER.unpack(requests.read(HEADER.size))
        return pickle.loads(requests.read(size))  # noqa: S301 - from the parent
    except (struct.error, OSError):
        os._exit(0)


if __name__ == "__main__":
    work([socket.socket(fileno=int(each)) for each in sys.argv[1:]])
