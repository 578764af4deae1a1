"""Prometheus metrics. With several workers, each writes to files that any of them can sum."""

import os
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector, mark_process_dead
from prometheus_client.registry import Collector

from service.store.versions import WordList

SHARED_FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)


class QueueMetrics(NamedTuple):
    running: Gauge
    waiting: Gauge
    ended: Callable[[str], Counter]
    """Gives the counter of an outcome, such as `shed`."""


class Metrics:
    def __init__(self) -> None:
        self._registry = own = CollectorRegistry()

        def gauge(name: str, description: str) -> Gauge:
            return Gauge(f"anagrid_{name}", description, registry=own, multiprocess_mode="livesum")

        def queue(name: str, work: str, running: str, waiting: str) -> QueueMetrics:
            ended = Counter(f"anagrid_{name}", f"{work} ended", ["outcome"], registry=own)
            busy = gauge(running, f"{work} that are running")
            return QueueMetrics(busy, gauge(waiting, f"{work} in the queue"), cache(ended.labels))

        requests = Counter(
            "anagrid_requests", "Replies sent", ["method", "route", "status"], registry=own
        )
        latency = Histogram(
            "anagrid_request_seconds", "Time to reply", ["route"], registry=own, buckets=_BUCKETS
        )
        self.pool_size = gauge("pool_size", "Database connections that lookups may use")
        self.lookups = queue("lookups", "Lookups", "pool_busy", "pool_waiting")
        self.scans = queue("scans", "Costly lookups", "scans_running", "scans_waiting")
        self.searches = queue("searches", "Searches", "searches_running", "searches_waiting")
        # Finding a series by its labels takes longer than adding to it.
        self._requests, self._latency = cache(requests.labels), cache(latency.labels)

    def count_reply(self, method: str, route: str, status: int, seconds: float) -> None:
        self._requests(method, route, status).inc()
        self._latency(route).observe(seconds)

    def exposition(self, dictionaries: Sequence[WordList] | None) -> bytes:
        """`dictionaries` is None if the database did not answer."""
        registry = CollectorRegistry()
        registry.register(_Dictionaries(dictionaries))
        if not (folder := os.environ.get(SHARED_FOLDER_VARIABLE)):
            return generate_latest(self._registry) + generate_latest(registry)
        _forget_dead_workers(folder)
        MultiProcessCollector(registry, folder)  # type: ignore[no-untyped-call]
        return generate_latest(registry)


class _Dictionaries(Collector):
    def __init__(self, versions: Sequence[WordList] | None) -> None:
        self._versions = versions

    def collect(self) -> list[GaugeMetricFamily]:
        up = GaugeMetricFamily(
            "anagrid_database_up", "1 if it answered", self._versions is not None
        )
        ids = GaugeMetricFamily("anagrid_dictionary_version", "Live version", labels=["dictionary"])
        sizes = GaugeMetricFamily("anagrid_dictionary_entries", "Entries", labels=["dictionary"])
        for version in self._versions or ():
            ids.add_metric([version.name], version.id)
            sizes.add_metric([version.name], version.stats.entries)
        return [up, ids, sizes]


def _forget_dead_workers(folder: str) -> None:
    for path in Path(folder).glob("gauge_livesum_*.db"):
        pid = int(path.stem.rpartition("_")[2])
        try:
            os.kill(pid, 0)
        except ProcessLookupError:
            mark_process_dead(pid, folder)  # type: ignore[no-untyped-call]
