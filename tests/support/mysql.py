"""Throwaway MySQL servers on loopback, and scratch schemas in them."""

import hashlib
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import uuid
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pymysql
import sqlalchemy as sa
from platformdirs import user_cache_path

from service.store.urls import parse_url
from tests.support.cache import copy_of, loading_digest

_CONDA_PREFIX = user_cache_path("anagrid") / "mysql-8.4"
HOW_TO_GET_MYSQL = (
    "no MySQL 8.4: set ANAGRID_TEST_MYSQL_URL, or install mysqld, micromamba, conda or Docker"
)
# For tests, whose data need not survive a power cut. Benchmarks keep MySQL's defaults.
QUICK = (
    "--innodb-flush-log-at-trx-commit=0",
    "--innodb-doublewrite=OFF",
    "--innodb-flush-method=nosync",
    "--sync-binlog=0",
    "--performance-schema=OFF",
    "--innodb-redo-log-capacity=32M",
)


def wait_until(condition, seconds=60):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@cache
def find_mysqld():
    """From PATH, unless that one is MariaDB under MySQL's name; else from conda-forge."""
    found = shutil.which("mysqld")
    if found and "MariaDB" not in subprocess.check_output([found, "--version"], text=True):
        return Path(found)
    installed = _CONDA_PREFIX / "bin" / "mysqld"
    if not installed.exists() and (conda := shutil.which("micromamba") or shutil.which("conda")):
        create = [conda, "create", "-q", "-y", "-p", _CONDA_PREFIX, "--override-channels"]
        packages = ["-c", "conda-forge", "mysql-server=8.4", "mysql-client=8.4"]
        subprocess.run([*create, *packages], check=False)
    return installed if installed.exists() else None


def execute(url, *statements):
    """Runs each on one connection, and gives the last one's rows."""
    engine = sa.create_engine(parse_url(url), poolclass=sa.NullPool, isolation_level="AUTOCOMMIT")
    with engine.connect().execution_options(no_parameters=True) as connection:
        for statement in statements:
            result = connection.exec_driver_sql(statement)
        return result.all() if result.returns_rows else []


def with_schema(url, schema):
    return sa.make_url(url).set(database=schema).render_as_string(hide_password=False)


@contextmanager
def scratch_schema(server_url):
    name = f"anagrid_test_{uuid.uuid4().hex[:12]}"
    execute(server_url, f"CREATE DATABASE {name}")
    try:
        yield with_schema(server_url, name)
    finally:
        execute(server_url, f"DROP DATABASE {name}")


class MySQLServer:
    """With MySQL's default settings, apart from `options`.

    Its data starts as a copy of a cached folder: an empty one, or the one that `fill(url)` makes.
    """

    def __init__(self, *options, wrapper=(), fill=None):
        self.port = free_port()
        self.url = f"mysql://root@127.0.0.1:{self.port}/information_schema"
        self._folder = Path(tempfile.mkdtemp(prefix="anagrid-mysql-"))
        self.authority = self._folder / "data" / "ca.pem"  # of the certificate that it makes
        self._data = self._folder / "data"
        self._options, self.wrapper, self._fill = options, wrapper, fill

    def __enter__(self):
        if self._fill:
            copy_of(self._fill.__name__, _version() + loading_digest(), self._filled, self._data)
        else:
            copy_of("mysql", _version(), self._initialise, self._data)
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        shutil.rmtree(self._folder)

    def start(self):
        network = [f"--port={self.port}", "--bind-address=127.0.0.1", "--mysqlx=OFF"]
        socket_file = f"--socket={self._folder}/socket"
        self.process = subprocess.Popen(
            [*self.wrapper, *self._command(self._data), *network, socket_file, *self._options]
        )
        wait_until(lambda: self.process.poll() is not None or _accepts(self.port))
        assert self.process.poll() is None, (self._folder / "log.err").read_text()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def _command(self, data):
        places = [f"--datadir={data}", f"--log-error={self._folder}/log.err"]
        return [find_mysqld(), "--no-defaults", *places, *["--user=root"] * (os.geteuid() == 0)]

    def _initialise(self, folder):
        subprocess.run([*self._command(folder), *QUICK, "--initialize-insecure"], check=True)
        (folder / "auto.cnf").unlink()  # so that each copy makes its own server id

    def _filled(self, folder):
        copy_of("mysql", _version(), self._initialise, self._data)
        self.start()
        try:
            self._fill(self.url)
        finally:
            self.process.terminate()
            self.process.wait()
        shutil.copytree(self._data, folder, dirs_exist_ok=True)


@contextmanager
def any_mysql(configured, *options):
    """The URL of a server in which schemas can be made, or None if there is no way to get one."""
    if configured:
        yield with_schema(configured, "information_schema")
    elif find_mysqld():
        with MySQLServer(*options) as server:
            yield server.url
    elif shutil.which("docker") and not subprocess.call(
        ["docker", "info"], stdout=subprocess.DEVNULL
    ):
        port = free_port()
        run = ["docker", "run", "--rm", "-d", "-e", "MYSQL_ALLOW_EMPTY_PASSWORD=yes"]
        container = subprocess.check_output(
            [*run, "-p", f"127.0.0.1:{port}:3306", "mysql:8.4"], text=True
        )
        try:
            wait_until(lambda: _accepts(port), 180)
            yield f"mysql://root@127.0.0.1:{port}/information_schema"
        finally:
            subprocess.run(["docker", "kill", container.strip()], check=False)
    else:
        yield None


@cache
def _version():
    return hashlib.sha256(subprocess.check_output([find_mysqld(), "-V"])).hexdigest()[:16]


def _accepts(port):
    try:
        pymysql.connect(host="127.0.0.1", port=port, user="root", read_timeout=5).close()
    except pymysql.Error:
        return False
    return True
