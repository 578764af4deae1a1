"""What a load or a drop replaced can be brought back, and an export loses nothing."""

import json

import pytest

from service.store.contents import all_definitions, all_entries
from tests.support.dictionaries import asking, load_bank, load_text
from tests.support.mysql import execute
from tests.support.processes import anagrid


def words(url):
    return anagrid(url, "export", "--name", "mine").stdout.split()


def test_restore_undoes_a_load_and_then_itself(url):
    assert "is kept" not in load_text(url, "cat;5", "mine")
    assert anagrid(url, "restore", "mine").returncode == 1
    assert "`anagrid restore mine`" in load_text(url, "dog;5", "mine")
    load_text(url, "dog;5", "mine")  # unchanged, so it replaces nothing
    for expected in (["cat"], ["dog"], ["cat"]):
        assert anagrid(url, "restore", "mine").returncode == 0
        assert (
            words(url)
            == anagrid(url, "crossword", "???", "--dictionary", "mine").stdout.split()
            == expected
        )


def test_restore_undoes_a_drop_and_then_itself(url):
    load_text(url, "cat;5", "mine")
    assert "`anagrid restore mine`" in anagrid(url, "drop", "mine").stderr
    assert "earlier version of: mine" in anagrid(url, "dictionaries").stderr
    for expected in (["cat"], [], ["cat"], []):
        assert (anagrid(url, "restore", "mine").returncode, words(url)) == (0, expected)
    load_text(url, "dog;5", "mine")
    assert (anagrid(url, "restore", "mine").returncode, words(url)) == (0, ["cat"])


def test_a_clue_bank_is_restored(url):
    load_text(url, "cat;5")
    load_bank(url, "CAT\tPet that purrs\n")
    assert "`anagrid restore @clues`" in load_bank(url, "DOG\tPet that barks\n")
    assert anagrid(url, "restore", "clues").returncode == 0
    assert anagrid(url, "clues", "cat").stdout == "Pet that purrs\n"


def test_one_version_is_kept_until_it_is_purged(url):
    for word in ("cat", "dog", "emu"):
        load_text(url, f"{word};5", "mine")
    assert sorted(execute(url, "SELECT letters FROM words")) == [("dog",), ("emu",)]
    assert anagrid(url, "purge", "mine").returncode == 0
    assert execute(url, "SELECT letters FROM words") == [("emu",)]
    assert [anagrid(url, command, "mine").returncode for command in ("restore", "purge")] == [1, 1]


def stored(url, name):
    with asking(url) as ask:
        version = ask.library.catalog.dictionary(name)
        return (
            version.alphabet,
            version.sources,
            version.stats,
            list(all_entries(version)),
            list(all_definitions(version)),
        )


@pytest.mark.parametrize("language", ["en", "es"])
def test_jsonl_loads_back_to_the_same_dictionary(url, language):
    rows = "año,60.125,,doce meses\nAño,50,,a name\nano,60.5,offensive,\nwop,9,none,\nNASA,,,\n"
    load_text(
        url,
        f"word,score,tags,definition\n{rows}ice cream,1,sensitive,<b>cold</b>\n",
        "mine",
        language=language,
    )
    load_text(url, "TOTAL;7\nTOPDOG;7\n", "mine", add=True)
    exported = anagrid(url, "export", "--name", "mine", "--format", "jsonl").stdout
    assert all("word" in json.loads(line) for line in exported.splitlines())
    load_text(url, exported, "copy")
    assert stored(url, "copy") == stored(url, "mine")


def test_an_edited_export_loads_as_it_reads(sqlite_url):
    load_text(sqlite_url, "cat;50.5")
    exported = anagrid(sqlite_url, "export", "--format", "jsonl").stdout
    load_text(sqlite_url, exported)
    load_text(
        sqlite_url, exported.replace('"score": 50', '"score": 9') + '{"word": "wop", "score": 5}'
    )
    assert anagrid(sqlite_url, "export", "--format", "scored").stdout == "cat;9\nwop;5\n"
    assert anagrid(sqlite_url, "crossword", "???").stdout == "cat\n"


def test_an_export_by_length_overwrites_no_rows_that_it_lacks(sqlite_url, tmp_path):
    load_text(sqlite_url, "cat;5")
    (tmp_path / "3.txt").write_text("cat\ndog\n")
    assert anagrid(sqlite_url, "export", "--by-length", tmp_path).returncode == 1
    load_text(sqlite_url, "dog;5\nemu;5", add=True)
    assert anagrid(sqlite_url, "export", "--by-length", tmp_path).returncode == 0
    assert (tmp_path / "3.txt").read_text() == "cat\ndog\nemu\n"
