"""No request starves the rest, and none runs on for a client that has gone."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urlencode

import pytest

from tests.support.limits import CHEAP_LOOKUPS, COSTLY_LOOKUPS, CROWDED_CLUES, CROWDED_GRID, ENDLESS
from tests.support.mysql import wait_until
from tests.support.processes import Server
from tests.support.traffic import traffic

FILL = {"rows": ["cat"], "fills": 1}


@contextmanager
def leaving(server, target, body=None):
    """A client that asks, and goes away when the block ends."""
    content = json.dumps(body) if body else ""
    head = f"{'POST' if body else 'GET'} {target} HTTP/1.1\r\nHost: localhost\r\n"
    head += f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n"
    with socket.create_connection(("127.0.0.1", int(server.address.rpartition(":")[2]))) as client:
        client.sendall((head + content).encode())
        yield


@pytest.mark.parametrize("lookups", ["database", "memory"])
def test_cheap_lookups_answer_beside_sixteen_costly_clients(newcomers_url, lookups):
    with Server(newcomers_url, lookups=lookups, lookup_queue=12) as server:
        wait_until(lambda: server.get("/readyz").is_success)
        right = {target: server.get(target).text for target in CHEAP_LOOKUPS}
        assert server.metric('anagrid_scans_total{outcome="complete"}') == 0
        right |= {target: server.get(target).text for target in COSTLY_LOOKUPS}
        assert server.metric('anagrid_scans_total{outcome="complete"}') == len(COSTLY_LOOKUPS)
        with traffic([server], COSTLY_LOOKUPS[:1], clients=16) as costly:
            wait_until(lambda: any(each.response.is_error for each in costly))
            for target in CHEAP_LOOKUPS * 2:
                assert server.get(target).text == right[target]
    assert any(each.response.is_success for each in costly)
    for target, response, _ in costly:
        assert response.text == right[target] or response.json()["type"].endswith(":overloaded")


def test_searches_past_the_queue_are_shed_while_lookups_go_on(newcomers_url):
    with (
        Server(newcomers_url, search_workers=1, search_queue=1) as server,
        ThreadPoolExecutor() as threads,
    ):
        running = threads.submit(server.get, "/v1/phrases", timeout_ms=2500, **ENDLESS)
        server.wait_for_metric("anagrid_searches_running", 1)
        queued = threads.submit(server.post, "/v1/grid", timeout_ms=10_000, **FILL)
        server.wait_for_metric("anagrid_searches_waiting", 1)
        shed = server.post("/v1/grid", **FILL)
        assert (shed.status_code, shed.headers["Retry-After"]) == (503, "1")
        assert server.words("/v1/anagrams", letters="lorac")[0] == "carol"
        assert server.words("/v1/crossword", pattern="?a?c", clue="Not of the clergy")[0] == "laic"
        late = running.result()
        assert (late.json()["complete"], bool(late.json()["results"])) == (False, True)
        assert "ETag" not in late.headers
        assert queued.result().json()["fills"] == [["cat"]]


def test_short_searches_are_answered_beside_eight_long_clients(newcomers_url):
    short = ["/v1/crossword?pattern=?a?c&clue=Not+of+the+clergy", "/datamuse/words?rel_rhy=cat"]
    with Server(newcomers_url) as server:
        right = {target: server.get(target).text for target in short}
        with traffic([server], [f"/v1/phrases?{urlencode(ENDLESS)}"], clients=8) as long:
            while not {200, 503} <= {each.response.status_code for each in long}:
                assert {target: server.get(target).text for target in short} == right
    assert all("arrow" not in each.response.text for each in long if each.response.is_error)


def test_a_search_that_outlasts_its_trial_starts_again_with_what_is_left(newcomers_url):
    with Server(newcomers_url, search_workers=1) as server, ThreadPoolExecutor() as threads:
        first = threads.submit(server.get, "/v1/phrases", timeout_ms=1500, **ENDLESS)
        server.wait_for_metric("anagrid_searches_running", 1)
        second = server.get("/v1/phrases", timeout_ms=4000, **ENDLESS)
        assert first.done()
        assert first.result().json()["results"]
        assert second.json()["results"]


def test_work_stops_when_its_client_goes_and_is_not_logged_as_a_failure(newcomers_url):
    abandoned = 'anagrid_searches_total{outcome="abandoned"}'
    endless = f"/v1/phrases?{urlencode(ENDLESS | {'timeout_ms': 600_000})}"
    grid = {"rows": CROWDED_GRID, "clues": CROWDED_CLUES, "limit": 1000, "timeout_ms": 600_000}
    with Server(newcomers_url, search_workers=1, max_timeout_ms=600_000) as server:
        with leaving(server, endless):
            server.wait_for_metric("anagrid_searches_running", 1)
            with leaving(server, "/v1/grid", FILL | {"timeout_ms": 600_000}):
                server.wait_for_metric("anagrid_searches_waiting", 1)
            server.wait_for_metric(abandoned, 1)
        server.wait_for_metric(abandoned, 2)
        with leaving(server, "/v1/grid", grid):
            server.wait_for_metric("anagrid_searches_running", 1)
        server.wait_for_metric(abandoned, 3)
        assert server.get("/v1/phrases", letters="dormitory").json()["complete"]
        log = server.log()
    assert [line["status"] for line in log if line["status"] != 200] == [499] * 3
    assert {line["level"] for line in log} == {"info"}
