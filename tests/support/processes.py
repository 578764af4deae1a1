"""The real `anagrid` command and the real server."""

import io
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import httpx
import psutil
import pytest

from anagrid.main import main
from tests.support.forks import Fork
from tests.support.mysql import wait_until

ANAGRID = str(Path(sys.executable).with_name("anagrid"))


def environment(url, **settings):
    """None of the user's own settings get through, but for the cache folder, which tests set."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("ANAGRID_") or name == "ANAGRID_CACHE_FOLDER"
    }
    chosen = {"database_url": url or "", **settings}
    return inherited | {f"ANAGRID_{name.upper()}": str(value) for name, value in chosen.items()}


def anagrid(url, *arguments, stdin=""):
    """The command's entry point, in this process, which saves a second of imports each time."""
    out, errors = io.StringIO(), io.StringIO()
    with pytest.MonkeyPatch.context() as patch, redirect_stdout(out), redirect_stderr(errors):
        patch.setenv("ANAGRID_DATABASE_URL", url)
        patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        status = main(list(map(str, arguments)))
    return subprocess.CompletedProcess(arguments, status, out.getvalue(), errors.getvalue())


def anagrid_process(url, *arguments, stdin=""):
    return subprocess.run(
        [ANAGRID, *map(str, arguments)],
        env=environment(url),
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


class Server:
    """`anagrid serve` on a free loopback port, with an HTTP client for it."""

    may_fork = False
    """The tests set this. Benchmarks measure a new process."""

    def __init__(self, url, *arguments, command=None, **settings):
        self._command = command or [ANAGRID, "serve", "--port", "0", *arguments]
        self._environment = environment(url, **settings)
        self._forks = self.may_fork and not (arguments or command)

    def __enter__(self):
        started = time.perf_counter()
        self._log = tempfile.NamedTemporaryFile(prefix="anagrid-log-")
        if self._forks:
            self.process = Fork(self._command, self._environment, self._log.name)
        else:
            self.process = subprocess.Popen(
                self._command,
                env=self._environment,
                stdout=subprocess.PIPE,
                stderr=self._log,
                text=True,
            )
        announced = re.search(r"http://\S+", self.process.stdout.readline())
        assert announced, self.log_text()
        self.address, self.start_seconds = announced[0], time.perf_counter() - started
        limits = httpx.Limits(max_connections=None)
        self.client = httpx.Client(
            base_url=self.address, timeout=60, trust_env=False, verify=False, limits=limits
        )
        return self

    def __exit__(self, *_):
        self.client.close()
        self.process.terminate()
        self.process.wait(60)
        self.process.stdout.close()
        self._log.close()

    def get(self, path, headers=None, **parameters):
        return self.client.get(path, params=parameters or None, headers=headers)

    def post(self, path, **body):
        return self.client.post(path, json=body)

    def words(self, path, **parameters):
        response = self.get(path, **parameters)
        assert response.status_code == 200, response.text
        return [result["word"] for result in response.json()["results"]]

    def metric(self, sample):
        found = re.search(rf"^{re.escape(sample)} (\S+)$", self.get("/metrics").text, re.MULTILINE)
        return float(found[1]) if found else 0

    def wait_for_metric(self, sample, value):
        wait_until(lambda: self.metric(sample) == value)

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def search_workers(self):
        """Only they lower their priority."""
        return [child for child in self.children() if child.nice() > os.nice(0)]

    def log_text(self):
        return Path(self._log.name).read_text(encoding="utf-8")

    def log(self):
        return [json.loads(line) for line in self.log_text().splitlines()]
