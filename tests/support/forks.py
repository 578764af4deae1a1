"""Runs the command in a fork of a process that has already imported it, which saves a second."""

import multiprocessing
import os
import sys
from importlib import import_module

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(
    ["anagrid.main", "anagrid.admin", "anagrid.queries", "service.api.server", "service.api.app"]
)


class Fork:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, command, env, log):
        reading, writing = _CONTEXT.Pipe(duplex=False)
        self._process = _CONTEXT.Process(target=_run, args=(command[1:], env, writing, log))
        with reading, writing:
            self._process.start()
            self.stdout = os.fdopen(os.dup(reading.fileno()))
        self.pid = self._process.pid
        self.terminate, self.kill = self._process.terminate, self._process.kill

    def wait(self, timeout):
        self._process.join(timeout)
        assert self._process.exitcode is not None, "it is still running"


def _run(arguments, variables, output, log):
    os.environ.clear()
    os.environ.update(variables)
    sys.stdout = os.fdopen(output.fileno(), "w", closefd=False)
    os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND), sys.stderr.fileno())
    sys.exit(import_module("anagrid.main").main(arguments))
