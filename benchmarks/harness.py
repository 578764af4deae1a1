"""What the benchmarks share: throwaway databases, timing and tables."""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil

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


def run_job(url, *arguments, fails=False):
    """The whole command's time, and its peak resident memory as Linux reports it."""
    started, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile("w+") as log:
        job = subprocess.Popen(
            [ANAGRID, *map(str, arguments)], env=environment(url), stdout=log, stderr=log
        )
        while job.poll() is None:
            peak = max(peak, peak_megabytes(job.pid))
            time.sleep(0.02)
        log.seek(0)
        said = log.read()
    assert bool(job.returncode) == fails, said
    return Job(time.perf_counter() - started, peak, said.splitlines()[-1])


def peak_megabytes(pid):
    status = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next((int(line.split()[1]) * 1024 / 1e6 for line in status if "VmHWM" in line), 0)


def megabytes(*pids):
    return sum(psutil.Process(pid).memory_info().rss for pid in pids) / 1e6


class Timings:
    def __init__(self, seconds):
        self.ms = sorted(1000 * each for each in seconds)
        self.mean = statistics.mean(self.ms)
        self.p50, self.p95, self.p99 = (self.ms[int(len(self.ms) * q)] for q in (0.5, 0.95, 0.99))

    def __str__(self):
        names = ("mean", "p50", "p95", "p99")
        return "  ".join(f"{name} {getattr(self, name):7.2f}" for name in names) + " ms"


def timed(call, *arguments, **options):
    started = time.perf_counter()
    result = call(*arguments, **options)
    return time.perf_counter() - started, result


def time_each(call, items):
    return [timed(call, item)[0] for item in items]


def interleaved(work, processes=None, rounds=10):
    """Times each name's (call, items). They take turns, so a noisy spell falls on them all.

    A name that is in `processes` runs in that executor.
    """
    seconds = {name: [] for name in work}
    for turn in range(rounds):
        for name, (call, items) in work.items():
            process, batch = (processes or {}).get(name), items[turn::rounds]
            seconds[name] += (
                process.submit(time_each, call, batch).result()
                if process
                else time_each(call, batch)
            )
    return {name: Timings(own) for name, own in seconds.items()}


def show(label, value):
    print(f"  {label:<46} {value}", flush=True)


def share(flags):
    flags = list(flags)
    return f"{sum(flags) / len(flags):.1%}"
