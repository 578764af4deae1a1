import pytest

from loaders.word_lists import jobs
from service.puzzles.dictionaries import dictionary
from service.puzzles.requests import (
    AnagramsRequest,
    CrosswordRequest,
    PhrasesRequest,
    RackRequest,
    WordRequest,
)
from tests.support.dictionaries import asking


@pytest.fixture(scope="module")
def ask(builtin_url):
    with asking(builtin_url) as ask:
        yield ask


def test_anagrams(ask):
    lorac = [word.lower() for word in ask.words(AnagramsRequest, letters="lorac")]
    assert lorac[:2] == ["carol", "coral"]
    assert {"carlo", "calor"} <= set(lorac[2:])
    assert {"bared", "beard", "bread", "debar"} <= set(ask.words(AnagramsRequest, letters="abder"))
    assert ask.words(AnagramsRequest, letters="eepppr") == ["pepper"]
    assert ask.words(AnagramsRequest, letters="lnega", pattern="g????")[0] == "glean"


def test_patterns(ask):
    assert ask.words(CrosswordRequest, pattern="LA C")[0] == "laic"
    assert ask.words(CrosswordRequest, pattern="la@c") == ["laic"]
    assert "rime" in ask.words(CrosswordRequest, pattern="R ME")
    assert {"and", "any", "ant"} <= set(ask.words(CrosswordRequest, pattern="an "))
    assert {len(r["letters"]) for r in ask(CrosswordRequest, pattern="c…t")["results"]} == {5}
    assert ask.words(CrosswordRequest, pattern="*a*a*a*a*a*a*a*a*b") == []


def test_racks_and_phrases(ask):
    assert "test" not in ask.words(RackRequest, letters="tesk", limit=1000)
    assert ask.words(RackRequest, letters="ab?", limit=1000).count("baa") == 1
    assert ask(PhrasesRequest, letters="dormitory")["results"][0]["phrase"] == "dirty room"


@pytest.mark.parametrize(
    ("word", "tags"),
    [
        ("carol", []),
        ("Carlo", ["name"]),
        ("ice cream", ["phrase"]),
        ("NASA", ["abbreviation"]),
        *((word, ["offensive"]) for word in ("fucking", "shitpost", "wanker")),
        *((word, []) for word in ("cock", "spiky", "snigger", "niggardly", "shiitake", "tardy")),
    ],
)
def test_a_tag_holds_for_every_reading(ask, word, tags):
    assert ask(WordRequest, word=word)["tags"] == tags


def test_offensive_words_are_hidden_unless_asked_for(ask):
    assert "shit" not in ask.words(AnagramsRequest, letters="this")
    assert "shit" in ask.words(AnagramsRequest, letters="this", hide="none")


def test_loading_it_again_changes_nothing(ask, builtin_url):
    before, said = ask.library.consult("en", dictionary), []
    jobs.load(builtin_url, jobs.Load("en", builtin=True), said.append)
    assert said == ["en is unchanged."]
    assert ask.library.catalog.refresh().word_lists["en"].id == before["version"]
    assert 380_000 < before["entries"] < 420_000
    assert all(source["licence"] for source in before["sources"])
