"""MySQL as operators set it up: passwords, TLS, tight limits, and a NAT in between."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from urllib.parse import quote

import numpy as np
import pytest

from loaders.database.writer import open_writer
from service.errors import BadSetting, Unavailable
from service.store.database import Database
from service.store.packs import read_pack
from service.store.versions import Kind
from service.words.letters import ENGLISH
from tests.support.dictionaries import asking, load_text, load_words, random_words
from tests.support.mysql import QUICK, MySQLServer, execute, scratch_schema
from tests.support.relay import relay


@pytest.fixture(scope="module")
def mysql(own_mysqld):
    with MySQLServer(*QUICK) as mysql:
        yield mysql


@pytest.fixture
def url(mysql):
    with scratch_schema(mysql.url) as url:
        yield url


@contextmanager
def globally(mysql, name, value):
    execute(mysql.url, f"SET GLOBAL {name} = {value}")
    try:
        yield
    finally:
        execute(mysql.url, f"SET GLOBAL {name} = DEFAULT")


def is_encrypted(url):
    with closing(Database(url, 1, 30_000)) as database:
        return bool(database.rows("SHOW STATUS LIKE 'Ssl_cipher'")[0][1])


@pytest.mark.parametrize(("user", "password"), [("a", "pässwort"), ("b", "€ 5@%")])
def test_any_password(mysql, url, user, password):
    execute(url, f"CREATE USER {user} IDENTIFIED BY '{password}'", f"GRANT ALL ON *.* TO {user}")
    own = url.replace("root@", f"{user}:{quote(password, safe='ä€')}@")
    load_text(own, "cat;5")
    assert is_encrypted(own)


def test_tls_is_used_as_asked(mysql, url):
    authority = f"ssl_ca={mysql.authority}"
    for options, expected in {
        "ssl=true": True,
        "ssl_disabled=false": True,
        "ssl_verify_cert=false": True,
        f"{authority}&ssl_verify_cert=true": True,
        f"{authority}&ssl_check_hostname=false": True,
        "ssl=false": False,
        "ssl_disabled=true": False,
    }.items():
        assert is_encrypted(f"{url}?{options}") == expected, options
    load_text(f"{url}?{authority}&ssl_verify_cert=true", "cat;5")


def test_a_check_that_fails_refuses_the_connection(mysql, url):
    """The server's certificate is of its own authority, and names no host."""
    stranger = mysql.authority.with_name("client-cert.pem")
    for options in (
        "ssl_check_hostname=true",
        "ssl_verify_identity=true",
        "ssl_verify_cert=true",
        f"ssl_ca={stranger}&ssl_verify_cert=true",
        f"ssl_ca={mysql.authority}",
        f"ssl_ca={mysql.authority}&ssl_verify_cert=true&ssl_verify_identity=true",
    ):
        with pytest.raises(Unavailable) as raised:
            is_encrypted(f"{url}?{options}")
        assert "certificate verify failed" in raised.value.for_operator(), options


def test_connections_that_a_nat_has_dropped_fail_no_query(mysql, url):
    with (
        relay(mysql.port) as (port, forget),
        closing(Database(url.replace(f":{mysql.port}", f":{port}"), 3, 5_000)) as database,
        ThreadPoolExecutor(3) as threads,
    ):

        def connections():
            asked = threads.map(database.rows, ["SELECT CONNECTION_ID(), SLEEP(0.3)"] * 3)
            return {rows[0][0] for rows in asked}

        before = connections()
        forget()
        time.sleep(1.1)
        assert len(before) > 1
        assert before.isdisjoint(connections())


def test_a_loader_may_be_idle_for_longer_than_the_server_allows(mysql, url):
    load_text(url, "cat;5")
    with globally(mysql, "wait_timeout", 1), open_writer(url, print) as writer:
        time.sleep(2.2)
        assert writer.live("en")


def test_a_loader_waits_its_turn_for_longer_than_a_query_may_run(mysql, url):
    with globally(mysql, "max_execution_time", 200), ThreadPoolExecutor() as threads:
        with open_writer(url, print):
            second = threads.submit(load_text, url, "cat;5")
            time.sleep(1.5)
        assert "Published" in second.result()


def test_a_small_packet_is_enough_and_a_tiny_one_is_named(mysql, url):
    arrays = {"noise": np.random.default_rng(0).integers(0, 256, 9 << 20, np.uint8)}
    with globally(mysql, "max_allowed_packet", 1 << 20):
        load_words(url, random_words(random.Random(0), "abcdefgh", 20_000, [20], decorated=False))
        with open_writer(url, print) as writer:
            version = writer.begin_version(Kind.DEFINITIONS, "x", ENGLISH, [])
            writer.insert_pack(version, "noise", arrays)
            writer.publish("@noise", version, 0)
        with asking(url, query_timeout_ms=30_000) as ask:
            [stored] = ask.library.catalog.refresh().of_kind(Kind.DEFINITIONS)
            assert np.array_equal(read_pack(stored, "noise")["noise"], arrays["noise"])
    with (
        globally(mysql, "max_allowed_packet", 1 << 16),
        pytest.raises(BadSetting, match="max_allowed_packet is 65,536 bytes"),
    ):
        load_text(url, "cat;5")
