"""A database that dies, hangs, fills up or replicates. benchmarks/reliability.py times it."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pymysql
import pytest

from tests.support.dictionaries import SAMPLE_LIST, load_text
from tests.support.mysql import QUICK, MySQLServer, execute, scratch_schema, wait_until, with_schema
from tests.support.processes import Server
from tests.support.traffic import traffic

TARGETS = [
    "/v1/anagrams?letters=lorac",
    "/v1/crossword?pattern=?a*&total=true",
    "/v1/rack?letters=cats",
    "/v1/phrases?letters=dormitory&timeout_ms=10000",
]


@pytest.fixture(scope="module")
def mysql(own_mysqld):
    with MySQLServer(*QUICK, "--gtid-mode=ON", "--enforce-gtid-consistency=ON") as mysql:
        yield mysql


@pytest.fixture
def url(mysql):
    with scratch_schema(mysql.url) as url:
        load_text(url, SAMPLE_LIST)
        yield url


def is_ready(server):
    return server.get("/readyz").status_code == 200


@pytest.mark.parametrize(("harm", "mend"), [("kill", "start"), ("freeze", "thaw")])
def test_every_reply_is_right_or_a_503_and_service_resumes(mysql, url, harm, mend):
    with Server(url, query_timeout_ms=500, search_workers=1) as server:
        right = {target: server.get(target).text for target in TARGETS}
        with traffic([server], TARGETS, clients=6) as exchanges:
            wait_until(lambda: len(exchanges) > 30)
            getattr(mysql, harm)()
            try:
                wait_until(
                    lambda: {e.target for e in exchanges if e.response.is_error} == set(TARGETS)
                )
                assert (is_ready(server), server.get("/healthz").status_code) == (False, 200)
                assert "anagrid_database_up 0" in server.get("/metrics").text
            finally:
                getattr(mysql, mend)()
            wait_until(lambda: all(e.response.is_success for e in exchanges[-50:]))
    for target, response, _ in exchanges:
        assert response.text == right[target] or (
            response.status_code,
            response.headers["Retry-After"],
        ) == (503, "1")


def test_lookups_from_memory_outlast_their_database(mysql, url):
    with Server(url, lookups="memory", query_timeout_ms=300) as server:
        right = [server.get(target).text for target in TARGETS[:3]]
        wait_until(lambda: is_ready(server))
        mysql.freeze()
        try:
            wait_until(lambda: "cannot check the live version" in server.log_text())
            assert [server.get(target).text for target in TARGETS[:3]] == right
            assert (is_ready(server), server.metric("anagrid_database_up")) == (True, 0)
        finally:
            mysql.thaw()


def test_it_starts_before_its_database(mysql, url):
    mysql.kill()
    with Server(url) as server:
        try:
            assert (is_ready(server), server.get("/healthz").status_code) == (False, 200)
        finally:
            mysql.start()
        assert server.words("/v1/crossword", pattern="la?c") == ["laic"]


def test_a_database_with_no_free_connection(mysql, url):
    execute(mysql.url, "CREATE USER one WITH MAX_USER_CONNECTIONS 1", "GRANT SELECT ON *.* TO one")
    with ExitStack() as hog:
        hog.enter_context(pymysql.connect(host="127.0.0.1", port=mysql.port, user="one"))
        with Server(url.replace("root@", "one@")) as server:
            assert server.get(TARGETS[0]).status_code == 503
            hog.close()
            wait_until(lambda: is_ready(server))


def test_lookups_past_the_queue_are_shed(mysql, url):
    with (
        Server(url, pool_size=1, lookup_queue=2, query_timeout_ms=60_000) as server,
        ThreadPoolExecutor(8) as threads,
    ):
        wait_until(lambda: is_ready(server))
        mysql.freeze()
        try:
            asked = [threads.submit(server.get, TARGETS[0]) for _ in range(8)]
            wait_until(lambda: sum(each.done() for each in asked) == 5)
        finally:
            mysql.thaw()
        kinds = sorted(each.result().json().get("type", "") for each in asked)
    assert kinds == [""] * 3 + ["urn:anagrid:problem:overloaded"] * 5


def test_a_reload_on_the_source_reaches_a_replica_whole(mysql, url):
    options = ("--server-id=2", "--gtid-mode=ON", "--enforce-gtid-consistency=ON", "--read-only")
    with MySQLServer(*QUICK, *options) as replica:
        source = f"SOURCE_HOST='127.0.0.1', SOURCE_PORT={mysql.port}, SOURCE_USER='root'"
        execute(
            replica.url,
            f"CHANGE REPLICATION SOURCE TO {source}, SOURCE_AUTO_POSITION=1, SOURCE_SSL=1",
            "START REPLICA",
        )
        replica_url = with_schema(replica.url, url.rpartition("/")[2])
        lists = [SAMPLE_LIST, SAMPLE_LIST.replace(";5", ";4").replace(";6", ";7") + "claro;99\n"]
        with (
            Server(url, search_workers=1) as first,
            Server(replica_url, search_workers=1) as second,
        ):

            def replies(server):
                return [server.get(target).text for target in TARGETS]

            wait_until(lambda: is_ready(second))
            old = replies(first)
            with traffic([first, second], TARGETS) as exchanges:
                # Stalled, the replica later applies a switch and its sweep with no gap between.
                execute(replica.url, "STOP REPLICA SQL_THREAD")
                for turn in range(1, 6):
                    load_text(url, lists[turn % 2])
                assert replies(second) == old
                execute(replica.url, "START REPLICA SQL_THREAD")
                wait_until(
                    lambda: second.metric('anagrid_dictionary_version{dictionary="en"}') == 6
                )
                new = wait_until(lambda: not set(now := replies(first)) & set(old) and now)
                wait_until(lambda: replies(second) == new)
            assert {each.response.text for each in exchanges} == {*old, *new}

            page = first.get("/v1/anagrams", letters="lorac", limit=2).json()
            assert second.words("/v1/anagrams", letters="lorac", cursor=page["next"]) == [
                "coral",
                "Carlo",
                "calor",
            ]
