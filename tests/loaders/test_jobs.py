from pathlib import Path

import pytest
import sqlalchemy as sa

from loaders.errors import LoadError
from loaders.word_lists import jobs
from service.errors import StaleCursor, UnknownDictionary
from service.puzzles.requests import CrosswordRequest, WordRequest
from service.store.tables import VERSIONED
from tests.support.dictionaries import asking, load_text
from tests.support.mysql import execute


def contents(url, name="en"):
    with asking(url) as ask:
        results = ask(CrosswordRequest, dictionary=name, pattern="*", hide="none")["results"]
    return {result["word"]: result["score"] for result in results}


def test_add_merges_and_keeps_the_higher_score(url):
    load_text(url, "word,score,definition,tags\ndarn,40,mend,offensive\ncat,50,,\n")
    load_text(url, "cat;30\ndarn;45\nemu;60\n", add=True)
    assert contents(url) == {"emu": 60, "cat": 50, "darn": 45}
    with asking(url) as ask:
        darn = ask(WordRequest, word="darn")
    assert (darn["tags"], darn["definitions"][0]["definition"]) == (["offensive"], "mend")


def test_remove_takes_out_whole_words(url, tmp_path):
    load_text(url, "darn;50\ndarnel;20\nice cream;60\n")
    (tmp_path / "out.txt").write_text("DARN\nicecream\nabsent\n")
    jobs.load(url, jobs.Load("en", remove=[str(tmp_path / "out.txt")]), print)
    assert contents(url) == {"darnel": 20}


def test_reloading_replaces_and_leaves_no_old_version(url):
    for text in ("OX a beast\nAX a tool", "dog;5", "emu;5"):
        load_text(url, text)
    assert contents(url) == {"emu": 5}
    assert execute(url, "SELECT id FROM versions") == [(3,)]
    for table in VERSIONED:
        assert execute(url, f"SELECT COUNT(*) FROM {table.name} WHERE version <> 3") == [(0,)]


def test_unchanged_data_is_not_loaded_again(url):
    load_text(url, "cat;5\ndog;6")
    assert "unchanged" in load_text(url, "dog;6\r\ncat;5")
    assert "unchanged" in load_text(url, "dog;6", add=True)
    assert "already" in load_text(url, "emu;6", if_missing=True)
    assert execute(url, "SELECT id FROM versions") == [(1,)]


def test_drop_deletes_one_dictionary(url):
    load_text(url, "cat;5", "one")
    load_text(url, "dog;5", "two")
    jobs.drop(url, "one", print)
    assert contents(url, "two") == {"dog": 5}
    assert execute(url, "SELECT letters FROM words") == [("dog",)]
    with pytest.raises(UnknownDictionary, match="These exist: two"):
        contents(url, "one")
    with pytest.raises(LoadError, match="no dictionary named 'one'"):
        jobs.drop(url, "one", print)


def test_a_dry_run_and_a_bad_file_write_nothing(url, engine):
    assert "would have 1 entries" in load_text(url, "cat;5", dry_run=True)
    with pytest.raises(LoadError, match="empty"):
        load_text(url, "")
    if engine == "sqlite":
        assert list(Path(sa.make_url(url).database).parent.iterdir()) == []
    else:
        assert execute(url, "SHOW TABLES") == []


def test_a_dictionary_keeps_its_language(url):
    load_text(url, "año;5", language="es")
    load_text(url, "año;6\nano;5")
    assert contents(url) == {"año": 6, "ano": 5}
    with pytest.raises(LoadError, match="language es"):
        load_text(url, "cat", add=True, language="en")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"name": "@wordnet"}, "cannot be a name"),
        ({"add": True}, "Load it first"),
        ({"language": "xx"}, "not known"),
    ],
)
def test_bad_options_are_named(sqlite_url, options, cause):
    with pytest.raises(LoadError, match=cause):
        load_text(sqlite_url, "cat", **options)


def test_a_cursor_does_not_outlive_its_dictionary(url):
    load_text(url, "cat;5\ncot;4")
    with asking(url) as ask:
        cursor = ask(CrosswordRequest, pattern="c?t", limit=1)["next"]
        load_text(url, "cut;5\ncot;4")
        with pytest.raises(StaleCursor):
            ask(CrosswordRequest, pattern="c?t", cursor=cursor)
