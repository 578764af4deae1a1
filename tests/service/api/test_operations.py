"""Workers, shutdown, metrics and logs, on real processes."""

import os
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import psutil
import pytest

from tests.support.dictionaries import load_sample
from tests.support.limits import ENDLESS
from tests.support.mysql import free_port, wait_until
from tests.support.processes import Server

RUNNING = "anagrid_searches_running"


@pytest.fixture(scope="module")
def sample_url(shared, small_wordnet):
    """The engine makes no difference here."""
    return shared("sqlite", load_sample, small_wordnet)


def test_a_dead_worker_is_replaced(newcomers_url):
    with Server(newcomers_url, search_workers=1) as server, ThreadPoolExecutor() as threads:
        running = threads.submit(server.get, "/v1/phrases", timeout_ms=10_000, **ENDLESS)
        server.wait_for_metric(RUNNING, 1)
        server.search_workers()[0].kill()
        assert running.result().status_code == 503
        assert server.get("/v1/phrases", letters="dormitory").json()["complete"]


def test_sigterm_finishes_running_requests_and_leaves_no_process(newcomers_url):
    with (
        Server(newcomers_url, "--workers", "2", search_workers=1) as server,
        ThreadPoolExecutor() as threads,
    ):
        running = threads.submit(server.get, "/v1/phrases", timeout_ms=2500, **ENDLESS)
        server.wait_for_metric(RUNNING, 1)
        children = server.children()
        assert server.search_workers()
        server.process.terminate()
        assert running.result().json()["results"]
        server.process.wait(60)
        wait_until(lambda: all(map(is_gone, children)))


def test_workers_do_not_outlive_a_killed_server(newcomers_url):
    with Server(newcomers_url) as server:
        server.get("/v1/phrases", letters="dormitory")
        workers = server.search_workers()
        assert len(workers) == 2
        server.process.kill()
        wait_until(lambda: all(map(is_gone, workers)))


def test_no_process_outlives_a_killed_supervisor(sample_url):
    with Server(sample_url, "--workers", "2", search_workers=1) as server:
        server.wait_for_metric("anagrid_pool_size", 16)
        server.get("/v1/phrases", letters="dormitory")
        children = server.children()
        server.process.kill()
        wait_until(lambda: all(map(is_gone, children)))


def test_what_a_library_prints_in_a_worker_harms_no_reply(sample_url, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys\n"
        f"noise = lambda: os.nice(0) > {os.nice(0)} and os.write(1, b'noise')\n"
        "sys.addaudithook(lambda event, _: event == 'open' and noise())\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with Server(sample_url, "--workers", "1", search_workers=1) as server:
        assert server.words("/v1/crossword", pattern="?a??", clue="Not of the clergy")[0] == "laic"
        assert "noise" in server.log_text()


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_metrics_add_up_across_workers(sample_url):
    with Server(sample_url, "--workers", "2", pool_size=3) as server:
        server.wait_for_metric("anagrid_pool_size", 6)
        with ThreadPoolExecutor(8) as threads:
            list(
                threads.map(
                    lambda _: server.get("/v1/words/cat", {"Connection": "close"}), range(60)
                )
            )
        server.get("/no/such/route")
        server.wait_for_metric(
            'anagrid_requests_total{method="GET",route="/v1/words/{word}",status="200"}', 60
        )
        server.wait_for_metric('anagrid_request_seconds_count{route="/v1/words/{word}"}', 60)
        server.wait_for_metric('anagrid_requests_total{method="GET",route="other",status="404"}', 1)
        assert server.metric('anagrid_dictionary_version{dictionary="en"}') == 1


def test_logs_are_json_with_the_request_id_and_no_password():
    with Server(f"mysql://me:hunter2@127.0.0.1:{free_port()}/x") as server:
        kept = server.get("/v1/words/a%0Ab", {"X-Request-ID": "mine-1"})
        replaced = server.get("/healthz", {"X-Request-ID": 'no "quotes"'})
        assert (kept.headers["X-Request-ID"], len(replaced.headers["X-Request-ID"])) == (
            "mine-1",
            16,
        )
        unavailable = server.get("/v1/anagrams", {"X-Request-ID": "mine-2"}, letters="cat")
        lines = wait_until(
            lambda: len(log := server.log()) > 3 and {e.get("request_id"): e for e in log}
        )
        assert lines["mine-1"]["path"] == "/v1/words/a\nb"
        assert (lines["mine-2"]["status"], "refused" in lines["mine-2"]["cause"]) == (503, True)
        age = datetime.now(UTC) - datetime.fromisoformat(lines["mine-2"]["time"])
        assert (lines["mine-2"]["level"], age.days) == ("warning", 0)
        assert "hunter2" not in server.log_text()
        assert "127.0.0.1" not in unavailable.text
