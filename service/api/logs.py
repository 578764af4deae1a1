"""Logs: one JSON object a line, on standard error."""

import asyncio
import json
import logging
import sys
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

log = logging.getLogger("anagrid")
# Several workers may share one pipe, which keeps a write whole up to this size.
_ATOMIC_WRITE_BYTES = 4_096


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return json.dumps(line)


class BatchingHandler(logging.Handler):
    """Writes the lines of one turn of the event loop together, in one system call."""

    def __init__(self) -> None:
        super().__init__()
        self._unwritten = ""

    def emit(self, record: logging.LogRecord) -> None:
        line = self.format(record) + "\n"
        if len(self._unwritten) + len(line) > _ATOMIC_WRITE_BYTES:
            self.flush()
        first, self._unwritten = not self._unwritten, self._unwritten + line
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            self.flush()
        else:
            if first:
                loop.call_soon(self.flush)

    def flush(self) -> None:
        self.acquire()
        try:
            lines, self._unwritten = self._unwritten, ""
            with suppress(OSError, ValueError):  # standard error has been closed
                sys.stderr.write(lines)
        finally:
            self.release()


def log_fields(level: int, message: str, fields: dict[str, Any]) -> None:
    """As `log.log`, without its search for the caller's file and line, which are never shown."""
    if log.isEnabledFor(level):
        record = logging.LogRecord(log.name, level, "", 0, message, None, None)
        record.fields = fields
        log.handle(record)


def logging_config(level: str) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"json": {"()": JsonFormatter}},
        "handlers": {"stderr": {"()": BatchingHandler, "formatter": "json"}},
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {"anagrid": {"level": level.upper()}},
    }
