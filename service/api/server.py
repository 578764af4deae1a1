"""Runs the app under uvicorn."""

import multiprocessing
import os
import signal
import socket
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

import uvicorn
from starlette.types import ASGIApp

from service.api.logs import logging_config
from service.api.protocol import Protocol
from service.errors import BadSetting
from service.settings import Settings

_SHUTDOWN_GRACE_SECONDS = 5


def serve(
    settings: Settings, host: str, port: int, workers: int, announce: Callable[[str], None]
) -> None:
    """Calls `announce` with the address once it is listening. Port 0 takes any free one."""
    port = _free_port(host, port)
    with ExitStack() as stack:
        # The metrics client reads this when it is imported, which each worker has yet to do.
        if workers > 1 and "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="anagrid-metrics-"))
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        app = _app() if workers == 1 else f"{__name__}:{supervised_app.__name__}"
        threading.Thread(target=_announce_when_up, args=(host, port, announce), daemon=True).start()
        uvicorn.run(
            app,
            factory=workers > 1,
            host=host,
            port=port,
            workers=workers,
            http=partial(Protocol, settings.request_timeout_s),  # type: ignore[arg-type]
            ws="none",
            proxy_headers=False,
            server_header=False,
            access_log=False,
            log_config=logging_config(settings.log_level),
            timeout_keep_alive=settings.keep_alive_s,
            timeout_graceful_shutdown=settings.max_timeout_ms // 1000 + _SHUTDOWN_GRACE_SECONDS,
        )


def supervised_app() -> ASGIApp:
    """The app of one of several processes. It stops if its supervisor is killed."""

    def stop_with(supervisor: multiprocessing.process.BaseProcess) -> None:
        supervisor.join()
        os.kill(os.getpid(), signal.SIGTERM)

    if supervisor := multiprocessing.parent_process():
        threading.Thread(target=stop_with, args=(supervisor,), daemon=True).start()
    return _app()


def _app() -> ASGIApp:
    from service.api.app import create_app  # noqa: PLC0415 - after `serve` has set up the metrics

    app = create_app()
    app.backend.prepare()
    return app


def _free_port(host: str, port: int) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as probe:
            return int(probe.getsockname()[1])
    except (OSError, OverflowError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise BadSetting(
            f"Cannot listen on {host}:{port}: {reason}. Try another --port or --host."
        ) from None


def _announce_when_up(host: str, port: int, announce: Callable[[str], None]) -> None:
    while True:
        try:
            socket.create_connection((host, port), timeout=1).close()
        except OSError:
            time.sleep(0.02)
        else:
            announce(f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")
            return
