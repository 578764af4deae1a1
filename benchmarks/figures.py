"""Timing, memory, and the lines of figures that the benchmarks print."""

import statistics
import time
from pathlib import Path

import psutil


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
