"""With `ANAGRID_LOOKUPS=memory`, the thread that keeps the live dictionaries in memory."""

import threading

from service.api.logs import log
from service.errors import Problem
from service.snapshot.library import Library
from service.store.catalog import FRESH_SECONDS
from service.store.versions import Replaced


class Watcher:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._stopped = threading.Event()
        self._failure: str | None = None

    def start(self) -> None:
        threading.Thread(target=self._watch, name="watcher", daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def _watch(self) -> None:
        while not self._stopped.is_set():
            try:
                self._library.keep_in_memory()
                self._failure = None
            except Replaced:
                continue
            except Exception as error:  # noqa: BLE001 - logged; what is in memory goes on answering
                self._report(error.for_operator() if isinstance(error, Problem) else repr(error))
            self._stopped.wait(FRESH_SECONDS)

    def _report(self, cause: str) -> None:
        """Logs a failure, once for each outage."""
        if cause != self._failure:
            log.warning("cannot check the live version", extra={"fields": {"cause": cause}})
        self._failure = cause
