"""Logs: one JSON object a line, on standard error."""

import asyncio
import json
import logging
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

log = logging.getLogger("anagrid")
# Several workers may share one pipe, which keeps a write whole up to this size.
_ATOMIC_WRITE_BYTES = 4_096


def _line(created: float, level: int, message: str, fields: Mapping[str, Any]) -> str:
    second, milliseconds = divmod(int(created * 1000), 1000)
    moment = f"{_to_the_second(second)}.{milliseconds:03}+00:00"
    name = logging.getLevelName(level).lower()
    return json.dumps({"time": moment, "level": name, "message": message, **fields}) + "\n"


@lru_cache(maxsize=1)
def _to_the_second(second: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(second))


class JsonHandler(logging.Handler):
    """Writes the lines of one turn of the event loop together, in one system call."""

    def __init__(self) -> None:
        super().__init__()
        self._unwritten = ""

    def emit(self, record: logging.LogRecord) -> None:
        fields = getattr(record, "fields", {})
        if record.exc_info:
            fields = {**fields, "exception": logging.Formatter().formatException(record.exc_info)}
        self.write(_line(record.created, record.levelno, record.getMessage(), fields))

    def write(self, line: str) -> None:
        """Call it with the lock held."""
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
    """Like `log.log`, but skips the log record, which takes as long to make as a lookup does."""
    if not log.isEnabledFor(level):
        return
    match log.handlers or logging.root.handlers:
        case [JsonHandler(lock=lock) as handler] if lock:
            with lock:
                handler.write(_line(time.time(), level, message, fields))
        case _:
            log.log(level, message, extra={"fields": fields})


def logging_config(level: str) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "handlers": {"stderr": {"()": JsonHandler}},
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {"anagrid": {"level": level.upper()}},
    }
