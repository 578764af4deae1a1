"""A process that runs searches, one at a time, so that they never hold the API's GIL.

It reads pickled frames from its parent on standard input: the settings, and then a job with its
seconds, or None to cancel the running job. It ends as soon as that pipe closes.
"""

import os
import pickle
import queue
import signal
import struct
import sys
import threading
import traceback
from functools import partial
from typing import IO, Any

from service.api.rendering import render
from service.errors import Problem
from service.puzzles.library import Library
from service.search.budget import Budget
from service.search.language import english_usage

HEADER = struct.Struct("!I")


def frame(message: object) -> bytes:
    data = pickle.dumps(message)
    return HEADER.pack(len(data)) + data


def main() -> None:
    # A signal to the whole process group must leave the parent time to finish its requests.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    library = Library(_receive(requests))
    jobs: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, jobs), daemon=True).start()
    english_usage()
    _yield_to_lookups()
    outcome: object = "ready"
    while True:
        replies.write(frame(outcome))
        replies.flush()
        job, seconds, cancelled = jobs.get()
        try:
            outcome = render(library, job, partial(Budget, seconds, cancelled.is_set))
        except Problem as problem:
            outcome = problem
        except Exception:  # noqa: BLE001 - the parent logs it and replies 500
            outcome = RuntimeError(traceback.format_exc())


def _listen(requests: IO[bytes], jobs: "queue.SimpleQueue[Any]") -> None:
    cancelled = threading.Event()
    while True:
        if (message := _receive(requests)) is None:
            cancelled.set()
        else:
            cancelled = threading.Event()
            jobs.put((*message, cancelled))


def _receive(requests: IO[bytes]) -> Any:
    if len(header := requests.read(HEADER.size)) < HEADER.size:
        os._exit(0)
    return pickle.loads(requests.read(*HEADER.unpack(header)))  # noqa: S301 - from the parent


def _yield_to_lookups() -> None:
    if hasattr(os, "nice"):
        os.nice(4)  # much more, and a flood of lookups would starve searches


if __name__ == "__main__":
    main()
