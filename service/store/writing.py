"""The loader's connection: one writer at a time for each database."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa
from filelock import FileLock, Timeout

from service.errors import BadSetting
from service.store.engines import is_sqlite

_PATIENCE_SECONDS = 600


@contextmanager
def locked_connection(url: sa.URL, on_wait: Callable[[], None]) -> Iterator[sa.Connection]:
    """A connection of its own that holds the write lock. The lock dies with the process."""
    with (_sqlite if is_sqlite(url) else _mysql)(url, on_wait) as connection:
        yield connection


def delete_some(connection: sa.Connection, table: sa.Table, version: int, most: int) -> int:
    """Delete a version's rows from a table, at most `most` where long transactions hurt."""
    statement = table.delete().where(table.c.version == version)
    return connection.execute(statement.with_dialect_options(mysql_limit=most)).rowcount


@contextmanager
def _sqlite(url: sa.URL, on_wait: Callable[[], None]) -> Iterator[sa.Connection]:
    path = Path(url.database or "").resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(f"{path}.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        on_wait()
        lock.acquire()
    try:
        engine = sa.create_engine(url, poolclass=sa.NullPool, connect_args={"timeout": 60})
        with engine.connect() as connection:
            # With a write-ahead log, readers never wait for the loader.
            for pragma in ("journal_mode = WAL", "cache_size = -65536", "journal_size_limit = 0"):
                connection.exec_driver_sql(f"PRAGMA {pragma}").close()
            yield connection
    finally:
        lock.release()


@contextmanager
def _mysql(url: sa.URL, on_wait: Callable[[], None]) -> Iterator[sa.Connection]:
    waits = {"read_timeout": _PATIENCE_SECONDS, "write_timeout": _PATIENCE_SECONDS}
    try:
        # Under READ COMMITTED, INSERT ... SELECT does not lock each row that it reads.
        connection = sa.create_engine(
            url, poolclass=sa.NullPool, connect_args=waits, isolation_level="READ COMMITTED"
        ).connect()
    except TypeError as error:
        raise BadSetting(f"ANAGRID_DATABASE_URL has an unknown option: {error}") from None
    # Locks are server-wide and their names are short, so the name is a digest of the schema's.
    name = "anagrid:" + hashlib.sha256(str(url.database).encode()).hexdigest()[:40]
    with connection:
        if not connection.scalar(sa.select(sa.func.get_lock(name, 0))):
            on_wait()
            while not connection.scalar(sa.select(sa.func.get_lock(name, 10))):
                continue
        connection.exec_driver_sql("SET SESSION sort_buffer_size = 16777216")
        connection.commit()
        yield connection
