"""A search worker as its parent sees it: a process that is started again whenever it has died."""

import asyncio
import os
import pickle
import signal
import socket
import sys
import traceback
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

from service.api import search_worker
from service.api.search_worker import HEADER, MAIN, SOCKETS, frame
from service.errors import Overloaded
from service.settings import Settings

_START_SECONDS = 30


class WorkerProcess:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._starting = settings, asyncio.Lock()
        self._pid = 0
        self.sockets: Sequence[socket.socket] = ()
        self._streams: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []

    def fork(self, inherited: Iterable[socket.socket]) -> None:
        """Starts it with the parent's modules. The child closes the `inherited` sockets."""
        self._launch(lambda theirs: _forked(theirs, [*inherited, *self.sockets]))

    async def be_ready(self) -> None:
        async with self._starting:
            if self._streams and not self._streams[MAIN][0].at_eof():
                return
            if self._streams:
                await self.stop()
            if not self._pid:
                self._launch(_spawned)
            self._streams = [await asyncio.open_connection(sock=each) for each in self.sockets]
            await self.exchange(MAIN, self._settings, _START_SECONDS)

    async def exchange(self, place: int, message: object, patience: float) -> Any:
        """`place` is one of `SOCKETS`."""
        pid, (reader, _) = self._pid, self._streams[place]
        try:
            self.send(place, message)
            async with asyncio.timeout(patience):
                header = await reader.readexactly(HEADER.size)
                data = await reader.readexactly(*HEADER.unpack(header))
        except (EOFError, OSError, asyncio.CancelledError) as error:
            if pid == self._pid:
                await self.stop()  # its next frame would answer the wrong request
            if isinstance(error, asyncio.CancelledError):
                raise
            raise Overloaded("A search worker stopped unexpectedly. Try again.") from error
        return pickle.loads(data)  # noqa: S301 - from a child of this process

    def send(self, place: int, message: object) -> None:
        if self._streams and not (writer := self._streams[place][1]).is_closing():
            writer.write(b"".join(frame(message)))

    async def stop(self) -> None:
        if pid := self._pid:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
            for end in [writer for _, writer in self._streams] or self.sockets:
                end.close()
            self._pid, self._streams, self.sockets = 0, [], ()
            with suppress(ChildProcessError):
                await asyncio.to_thread(os.waitpid, pid, 0)

    def _launch(self, start: Callable[[Sequence[socket.socket]], int]) -> None:
        self.sockets, theirs = zip(*(socket.socketpair() for _ in SOCKETS), strict=True)
        try:
            self._pid = start(theirs)
        finally:
            for each in theirs:
                each.close()


def _forked(sockets: Sequence[socket.socket], inherited: Iterable[socket.socket]) -> int:
    if pid := os.fork():
        return pid
    try:
        for each in inherited:
            each.close()
        search_worker.work(sockets)
    except BaseException:  # noqa: BLE001 - it must never return into the parent's code
        traceback.print_exc()
    os._exit(1)


def _spawned(sockets: Sequence[socket.socket]) -> int:
    for each in sockets:
        each.set_inheritable(True)
    numbers = [str(each.fileno()) for each in sockets]
    command = [sys.executable, "-P", "-m", search_worker.__name__, *numbers]
    return os.posix_spawn(sys.executable, command, os.environ | {"OPENBLAS_NUM_THREADS": "1"})
