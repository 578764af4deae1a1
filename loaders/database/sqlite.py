"""Writing to SQLite, in such a way that a full disk can always be cleared.

A transaction goes to the write-ahead log, and is copied into the file later. If the disk fills
between the two, the log can neither grow nor be emptied, and not even a deletion fits. So nothing
is committed that the file has no room for, and deletions are as small as the room demands.
"""

import errno
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa
from filelock import FileLock, Timeout
from sqlalchemy.exc import OperationalError

from loaders.database.session import ROWS_PER_TRANSACTION, Session
from service.store.engines import new_engine

T = TypeVar("T")

_BUSY_SECONDS = 60
_PRAGMAS = (
    "auto_vacuum = INCREMENTAL",  # a new file can then shrink
    "journal_mode = WAL",  # readers never wait for the loader
    "journal_size_limit = 0",
    "cache_size = -65536",
    "secure_delete = OFF",  # or else deleting takes as much log as writing did
)
_SPARE_BYTES = 2 << 20
_PAGES_PER_TRANSACTION = 4_096
_CHECKPOINT_MS = 2_000


class _SQLite(Session):
    def __init__(self, connection: sa.Connection, path: Path) -> None:
        super().__init__(connection)
        self._path = path
        for pragma in _PRAGMAS:
            self._pragma(pragma)

    def commit(self) -> None:
        growth = self._bytes("page_count") - self._path.stat().st_size
        # New pages may have yet to reach the log, as well as the file.
        if growth > 0 and self._free_bytes() < 2 * growth + _SPARE_BYTES:
            raise OSError(errno.ENOSPC, "the disk is full")
        self.connection.commit()

    def delete_some(self, table: sa.Table, version: int) -> int:
        key, own = [each for each in table.primary_key if each.name != "version"], table.c.version

        def delete(most: int) -> int:
            ordered = sa.select(*key).where(own == version).order_by(*key)
            some = table.delete().where(own == version)
            if first_kept := self.connection.execute(ordered.offset(most).limit(1)).first():
                some = some.where(sa.tuple_(*key) < tuple(first_kept))
            return self.connection.execute(some).rowcount

        return self._as_room_allows(delete, ROWS_PER_TRANSACTION)

    def give_back_space(self) -> None:
        if self._pragma("auto_vacuum") and self._pragma("freelist_count"):
            while self._pragma("freelist_count"):
                self._as_room_allows(self._shrink, _PAGES_PER_TRANSACTION)
            self._empty_log()

    def recover(self) -> bool:
        self.connection.rollback()
        # After a failed commit SQLAlchemy takes the transaction as ended, though it may be open.
        self.connection.connection.rollback()
        self._empty_log()
        return True

    def keep_copy(self, revision: str) -> Path:
        names = (f"{self._path.name}.schema-{revision}{f'-{n}' * bool(n)}" for n in count())
        copy = next(path for path in map(self._path.with_name, names) if not path.exists())
        partial = Path(f"{self._path}.part")
        partial.unlink(missing_ok=True)
        try:
            self.connection.exec_driver_sql("VACUUM INTO ?", (str(partial),))
            shutil.copymode(self._path, partial)
            return partial.replace(copy)
        finally:
            partial.unlink(missing_ok=True)

    def _shrink(self, pages: int) -> None:
        # Only a script runs this pragma to its end.
        driver: Any = self.connection.connection.driver_connection
        try:
            driver.executescript(f"PRAGMA incremental_vacuum({pages})")
        except sqlite3.OperationalError as error:
            raise OperationalError(None, None, error) from error

    def _as_room_allows(self, step: Callable[[int], T], size: int) -> T:
        while True:
            try:
                result = step(size)
                self.connection.commit()
                return result
            except OperationalError as error:
                if size == 1 or getattr(error.orig, "sqlite_errorcode", 0) != sqlite3.SQLITE_FULL:
                    raise
                self.recover()
                size = max(size // 8, 1)

    def _empty_log(self) -> None:
        """Unless a reader is slow, or the disk is too full even for that."""
        self._pragma(f"busy_timeout = {_CHECKPOINT_MS}")
        with suppress(OperationalError):
            self._pragma("wal_checkpoint(TRUNCATE)")
        self._pragma(f"busy_timeout = {_BUSY_SECONDS * 1000}")

    def _pragma(self, text: str) -> Any:
        result = self.connection.exec_driver_sql(f"PRAGMA {text}")
        return result.scalar() if result.returns_rows else None

    def _bytes(self, pages: str) -> int:
        return int(self._pragma(pages) * self._pragma("page_size"))

    def _free_bytes(self) -> int:
        return shutil.disk_usage(self._path).free


@contextmanager
def locked(url: sa.URL, on_wait: Callable[[], None]) -> Iterator[Session]:
    path = Path(url.database or "").resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(f"{path}.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        on_wait()
        lock.acquire()
    try:
        engine = new_engine(url, {"timeout": _BUSY_SECONDS}, poolclass=sa.NullPool)
        with engine.connect() as connection:
            yield _SQLite(connection, path)
    finally:
        lock.release()
