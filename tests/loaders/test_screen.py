"""No slur is shown unless a request asks, whichever way it came in."""

import pytest

from loaders.screen import Screen
from service.crosswords.questions import GridRequest
from service.lookups.questions import CrosswordRequest, WordRequest
from service.words.tags import OFFENSIVE
from tests.support.dictionaries import asking, load_bank, load_text
from tests.support.processes import anagrid

LIST = "word,score,tags\nwop,50,\nwet back,45,\nOHSHIT,40,\nKikes,35,name\ncat,30,\nRome,20,\n"


def shown(url, **fields):
    with asking(url) as ask:
        return ask.words(CrosswordRequest, pattern="*", **fields)


@pytest.mark.parametrize(
    "letters", ["dishitout", "pushit", "misseshits", "cashitem", "whoreads", "dagobert"]
)
def test_innocent_words_that_run_together_are_not_marked(letters):
    assert Screen().bits_of_letters(letters) == 0


@pytest.mark.parametrize(
    "letters", ["ohshit", "dogshit", "upshitcreek", "dirtykike", "whoredom", "wetback"]
)
def test_offensive_ones_are(letters):
    assert Screen().bits_of_letters(letters) == OFFENSIVE


def test_hide_adds_to_the_default_and_none_lifts_it(url):
    load_text(url, LIST.replace("wet back", "white trash"))
    for hide in ("offensive", "phrase", "inflection,abbreviation", "sensitive"):
        assert shown(url, hide=hide) == ["cat", "Rome"]
    assert shown(url, hide="name") == shown(url, hide="none,offensive,name") == ["cat"]
    assert shown(url, hide="none,name,phrase") == ["wop", "OHSHIT", "cat"]
    assert shown(url, hide="none", only="standard") == ["wop", "cat"]


def test_a_tags_column_overrules_the_screen_and_other_languages_have_none(sqlite_url):
    said = load_text(sqlite_url, "word,tags\nwop,none\nspic,standard\ndago,sensitive\nkike,\n")
    assert (sorted(shown(sqlite_url)), "1 entries were marked" in said) == (
        ["dago", "spic", "wop"],
        True,
    )
    load_text(sqlite_url, "slut;5", language="sv")
    assert shown(sqlite_url) == ["slut"]


@pytest.mark.parametrize("shape", ["words", "scored", "signed", "squashed", "jsonl"])
def test_an_export_that_is_loaded_again_shows_no_slur(sqlite_url, shape):
    load_text(sqlite_url, LIST.replace("wet back", "white trash"))
    exported = anagrid(sqlite_url, "export", "--format", shape).stdout
    load_text(sqlite_url, exported, "copy")
    assert sorted(map(str.lower, shown(sqlite_url, dictionary="copy"))) == ["cat", "rome"]


def test_a_banks_innocent_answers_are_found(sqlite_url):
    load_text(sqlite_url, "cat;5")
    load_bank(sqlite_url, "PUSHIT\tGo too far\nOHSHIT\tGo too far\n")
    with asking(sqlite_url) as ask:
        assert ask.words(CrosswordRequest, length=6, clue="Go too far") == ["pushit"]


def test_a_clue_lifts_no_sensitive_entry_into_a_fill(sqlite_url):
    load_text(sqlite_url, "word,score,definition\nrape,60,a crop grown for oil\nrope,10,a cord\n")
    with asking(sqlite_url) as ask:
        assert "sensitive" in ask(WordRequest, word="rape")["labels"]
        grid = {"rows": ["r?pe"], "clues": {"1a": "A crop grown for oil"}, "fills": 1}
        assert ask(GridRequest, **grid)["fills"] == [["rope"]]
        assert ask(GridRequest, **grid, exclude=["rope"])["fills"] == [["rape"]]
