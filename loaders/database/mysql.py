"""Writing to MySQL, whatever limits the server sets on other sessions."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa

from loaders.database.session import ROWS_PER_TRANSACTION, Session
from service.errors import BadSetting
from service.store.engines import new_engine, statement_limit

_PATIENCE_SECONDS = 600
_IDLE_SECONDS = 8 * 3600  # the loader may work for minutes between two statements
_LEAST_PACKET_BYTES = 1 << 20


class _MySQL(Session):
    def commit(self) -> None:
        self.connection.commit()

    def delete_some(self, table: sa.Table, version: int) -> int:
        some = table.delete().where(table.c.version == version)
        result = self.connection.execute(
            some.with_dialect_options(mysql_limit=ROWS_PER_TRANSACTION)
        )
        self.commit()
        return result.rowcount

    def give_back_space(self) -> None:
        """InnoDB keeps it for the next load."""

    def recover(self) -> bool:
        """The lock may have gone with the connection."""
        return False


@contextmanager
def locked(url: sa.URL, on_wait: Callable[[], None]) -> Iterator[Session]:
    waits = dict.fromkeys(("read_timeout", "write_timeout"), float(_PATIENCE_SECONDS))
    # Under READ COMMITTED, INSERT ... SELECT does not lock each row that it reads.
    engine = new_engine(url, waits, poolclass=sa.NullPool, isolation_level="READ COMMITTED")
    # Locks are server-wide and their names are short, so the name is a digest of the schema's.
    name = "anagrid:" + hashlib.sha256(str(url.database).encode()).hexdigest()[:40]
    with engine.connect() as connection:
        _prepare(connection)
        if not connection.scalar(sa.select(sa.func.get_lock(name, 0))):
            on_wait()
            while not connection.scalar(sa.select(sa.func.get_lock(name, 10))):
                continue
        connection.commit()
        yield _MySQL(connection)


def _prepare(connection: sa.Connection) -> None:
    driver: Any = connection.connection.driver_connection
    connection.exec_driver_sql(
        f"SET SESSION {statement_limit(driver, 0)}, wait_timeout = {_IDLE_SECONDS},"
        " sort_buffer_size = 16777216"
    )
    packet = connection.exec_driver_sql("SELECT @@max_allowed_packet").scalar_one()
    if packet < _LEAST_PACKET_BYTES:
        raise BadSetting(
            f"MySQL's max_allowed_packet is {packet:,} bytes. Raise it to 1 MiB or more to load."
        )
