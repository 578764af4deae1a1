"""The loader's connection: one writer at a time for each database."""

from collections.abc import Callable
from contextlib import AbstractContextManager

import sqlalchemy as sa

from service.store.urls import is_sqlite
from service.store.writing import mysql, sqlite
from service.store.writing.session import Session


def locked_session(url: sa.URL, on_wait: Callable[[], None]) -> AbstractContextManager[Session]:
    """A connection of its own that holds the write lock. The lock dies with the process."""
    return sqlite.locked(url, on_wait) if is_sqlite(url) else mysql.locked(url, on_wait)
