"""The live dictionary survives whatever happens to a loader."""

import gzip
import random
import subprocess
import time
from itertools import count

from loaders.database.writer import open_writer
from service.lookups.questions import CrosswordRequest, RackRequest
from service.store.catalog import FRESH_SECONDS
from service.store.tables import VERSIONED
from tests.support.dictionaries import asking, load_text, random_words
from tests.support.faults import failing_at
from tests.support.mysql import execute, wait_until
from tests.support.processes import ANAGRID, Server, environment
from tests.support.traffic import traffic

OLD, NEW = "cat\ta pet\ncot\ta bed\n", "cut\ta wound\n"


def live_words(url):
    """By the rotations, the shelves and the senses, which must agree."""
    with asking(url) as ask:
        results = ask(CrosswordRequest, pattern="??t", sort="alpha", define=True)["results"]
        words = [result["word"] for result in results if result["definition"]]
        assert ask.words(RackRequest, letters="ctaou", sort="alpha") == words
    return words


def assert_tidy(url):
    """Only the live version has rows, and the one that is kept."""
    named = execute(url, "SELECT version FROM dictionaries UNION SELECT version FROM kept_versions")
    assert set(execute(url, "SELECT id FROM versions")) == set(named)
    for table in VERSIONED:
        expected = set() if table.name == "clues" else set(named)  # a word list has no past clues
        assert set(execute(url, f"SELECT DISTINCT version FROM {table.name}")) == expected


def test_a_failure_at_each_statement_in_turn(url):
    outcomes = set()
    for number in count(1):
        load_text(url, OLD, language="und")
        assert_tidy(url)
        succeeded = False
        with failing_at(number) as failed:
            succeeded = "Published" in load_text(url, NEW)
        assert live_words(url) == (["cut"] if succeeded else ["cat", "cot"]), number
        if not failed:
            break
        outcomes.add(succeeded)
    assert number > 20
    assert outcomes == {False, True}  # a failure while sweeping comes after the switch


def test_a_failure_at_each_statement_of_the_first_migration(engine, new_database):
    for number in count(1):
        with new_database(engine) as url:
            with failing_at(number, writes_only=True) as failed, open_writer(url, print):
                break
            assert failed
            load_text(url, NEW, language="und")
            assert live_words(url) == ["cut"]
    assert number > 10


def test_a_loader_killed_outright(url, tmp_path):
    load_text(url, OLD)
    words = random_words(random.Random(0), "abcdefgh", 55_000, range(5, 12), decorated=False)
    (tmp_path / "big.txt").write_text("".join(f"{w.letters};{w.score}\n" for w in words))
    command = [ANAGRID, "load", tmp_path / "big.txt", "--name", "en"]
    with subprocess.Popen(command, env=environment(url), stderr=subprocess.DEVNULL) as loader:
        wait_until(lambda: execute(url, "SELECT 1 FROM words WHERE version = 2 LIMIT 1"))
        loader.kill()
    assert live_words(url) == ["cat", "cot"]
    assert "Clearing away version 2" in load_text(url, NEW)
    assert live_words(url) == ["cut"]
    assert_tidy(url)


def test_two_loaders_take_turns_and_lose_nothing(url, tmp_path):
    load_text(url, "cat\ta pet\n")
    loaders = []
    with open_writer(url, print):
        for word in ("cot", "cut"):
            (tmp_path / word).write_text(f"{word}\ta thing\n")
            command = [ANAGRID, "load", tmp_path / word, "--name", "en", "--add"]
            loaders.append(
                subprocess.Popen(command, env=environment(url), stderr=subprocess.PIPE, text=True)
            )
            assert any("Another loader" in line for line in loaders[-1].stderr)
    for loader in loaders:
        loader.communicate()
        assert loader.returncode == 0
    assert live_words(url) == ["cat", "cot", "cut"]
    assert_tidy(url)


def test_readers_see_one_whole_version_throughout_reloads(url):
    targets = [
        "/v1/crossword?pattern=?a*&total=true&limit=30&define=true",
        "/v1/crossword?pattern=*ab*&total=true",
        "/v1/rack?letters=abcab??&total=true",
        "/v1/phrases?letters=abcabca&timeout_ms=10000",
    ]

    def word_list(seed):
        words = random_words(random.Random(seed), "abc", 400, range(2, 9), decorated=False)
        return "word,score,definition\n" + "".join(
            f"{w.letters},{w.score},of {seed}\n" for w in words
        )

    def replies(server):
        return [server.get(target).text for target in targets]

    whole = []
    with Server(url, search_workers=1) as server:
        for seed in (0, 1):
            load_text(url, word_list(seed), language="und")
            time.sleep(FRESH_SECONDS)  # until every process has noticed
            whole.append(replies(server))
        with traffic([server], targets, clients=3) as exchanges:
            for seed in (0, 1) * 4:
                load_text(url, word_list(seed))
                wait_until(lambda seed=seed: replies(server) == whole[seed])
    assert len({*whole[0], *whole[1]}) == 2 * len(targets)
    assert {each.response.text for each in exchanges} == {*whole[0], *whole[1]}


def test_under_a_memory_cap_a_small_list_loads_and_a_huge_one_is_one_line(sqlite_url, tmp_path):
    def load(content):
        (tmp_path / "words").write_bytes(content)
        command = f"ulimit -v 300000; {ANAGRID} load {tmp_path / 'words'} --name en"
        return subprocess.run(
            command,
            shell=True,
            env=environment(sqlite_url),
            capture_output=True,
            text=True,
            check=False,
        )

    assert load(b"cat\n").returncode == 0
    long = load(gzip.compress(b"a" * (200 << 20), 1))
    assert "longer than the limit" in long.stderr.splitlines()[-1]
    huge = load(gzip.compress(b'["' + b"a" * (200 << 20), 1))
    progress, failure = huge.stderr.splitlines()
    assert (huge.returncode, progress[:4], failure[:22]) == (1, "Read", "anagrid: Out of memory")
