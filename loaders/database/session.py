"""What a loader needs of its connection, where MySQL and SQLite differ."""

from abc import ABC, abstractmethod
from pathlib import Path

import sqlalchemy as sa

ROWS_PER_TRANSACTION = 50_000


class Session(ABC):
    def __init__(self, connection: sa.Connection) -> None:
        self.connection = connection

    @abstractmethod
    def commit(self) -> None: ...

    @abstractmethod
    def delete_some(self, table: sa.Table, version: int) -> int:
        """Deletes some of a version's rows in a short transaction, and says how many."""

    @abstractmethod
    def give_back_space(self) -> None:
        """Lets the disk have what deleted rows took."""

    @abstractmethod
    def recover(self) -> bool:
        """Rolls back after a failure. Returns whether the write lock is still held."""

    def keep_copy(self, revision: str) -> Path | None:
        """Before a migration, copies a database that is a file, and says where to."""
        return None
