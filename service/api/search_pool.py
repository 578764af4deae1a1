"""The search workers, behind a bounded queue. They start with the first search."""

import asyncio
import os
import pickle
import socket
import subprocess
import sys
import time
from contextlib import suppress
from typing import Any, NamedTuple

from service.api.jobs import Job, Rendered
from service.api.metrics import Metrics
from service.api.search_worker import HEADER, frame
from service.api.work_queue import Gone, WorkQueue
from service.errors import Abandoned, Overloaded
from service.settings import Settings

_START_SECONDS = 30
# A worker that is this late, after its budget and the database's time limit, is stuck.
_STUCK_SECONDS = 10
# A search that would get less than this share of its budget is shed instead.
_LEAST_SHARE = 0.25
_STANDARD_ERROR = 2


class _Child(NamedTuple):
    process: asyncio.subprocess.Process
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter


class _Worker:
    """A place for one process, which is started again whenever it has died."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._child: _Child | None = None

    @property
    def alive(self) -> bool:
        return self._child is not None and self._child.process.returncode is None

    async def start(self) -> None:
        await self.stop()
        ours, theirs = socket.socketpair()
        with theirs:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "service.api.search_worker", str(theirs.fileno())),
                stdin=subprocess.DEVNULL,
                stdout=_STANDARD_ERROR,
                pass_fds=[theirs.fileno()],
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"},
            )
        self._child = _Child(process, *await asyncio.open_connection(sock=ours))
        await self.exchange(self._settings, _START_SECONDS)

    async def exchange(self, message: object, patience: float) -> Any:
        assert self._child
        reader = self._child.reader
        try:
            self.send(message)
            async with asyncio.timeout(patience):
                header = await reader.readexactly(HEADER.size)
                data = await reader.readexactly(*HEADER.unpack(header))
        except (EOFError, OSError, asyncio.CancelledError) as error:
            await self.stop()  # its next frame would answer the wrong request
            if isinstance(error, asyncio.CancelledError):
                raise
            raise Overloaded("A search worker stopped unexpectedly. Try again.") from error
        return pickle.loads(data)  # noqa: S301 - from a child of this process

    def send(self, message: object) -> None:
        if self._child and not self._child.writer.is_closing():
            self._child.writer.write(b"".join(frame(message)))

    async def stop(self) -> None:
        if child := self._child:
            self._child = None
            child.writer.close()
            with suppress(ProcessLookupError):
                child.process.kill()
            await child.process.wait()


class SearchPool:
    def __init__(self, settings: Settings, metrics: Metrics) -> None:
        self._workers = [_Worker(settings) for _ in range(settings.search_workers)]
        self._queue = WorkQueue("searches", self._workers, settings.search_queue, metrics.searches)
        self._patience = settings.query_timeout_ms / 1000 + _STUCK_SECONDS
        self._ended = metrics.searches.ended
        self._started: asyncio.Future[Any] | None = None

    async def run(self, job: Job, seconds: float, gone: Gone) -> Rendered:
        """Time in the queue comes out of the search's budget. Starting a worker does not."""
        with self._queue.admission():
            # One that fails here is tried again, and reported, by the search that gets it.
            self._started = self._started or asyncio.gather(
                *(worker.start() for worker in self._workers), return_exceptions=True
            )
            await asyncio.shield(self._started)
            deadline = time.monotonic() + seconds
            async with self._queue.turn(seconds * (1 - _LEAST_SHARE), gone) as worker:
                rendered = await self._search(worker, job, deadline - time.monotonic(), gone)
        self._ended("complete" if rendered.etag else "out_of_time").inc()
        return rendered

    async def close(self) -> None:
        if self._started:
            await self._started
        await asyncio.gather(*(worker.stop() for worker in self._workers))

    async def _search(self, worker: _Worker, job: Job, seconds: float, gone: Gone) -> Rendered:
        def cancel(_: object) -> None:
            worker.send(None)

        if not worker.alive:
            await worker.start()
        gone.add_done_callback(cancel)
        try:
            outcome: Rendered | Exception = await worker.exchange(
                (job, seconds), seconds + self._patience
            )
        finally:
            gone.remove_done_callback(cancel)
        if isinstance(outcome, Exception):
            raise outcome
        if gone.done():
            raise Abandoned
        return outcome
