"""The two promises: released databases open as they are, and released replies stay."""

import pytest

from loaders.errors import LoadError
from service.errors import NotReady
from service.puzzles.requests import (
    AnagramsRequest,
    CrosswordRequest,
    PhrasesRequest,
    RackRequest,
    WordRequest,
)
from service.store.revisions import SCHEMA_REVISION
from tests.support.dictionaries import asking, load_bank, load_text
from tests.support.mysql import execute, wait_until
from tests.support.processes import Server, anagrid
from tests.support.released import RELEASES, REVISIONS, recorded_replies, restore
from tests.support.traffic import traffic


@pytest.fixture(params=REVISIONS)
def released(request, url):
    restore(url, request.param)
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


def test_a_released_database_opens_whole_before_and_after_migrating(released):
    assert_whole(released)
    assert anagrid(released, "migrate").returncode == 0
    assert revision(released) == SCHEMA_REVISION
    assert_whole(released)


def test_commands_that_read_need_no_migration_and_make_none(released):
    before = revision(released)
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
    assert revision(released) == before


@pytest.mark.parametrize("options", [[], ["--add"], ["--if-missing"]], ids=str)
def test_a_load_sees_the_old_dictionary_and_its_language(released, options):
    done = anagrid(released, "load", "-", "--name", "es", *options, stdin="año;99\nano;98\n")
    assert done.returncode == 0, done.stderr
    with asking(released) as ask:
        assert ask.words(CrosswordRequest, dictionary="es", pattern="a?o") == ["año", "ano"]
        assert ask.library.catalog.dictionary("es").alphabet.language == "es"


def test_the_other_commands_that_write(released, small_wordnet):
    assert (
        "1 removed"
        in anagrid(released, "load", "--name", "es", "--remove", "-", stdin="ano").stderr
    )
    assert anagrid(released, "export", "--name", "es").stdout.split().count("año") == 1
    assert anagrid(released, "load-definitions", small_wordnet).returncode == 0
    assert anagrid(released, "drop", "es").returncode == 0
    assert execute(
        released, "SELECT kind FROM versions WHERE kind <> 'clue bank' ORDER BY kind"
    ) == [
        ("definitions",),
        ("word list",),
    ]


def test_a_released_clue_bank_is_read_and_added_to(url):
    restore(url, "0004")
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
    """The reply without the fields that have been added since."""
    if isinstance(reply, dict) and isinstance(recorded, dict):
        return {
            name: as_released(reply[name], recorded[name]) for name in reply if name in recorded
        }
    if isinstance(reply, list) and isinstance(recorded, list) and len(reply) == len(recorded):
        return list(map(as_released, reply, recorded))
    return reply


@pytest.mark.parametrize("lookups", ["database", "memory"])
@pytest.mark.parametrize("release", RELEASES)
def test_released_replies_and_cursors_are_unchanged(url, release, lookups):
    restore(url, RELEASES[release])
    with Server(url, lookups=lookups, search_workers=1) as server:
        for each in recorded_replies(release):
            method = "POST" if each["body"] else "GET"
            response = server.client.request(method, each["target"], json=each["body"])
            assert response.status_code == each["status"], each["target"]
            assert as_released(response.json(), each["reply"]) == each["reply"], each["target"]


def test_a_server_keeps_answering_across_additive_migrations(url):
    restore(url, "0001")
    targets = ["/readyz", "/v1/dictionaries", "/v1/crossword?pattern=?a*&define=true"]
    with Server(url) as server, traffic([server], targets) as exchanges:

        def keep_asking():
            seen = len(exchanges)
            wait_until(lambda: len(exchanges) > seen + 30)

        keep_asking()
        assert anagrid(url, "migrate").returncode == 0
        keep_asking()
        execute(  # what a later release might do
            url,
            "ALTER TABLE words ADD COLUMN syllables INTEGER",
            "ALTER TABLE versions ADD COLUMN note TEXT",
            "CREATE TABLE sounds (id INTEGER PRIMARY KEY)",
            "UPDATE alembic_version SET version_num = '0099'",
            "INSERT INTO versions (id, kind, digest, loaded_at, senses, alphabet, sources, census)"
            """ VALUES (77, 'sounds', 'x', '', 9, '{"language": "en", "kept": "", "vowels": "a","""
            """ "new": 1}', '[]', '')""",
            "INSERT INTO dictionaries (name, version) VALUES ('sounds', 77)",
        )
        keep_asking()
    assert {each.response.status_code for each in exchanges} == {200}
    assert len({each.response.text for each in exchanges}) == len(targets)
    assert_whole(url)
    with pytest.raises(LoadError, match="Upgrade Anagrid"):
        load_text(url, "dog")


def test_a_later_generation_is_refused_and_never_taken_for_an_empty_database(url):
    load_text(url, "cat")
    execute(url, "UPDATE alembic_version SET version_num = '9999'")
    with asking(url) as ask, pytest.raises(NotReady, match="Upgrade Anagrid"):
        ask(AnagramsRequest, letters="cat")
    for options in ({}, {"add": True}, {"dry_run": True}):
        with pytest.raises(NotReady, match="Upgrade Anagrid"):
            load_text(url, "dog", **options)
