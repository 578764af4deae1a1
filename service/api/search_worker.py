"""A process that runs searches, one at a time, so that they never hold the API's GIL.

It talks to its parent over a socket, whose descriptor is its argument, so that nothing a library
prints can get among the frames. It is sent the settings, and then a job with its seconds, or None
to cancel the running job. It ends as soon as the socket closes.
"""

import gc
import os
import pickle
import queue
import signal
import socket
import struct
import sys
import threading
import traceback
from functools import partial
from types import SimpleNamespace
from typing import IO, Any

from service.api.jobs import Job, render
from service.errors import Problem
from service.questions.budget import Budget
from service.snapshot.library import Library

HEADER = struct.Struct("!I")


def frame(message: object) -> list[bytes]:
    """A message's length and its pickle. It is in pieces, to avoid copying a large reply."""
    pieces: list[bytes] = []
    pickle.dump(message, SimpleNamespace(write=pieces.append))
    return [HEADER.pack(sum(map(len, pieces))), *pieces]


def main() -> None:
    # A signal to the whole process group must leave the parent time to finish its requests.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    parent = socket.socket(fileno=int(sys.argv[1]))
    requests, replies = parent.makefile("rb"), parent.makefile("wb")
    library = Library(_receive(requests))
    jobs: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, jobs), daemon=True).start()
    _ = library.models.usage  # nearly every search needs it, and it is slow to load
    gc.freeze()  # none of that is ever garbage, and walking it would make a search late
    os.nice(4)  # yield to lookups; much more, and a flood of them would starve searches
    _send(replies, "ready")
    while True:
        _send(replies, _outcome(library, *jobs.get()))


def _outcome(library: Library, job: Job, seconds: float, cancelled: threading.Event) -> object:
    try:
        return render(library, job, partial(Budget, seconds, cancelled.is_set))
    except Problem as problem:
        return problem
    except Exception:  # noqa: BLE001 - the parent logs it and replies 500
        return RuntimeError(traceback.format_exc())


def _listen(requests: IO[bytes], jobs: "queue.SimpleQueue[Any]") -> None:
    cancelled = threading.Event()
    while True:
        if (message := _receive(requests)) is None:
            cancelled.set()
        else:
            cancelled = threading.Event()
            jobs.put((*message, cancelled))


def _send(replies: IO[bytes], message: object) -> None:
    replies.writelines(frame(message))
    replies.flush()


def _receive(requests: IO[bytes]) -> Any:
    try:
        [size] = HEADER.unpack(requests.read(HEADER.size))
        return pickle.loads(requests.read(size))  # noqa: S301 - from the parent
    except (struct.error, OSError):
        os._exit(0)


if __name__ == "__main__":
    main()
