"""What proxies, monitors and odd clients send."""

import json
import socket
import time
from contextlib import ExitStack
from http.client import HTTPResponse

import httpx
import pytest

from tests.support.dictionaries import load_sample
from tests.support.processes import Server

BODY = b'{"words": ["cat"]}'
POST = b"POST /v1/words HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n"
H2C = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"
UNFINISHED = [b"", b"\r\n", POST, POST + b"Content-Length: 99\r\n\r\n{", HEALTH + POST]


@pytest.fixture(scope="module")
def sample_url(shared, small_wordnet):
    """The engine makes no difference here."""
    return shared("sqlite", load_sample, small_wordnet)


def connect(server, data):
    connection = socket.create_connection(("127.0.0.1", httpx.URL(server.address).port), 60)
    connection.sendall(data)
    return connection


def reply_to(connection):
    with HTTPResponse(connection) as response:
        response.begin()
        return response.status, json.loads(response.read())


def wait_until_closed(connection):
    while connection.recv(1 << 16):
        continue


@pytest.mark.parametrize(
    "parts",
    [
        [b"Content-Length: 18\r\n\r\n" + BODY],
        [b"Content-Length: 18\r\n\r\n", BODY],
        [b"Transfer-Encoding: chunked\r\n\r\n12\r\n" + BODY, b"\r\n0\r\n\r\n"],
    ],
    ids=["whole", "body later", "chunked"],
)
def test_an_offer_to_upgrade_loses_no_body(server, parts):
    with connect(server, POST + H2C) as connection:
        for part in parts:
            server.get("/healthz")  # so that the server has read what came before
            connection.sendall(part)
        status, reply = reply_to(connection)
        assert (status, reply["results"][0]["word"]) == (200, "cat")
        connection.sendall(HEALTH)
        assert reply_to(connection) == (200, {"status": "ok"})


def test_a_replys_head_and_body_arrive_together(server):
    for _ in range(20):
        with connect(server, HEALTH) as connection:
            assert connection.recv(1 << 16).endswith(b'{"status":"ok"}')


def test_connect_is_refused(server):
    with connect(server, b"CONNECT /healthz HTTP/1.1\r\nHost: x\r\n\r\n") as connection:
        assert reply_to(connection)[0] == 400


def test_head_is_get_without_the_body(server):
    counted = 'anagrid_requests_total{method="HEAD",route="/readyz",status="200"}'
    before = server.metric(counted)
    targets = ["/", "/docs", "/static/app.js", "/healthz", "/readyz", "/v1/words/none", "/v1/grid"]
    targets += ["/v1/crossword?pattern=*", "/v1/phrases?letters=cat", "/datamuse/sug?s=ca"]
    for target in targets:
        head, get = server.client.head(target), server.get(target)
        for response in (head, get):
            del response.headers["Date"], response.headers["X-Request-ID"]
        assert (head.status_code, head.headers, head.content) == (get.status_code, get.headers, b"")
    assert server.metric(counted) == before + 1
    assert server.client.put("/v1/anagrams").headers["Allow"] == "GET, HEAD, POST"


@pytest.mark.parametrize("target", ["/v1/crossword?pattern=*", "/static/app.js"])
def test_gzip_is_sent_only_if_it_is_accepted_and_a_304_varies_too(server, target):
    for accepted, encoding in {
        "gzip": "gzip",
        "br;q=0, gzip;q=0.5": "gzip",
        "gzip;q=0": None,
        "gzip ; Q=0.000, identity": None,
        "identity": None,
    }.items():
        whole = server.get(target, {"Accept-Encoding": accepted})
        again = server.get(target, {"If-None-Match": whole.headers["ETag"]})
        assert (whole.headers.get("Content-Encoding"), again.status_code) == (encoding, 304)
        assert whole.headers["Vary"] == again.headers["Vary"] == "Accept-Encoding"


def test_unfinished_requests_are_closed_and_an_idle_connection_outlasts_them(sample_url):
    with Server(sample_url, request_timeout_s=1) as server, ExitStack() as stack:
        idle = stack.enter_context(connect(server, HEALTH))
        reply_to(idle)
        for connection in [stack.enter_context(connect(server, data)) for data in UNFINISHED]:
            wait_until_closed(connection)
        idle.sendall(HEALTH)
        assert reply_to(idle)[0] == 200


def test_a_request_that_has_begun_is_not_closed_as_idle(sample_url):
    with Server(sample_url, keep_alive_s=1) as server, connect(server, HEALTH) as connection:
        reply_to(connection)
        connection.sendall(HEALTH[:9])
        time.sleep(1.3)
        connection.sendall(HEALTH[9:])
        assert reply_to(connection)[0] == 200
        wait_until_closed(connection)


def test_sigterm_does_not_wait_for_unfinished_requests(sample_url):
    """The server would wait out its whole grace, which is an hour here, and then complain."""
    with Server(sample_url, max_timeout_ms=3_600_000) as server, ExitStack() as stack:
        for data in UNFINISHED:
            stack.enter_context(connect(server, data))
        server.get("/healthz")
        server.process.terminate()
        server.process.wait(20)
        assert {line["level"] for line in server.log()} == {"info"}


def test_a_root_path_may_be_passed_on_or_stripped(sample_url):
    with Server(sample_url, root_path="tools/words/") as server:
        for prefix in ("/tools/words", ""):
            assert server.words(f"{prefix}/v1/anagrams", letters="mier") == ["rime"]
            assert server.get(f"{prefix}/openapi.json").json()["servers"] == [
                {"url": "/tools/words"}
            ]
            for path in ("/", "/docs", "/static/app.js", "/swagger/swagger-ui.css"):
                assert server.get(prefix + path).status_code == 200
        assert server.get("/tools/words?tool=grid").headers["Location"] == "/tools/words/?tool=grid"
