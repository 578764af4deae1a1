"""What the benchmarks run on: their options, throwaway databases and load jobs."""

import argparse
import os
import resource
import subprocess
import tempfile
import time
from contextlib import contextmanager
from typing import NamedTuple

from benchmarks.figures import peak_megabytes, show
from tests.support.mysql import HOW_TO_GET_MYSQL, any_mysql, scratch_schema
from tests.support.processes import ANAGRID, environment


def parser(description, puzzles_required=False):
    made = argparse.ArgumentParser(description=description)
    made.add_argument("--puzzles", required=puzzles_required, help="a folder of published puzzles")
    made.add_argument(
        "--engines", nargs="+", default=["mysql", "sqlite"], choices=["mysql", "sqlite"]
    )
    return made


@contextmanager
def empty_database(engine):
    if engine == "sqlite":
        with tempfile.TemporaryDirectory() as folder:
            yield f"sqlite:///{folder}/anagrid.db"
    else:
        with any_mysql(os.environ.get("ANAGRID_TEST_MYSQL_URL")) as server:
            if not server:
                raise SystemExit(HOW_TO_GET_MYSQL)
            with scratch_schema(server) as url:
                yield url


class Job(NamedTuple):
    seconds: float
    megabytes: float
    last_line: str

    def __str__(self):
        return f"{self.seconds:.1f} s, {self.megabytes:.0f} MB"


def run_job(url, *arguments, fails=False, cap=None):
    """The whole command's time and peak resident memory. `cap` limits its address space."""
    started, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile("w+") as log:
        job = subprocess.Popen(
            [ANAGRID, *map(str, arguments)], env=environment(url), stdout=log, stderr=log
        )
        if cap:
            resource.prlimit(job.pid, resource.RLIMIT_AS, (cap, cap))
        while job.poll() is None:
            peak = max(peak, peak_megabytes(job.pid))
            time.sleep(0.02)
        log.seek(0)
        said = log.read()
    assert bool(job.returncode) == fails, said
    return Job(time.perf_counter() - started, peak, said.splitlines()[-1])


@contextmanager
def builtin_database(engine, definitions=False):
    with empty_database(engine) as url:
        show(f"{engine}, load --builtin", run_job(url, "load", "--builtin"))
        if definitions:
            show("load-definitions", run_job(url, "load-definitions"))
        yield url


def show_worker_peak(server):
    peak = max(peak_megabytes(worker.pid) for worker in server.search_workers())
    show("search worker, peak", f"{peak:.0f} MB")
    return peak
