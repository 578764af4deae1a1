"""Large packs and indexes, as files in the user's cache folder that every process maps.

So a machine holds one copy of each in memory, and reads it from the database only once. A file is
named by the versions and the code that it came from, and deleting one loses nothing.
"""

import hashlib
import json
import mmap
import os
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

import numpy as np

from service.store.indexes import code_digest, mark_of
from service.store.versions import Version
from service.words.arrays import Arrays

LEAST_BYTES = 200_000
MOST_BYTES = 2 << 30
"""Of the whole folder. The files that have gone unused for longest make room."""
_ALIGNMENT = 64


class ArrayFiles:
    """A file has a line of JSON, with each array's place, type and shape, and then the arrays."""

    def __init__(self, folder: Path, database: str) -> None:
        self._folder = folder
        self._own = folder / _digest(database)
        self._live: Collection[Version] = ()

    def arrays(self, versions: Iterable[Version], name: str, make: Callable[[], Arrays]) -> Arrays:
        """If they cannot be written, this process keeps a copy of its own."""
        marks = [_digest(mark_of(each)) for each in versions]
        path = self._own if marks else self._folder / "models"
        path /= ".".join([*marks, _digest(f"{code_digest()} {name}")])
        with suppress(OSError):
            return _mapped(path)
        made = make()
        if sum(each.nbytes for each in made.values()) >= LEAST_BYTES:
            with suppress(OSError):
                self._folder.mkdir(0o700, parents=True, exist_ok=True)
                self._make_room()
                _write(path, made)
                return _mapped(path)
        return made

    def keep_only(self, live: Collection[Version]) -> None:
        """Deletes what came from this database's other versions. Those who mapped it keep it."""
        if live != self._live:
            self._live, marks = live, {_digest(mark_of(each)) for each in live}
            with suppress(OSError):
                for path in self._own.iterdir():
                    if not marks.issuperset(path.name.split(".")[:-1]):
                        path.unlink(missing_ok=True)

    def _make_room(self) -> None:
        files = []
        for path in self._folder.glob("*/*"):
            with suppress(OSError):
                files.append((path, path.stat()))
        room = MOST_BYTES
        for path, status in sorted(files, key=lambda each: -each[1].st_mtime):
            if (room := room - status.st_size) < 0:
                with suppress(OSError):
                    path.unlink()
                    path.parent.rmdir()


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _aligned(size: int) -> int:
    return size + -size % _ALIGNMENT


def _write(path: Path, arrays: Arrays) -> None:
    """If another process has just written it, that file stays, so that both map the same one."""
    places, end = {}, 0
    for name, array in arrays.items():
        places[name], end = (end, array.dtype.str, array.shape), end + _aligned(array.nbytes)
    path.parent.mkdir(exist_ok=True)
    with NamedTemporaryFile(dir=path.parent) as draft:
        draft.write(json.dumps(places).encode() + b"\n")
        for array in arrays.values():
            draft.write(bytes(-draft.tell() % _ALIGNMENT))
            draft.write(np.ascontiguousarray(array).data)
        draft.write(bytes(-draft.tell() % _ALIGNMENT))
        draft.flush()
        os.fsync(draft.fileno())  # or a power cut could leave a whole file of zeros
        with suppress(FileExistsError):
            os.link(draft.name, path)


def _mapped(path: Path) -> Arrays:
    with path.open("rb") as file:
        try:
            header = file.readline()
            data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            arrays = {
                name: np.ndarray(shape, kind, data, _aligned(len(header)) + start)
                for name, (start, kind, shape) in json.loads(header).items()
            }
        except (ValueError, TypeError):
            path.unlink()
            raise FileNotFoundError(path) from None  # it was damaged
    with suppress(OSError):
        os.utime(path)
    return arrays
