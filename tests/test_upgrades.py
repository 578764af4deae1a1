"""The two promises: released databases open whole once migrated, and released replies stay."""

from itertools import count

import pytest

from loaders.database.writer import open_writer
from service.errors import NotReady
from service.lookups.questions import AnagramsRequest, CrosswordRequest, RackRequest, WordRequest
from service.phrases.questions import PhrasesRequest
from service.store.catalog import SCHEMA_REVISION
from service.words import screen_lists
from tests.support.dictionaries import asking, load_bank, load_text
from tests.support.faults import failing_at
from tests.support.mysql import execute
from tests.support.processes import Server, anagrid
from tests.support.released import OLD_REVISIONS, RELEASES, REVISIONS, recorded_replies, restore


@pytest.fixture(params=REVISIONS)
def released(request, url):
    return migrated(url, request.param)


def migrated(url, revision):
    restore(url, revision)
    assert anagrid(url, "migrate").returncode == 0
    return url


def revision(url):
    return execute(url, "SELECT version_num FROM alembic_version")[0][0]


def assert_whole(url):
    with asking(url) as ask:
        assert ask(CrosswordRequest, pattern="*", total=True)["total"] == 45
        assert ask.words(AnagramsRequest, letters="lorac") == ["carol", "coral", "Carlo", "calor"]
        assert ask.words(CrosswordRequest, pattern="??ic") == ["laic"]
        assert ask.words(CrosswordRequest, enumeration="3,5") == ["ice cream"]
        assert ask.words(RackRequest, letters="tesk") == ["set"]
        assert ask(PhrasesRequest, letters="dormitory")["results"][0]["phrase"] == "dirty room"
        assert ask(WordRequest, word="geese")["definitions"][0]["lemma"] == "goose"
        assert ask.words(CrosswordRequest, pattern="?a??", clue="Not of the clergy")[0] == "laic"
        assert ask.words(CrosswordRequest, dictionary="es", pattern="a?o") == ["año", "ano"]
        [sense] = ask(WordRequest, dictionary="es", word="AÑO")["definitions"]
        assert sense["definition"] == "doce meses"
        assert [each.name for each in ask.library.catalog.dictionaries()] == ["en", "es"]


@pytest.mark.parametrize("schema", OLD_REVISIONS)
def test_a_query_migrates_nothing_and_a_server_answers_once_it_is_done(url, schema):
    restore(url, schema)
    with Server(url) as server:
        done = anagrid(url, "anagram", "lorac")
        assert (done.returncode, "`anagrid migrate`" in done.stderr) == (1, True)
        assert (server.get("/readyz").status_code, revision(url)) == (503, schema)
        assert anagrid(url, "migrate").returncode == 0
        assert server.words("/v1/anagrams", letters="lorac")[0] == "carol"
    assert revision(url) == SCHEMA_REVISION
    assert_whole(url)


@pytest.mark.parametrize("schema", OLD_REVISIONS)
def test_a_sqlite_file_is_copied_before_it_is_migrated(sqlite_url, tmp_path, schema):
    restore(sqlite_url, schema)
    before = execute(sqlite_url, "SELECT * FROM words")
    assert f"anagrid.db.schema-{schema}" in anagrid(sqlite_url, "migrate").stderr
    copy = f"{sqlite_url}.schema-{schema}"
    assert (revision(copy), execute(copy, "SELECT * FROM words")) == (schema, before)


@pytest.mark.parametrize("schema", ["0001", "0004"])
def test_what_was_stored_is_screened_and_labelled(url, schema, monkeypatch, tmp_path):
    """Stand-ins for slurs, since the released databases have none."""
    lists = screen_lists.LISTS.read_text().replace(
        "[offensive]", "[offensive] goose ice-cream oreo"
    )
    (tmp_path / "screen.txt").write_text(lists)
    monkeypatch.setattr(screen_lists, "LISTS", tmp_path / "screen.txt")
    migrated(url, schema)
    for lookups in ("database", "memory"):
        with asking(url, lookups=lookups) as ask:
            assert ask.words(CrosswordRequest, pattern="goos?") == []
            assert ask.words(RackRequest, letters="icecream", min_length=6) == []
            assert ask.words(CrosswordRequest, pattern="*", only="offensive") == [
                "ice cream",
                "goose",
            ]
            assert [ask(WordRequest, word=w)["labels"] for w in ("cat", "Carlo")] == [
                ["standard", "everyday"],
                [],
            ]
            assert "oreo" not in ask.words(CrosswordRequest, length=4, clue="Twist-off snack")
            assert bool(ask(WordRequest, word="geese")["definitions"]) == (schema == "0004")


def test_a_migration_that_fails_at_any_step_can_be_run_again(engine, new_database):
    for number in count(1, 9):
        with new_database(engine) as url:
            restore(url, "0001")
            with failing_at(number) as failed, open_writer(url, print):
                break
            assert failed
            assert anagrid(url, "migrate").returncode == 0
            assert_whole(url)
    assert number > 50


def test_commands_that_read(released):
    for command, shown in {
        "anagram lorac": "carol",
        "crossword ?a?? --clue Clergy": "laic",
        "rack tesk": "set",
        "word geese": "honks",
        "phrases dormitory": "dirty room",
        "jumble dewil": "wield",
        "grid": "cut",
        "grid --fills 1": "cut",
        "solve --clue 1a=Pet": "t\n",
        "dictionaries": "es\tes",
        "export --name es": "año",
        "load - --name es --add --dry-run": "would have",
    }.items():
        done = anagrid(released, *command.split(), stdin="sol;5" if "load" in command else "c?t")
        assert (done.returncode, shown in done.stdout + done.stderr) == (0, True), done.stderr


@pytest.mark.parametrize("options", [[], ["--add"], ["--if-missing"]], ids=str)
@pytest.mark.parametrize("schema", REVISIONS)
def test_a_load_migrates_and_sees_the_old_dictionary_and_its_language(url, schema, options):
    restore(released := url, schema)
    done = anagrid(released, "load", "-", "--name", "es", *options, stdin="año;99\nano;98\n")
    assert done.returncode == 0, done.stderr
    with asking(released) as ask:
        assert ask.words(CrosswordRequest, dictionary="es", pattern="a?o") == ["año", "ano"]
        assert ask.library.catalog.dictionary("es").alphabet.language == "es"


@pytest.mark.usefixtures("small_book")
def test_the_other_commands_that_write(released, small_wordnet):
    assert (
        "1 removed"
        in anagrid(released, "load", "--name", "es", "--remove", "-", stdin="ano").stderr
    )
    assert anagrid(released, "export", "--name", "es").stdout.split().count("año") == 1
    assert anagrid(released, "load-definitions", small_wordnet).returncode == 0
    assert anagrid(released, "drop", "es").returncode == 0
    assert anagrid(released, "purge", "es").returncode == 0
    assert execute(
        released,
        "SELECT kind FROM versions WHERE kind NOT IN ('clue bank', 'wiktionary') ORDER BY kind",
    ) == [
        ("clue book",),
        ("definitions",),
        ("word list",),
    ]


def test_a_released_earlier_version_can_be_restored(url):
    assert anagrid(migrated(url, "0011"), "restore", "es").returncode == 0
    assert anagrid(url, "export", "--name", "es").stdout == "antes\n"


def test_a_released_clue_bank_is_read_and_added_to(url):
    migrated(url, "0004")
    for _ in range(2):
        with asking(url) as ask:
            assert ask.words(CrosswordRequest, length=4, clue="Twist-off snack")[0] == "oreo"
        load_bank(url, "GOOSE\tSilly one\n", add=True)


def test_a_released_dictionary_takes_a_layer_and_a_clue_bank(released):
    load_text(released, "CORAL;0\nICECREAM;90\nLORAC;40\n", "mine")
    load_bank(released, "GOOSE\tSilly one\n")
    with asking(released, default_dictionary="mine,en") as ask:
        assert ask.words(AnagramsRequest, letters="lorac") == ["carol", "lorac", "Carlo", "calor"]
        assert ask.words(CrosswordRequest, pattern="*", limit=1) == ["ice cream"]
        assert ask.words(CrosswordRequest, length=5, clue="Silly one")[0] == "goose"
    load_text(released, "ICECREAM;70\nNASA;70\n", add=True)
    with asking(released) as ask:
        assert [ask(WordRequest, word=w)["word"] for w in ("icecream", "nasa")] == [
            "ice cream",
            "NASA",
        ]


def as_released(reply, recorded):
    """The reply without the fields and labels that have been added since."""
    if (
        isinstance(reply, dict)
        and "labels" in reply
        and "everyday" not in recorded.get("labels", ())
    ):
        reply = reply | {"labels": [each for each in reply["labels"] if each != "everyday"]}
    if isinstance(reply, dict) and isinstance(recorded, dict):
        return {
            name: as_released(reply[name], recorded[name]) for name in reply if name in recorded
        }
    if isinstance(reply, list) and isinstance(recorded, list) and len(reply) == len(recorded):
        return list(map(as_released, reply, recorded))
    return reply


@pytest.mark.parametrize("release", RELEASES)
def test_released_replies_are_unchanged_and_only_older_cursors_are_stale(url, release):
    migrated(url, RELEASES[release])
    for lookups in ("database", "memory"):
        with Server(url, lookups=lookups, search_workers=1) as server:
            cursors = {}  # the one that stands for each recorded one
            for each in recorded_replies(release):
                target, _, cursor = each["target"].partition("&cursor=")
                if cursor:
                    status = server.client.get(each["target"]).status_code
                    assert status == (409 if release in ("1.0.0", "1.1.0") else 200)
                    target += f"&cursor={cursors[cursor]}"
                response = server.client.request(
                    "POST" if each["body"] else "GET", target, json=each["body"]
                )
                reply, recorded = response.json(), each["reply"]
                if "next" in recorded and recorded["next"] and reply["next"]:
                    cursors[recorded["next"]], reply["next"] = reply["next"], recorded["next"]
                assert response.status_code == each["status"], target
                assert as_released(reply, recorded) == recorded, target


def test_a_later_schema_is_refused_and_never_taken_for_an_empty_database(url):
    load_text(url, "cat")
    execute(url, "UPDATE alembic_version SET version_num = '9999'")
    with asking(url) as ask, pytest.raises(NotReady, match="Upgrade Anagrid"):
        ask(AnagramsRequest, letters="cat")
    for options in ({}, {"add": True}, {"dry_run": True}):
        with pytest.raises(NotReady, match="Upgrade Anagrid"):
            load_text(url, "dog", **options)
