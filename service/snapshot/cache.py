"""A process's cache of packs, and of the arrays that it derives from them."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from cachetools import LRUCache

from service.store.catalog import Catalog
from service.store.database import Database
from service.store.packs import read_pack
from service.store.versions import Version
from service.words.arrays import Arrays

T = TypeVar("T")
_Key = tuple[tuple[Version, ...], str]

# What is derived from a pack, such as a shelf's letter masks, adds about half to its size.
_GROWTH = 1.5


class PackCache:
    """The lock is never held during a read, so a slow one delays only those who need its pack."""

    def __init__(self, most_bytes: int, database: Database, catalog: Catalog) -> None:
        self._packs: LRUCache[_Key, tuple[Any, int]] = LRUCache(
            most_bytes, lambda cached: cached[1]
        )
        self._reading: dict[_Key, Future[Any]] = {}
        self._database, self._catalog = database, catalog
        self._lock = threading.Lock()

    def get(self, version: Version, pack: str, unpack: Callable[[Arrays], T]) -> T:
        """A pack, read on first need and kept until it is replaced or memory is short."""
        return self.derived(((version,), pack), lambda: read_pack(version, pack), unpack)

    def derived(
        self,
        key: _Key,
        make: Callable[[], Arrays],
        unpack: Callable[[Arrays], T],
        counted: bool = True,
    ) -> T:
        """Like `get`, for arrays derived from some versions. The key is those versions and a name.

        What is not `counted` takes up none of the limit, so it cannot push everything else out.
        """
        with self._lock:
            if cached := self._packs.get(key):
                found: T = cached[0]
                return found
            self._database.check_may_wait()
            unpacked = Future[T]()
            reading: Future[T] = self._reading.setdefault(key, unpacked)
        if reading is unpacked:
            try:
                unpacked.set_result(self._read(key, make, unpack, counted))
            except BaseException as error:  # noqa: BLE001 - every thread that waits raises it
                unpacked.set_exception(error)
            with self._lock:
                del self._reading[key]
        return reading.result()

    def _read(
        self, key: _Key, make: Callable[[], Arrays], unpack: Callable[[Arrays], T], counted: bool
    ) -> T:
        live = set(self._catalog.last_seen.versions)
        with self._lock:
            for replaced in [each for each in self._packs if not live.issuperset(each[0])]:
                del self._packs[replaced]
        arrays = make()
        size = int(counted * _GROWTH * sum(array.nbytes for array in arrays.values()))
        unpacked = unpack(arrays)
        with self._lock:
            self._packs[key] = unpacked, min(size, int(self._packs.maxsize))
        return unpacked
