"""Reading a SQLite file in a folder that cannot be written.

SQLite reads a database that has a write-ahead log through an index file beside it, which it cannot
make in such a folder. But with no log there, no writer has the file open, so it is read as
immutable. Someone with more rights may still load into it, so each query first looks for a change.
"""

import os
import sqlite3
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import DisconnectionError


def allow_read_only_folder(engine: sa.Engine, path: Path) -> None:
    @sa.event.listens_for(engine, "do_connect")
    def open_as_immutable(_: Any, record: Any, *__: Any) -> sqlite3.Connection | None:
        if os.access(path.parent, os.W_OK) or not (stamp := _stamp_if_at_rest(path)):
            return None
        record.info["stamp"] = stamp
        return sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True, check_same_thread=False)

    @sa.event.listens_for(engine, "checkout")
    def reopen_if_changed(_: Any, record: Any, __: Any) -> None:
        if "stamp" in record.info and record.info["stamp"] != _stamp_if_at_rest(path):
            raise DisconnectionError


def _stamp_if_at_rest(path: Path) -> tuple[int, ...] | None:
    log = Path(f"{path}-wal")
    if log.exists() and log.stat().st_size:
        return None
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns
