"""Layers, against one dictionary that was merged by hand."""

import random

import pytest

from service.crosswords.questions import GridRequest
from service.errors import BadInput, StaleCursor, UnknownDictionary, UnknownWord
from service.jumble.questions import JumbleRequest
from service.lookups.questions import AnagramsRequest, CrosswordRequest, RackRequest, WordRequest
from service.phrases.questions import PhrasesRequest
from tests.support.dictionaries import SAMPLE_LIST, asking, load_text, load_words, random_words
from tests.support.mysql import wait_until
from tests.support.processes import Server, anagrid

# Each has letters and lengths that the others lack.
LAYERS = {
    name: random_words(random.Random(name), letters, count, lengths, decorated=name == "low")
    for name, letters, count, lengths in (
        ("top", "abce", 150, (2, 3, 4, 7)),
        ("mid", "abdeй", 300, (2, 3, 4)),
        ("low", "abde", 700, (1, 3, 4, 5)),
    )
}


def merged_by_hand():
    """Best first. The upper lists have no tags or phrases, so those come from the lowest."""
    lowest, deciding = {word.letters: word for word in LAYERS["low"]}, {}
    for name, words in LAYERS.items():
        for word in words:
            banned = word.score == 0 and name != "low"
            known = lowest.get(word.letters, word)._replace(score=word.score)
            deciding.setdefault(word.letters, None if banned else known)
    return sorted(filter(None, deciding.values()), key=lambda word: -word.score)


def load(url):
    for name, words in LAYERS.items():
        load_words(url, words, name)
    load_words(url, merged_by_hand(), "whole")


@pytest.fixture(scope="module", params=["database", "memory"])
def ask(request, engine, shared):
    with asking(shared(engine, load), lookups=request.param) as ask:
        if request.param == "memory":
            ask.library.keep_in_memory()
        yield ask


def test_every_entry_is_as_in_the_merge_and_in_order(ask):
    fields = {"dictionary": "top,mid,low", "pattern": "*", "hide": "none"}
    results = ask.every_page(CrosswordRequest, limit=97, **fields)
    assert [(r["letters"], r["word"], r["score"], sorted(r["tags"])) for r in results] == [
        (w.letters, w.spelling, w.score, sorted(w.tags)) for w in merged_by_hand()
    ]


def test_each_question_has_the_answers_of_the_merge(ask):
    rng, answered = random.Random(0), 0

    def both(model, **fields):
        return [ask(model, dictionary=name, **fields) for name in ("top,mid,low", "whole")]

    for _ in range(25):
        letters = "".join(rng.choices("abcdeй", k=rng.randint(2, 5)))
        pattern = "".join(rng.choice([letter, "?", "*"]) for letter in letters)
        common = {"min_score": rng.choice([0, 50]), "total": True, "limit": 1000}
        for model, fields in (
            (AnagramsRequest, {"letters": letters}),
            (CrosswordRequest, {"pattern": pattern}),
            (RackRequest, {"letters": letters + "?"}),
        ):
            layered, whole = both(model, sort="alpha", **fields, **common)
            assert layered == whole | {"dictionary": "top,mid,low"}
            answered += bool(whole["total"])
        layered, whole = both(PhrasesRequest, letters=letters + "ab", **common)
        assert layered["total"] == whole["total"]
        layered, whole = both(GridRequest, rows=[letters[0] + "??", "#??"], fills=1)
        assert [s["total"] for s in layered["slots"]] == [s["total"] for s in whole["slots"]]
        assert len(layered["fills"]) == len(whole["fills"])
    assert answered > 50


@pytest.fixture
def mine(sample_url):
    load_text(sample_url, "CAROL;20\nCORAL;0\nICECREAM;90\nNASA;70\nDORMITORY;0\nLAIC;5\n", "mine")
    yield "mine,en"
    anagrid(sample_url, "drop", "mine")


def test_a_setters_list_adds_demotes_and_bans(ask_sample, mine):
    def ask(model, **fields):
        return ask_sample(model, dictionary=mine, **fields)

    anagrams = ask(AnagramsRequest, letters="lorac", hide="none")["results"]
    assert [(r["word"], r["score"]) for r in anagrams] == [
        ("Carlo", 31),
        ("carol", 20),
        ("calor", 17),
    ]
    cream = ask(WordRequest, word="icecream")
    assert (cream["spellings"], cream["tags"], cream["score"]) == (["ice cream"], ["phrase"], 90)
    assert ask(WordRequest, word="nasa")["word"] == "NASA"
    with pytest.raises(UnknownWord, match="mine bans coral"):
        ask(WordRequest, word="coral")
    clued = ask(CrosswordRequest, pattern="la?c", clue="Not of the clergy")["results"]
    assert (clued[0]["word"], clued[0]["score"]) == ("laic", 5)
    assert ask(GridRequest, rows=["cor??"], fills=1)["fills"] == []
    jumble = ask(JumbleRequest, scrambles=[{"letters": "lorac"}])
    assert "coral" not in [each["word"] for each in jumble["scrambles"][0]["results"]]


def test_a_length_whose_every_entry_is_banned_is_just_empty(ask_sample, mine):
    for model, fields in (
        (CrosswordRequest, {"length": 9, "clue": "Bedroom"}),
        (AnagramsRequest, {"letters": "dormitory"}),
        (RackRequest, {"letters": "dormitory", "min_length": 9}),
        (PhrasesRequest, {"letters": "dormitory", "max_words": 1}),
    ):
        assert ask_sample(model, dictionary=mine, **fields)["results"] == []
    grid = ask_sample(GridRequest, dictionary=mine, rows=["?" * 9], fills=1)
    assert (grid["slots"][0]["total"], grid["fills"]) == (0, [])


def test_commands_take_layers(sample_url, mine):
    assert anagrid(sample_url, "anagram", "lorac", "--dictionary", mine).stdout.split() == [
        "Carlo",
        "carol",
        "calor",
    ]
    exported = anagrid(sample_url, "export", "--name", mine, "--format", "scored").stdout
    assert "ice cream;90\n" in exported
    assert "coral" not in exported


def test_an_upper_layers_tags_and_definitions_count(sqlite_url):
    load_text(sqlite_url, SAMPLE_LIST)
    load_text(
        sqlite_url, "word,score,tags,definition\ncat,60,offensive,\nset,9,name,a god\n", "mine"
    )
    with asking(sqlite_url, default_dictionary="mine, en") as ask:
        assert ask.words(CrosswordRequest, pattern="c?t") == ["cut", "cot"]
        god = ask(WordRequest, word="set")
    assert (god["tags"], god["definitions"][0]["definition"]) == (["name"], "a god")


@pytest.mark.parametrize(
    ("dictionary", "problem", "cause"),
    [
        ("a,b,c,d,en", BadInput, "the limit is 4"),
        ("en,", BadInput, "empty name"),
        ("en,en", BadInput, "'en' twice"),
        ("nope,en", UnknownDictionary, "named 'nope'"),
        ("en,es", BadInput, "Load en again with --language es"),
    ],
)
def test_bad_layers_are_explained(sqlite_url, dictionary, problem, cause):
    load_text(sqlite_url, "cat;5")
    load_text(sqlite_url, "año;5", "es", language="es")
    with asking(sqlite_url) as ask, pytest.raises(problem, match=cause):
        ask(WordRequest, dictionary=dictionary, word="cat")


@pytest.mark.parametrize("lookups", ["database", "memory"])
def test_a_running_service_follows_a_change_to_any_layer(sqlite_url, lookups):
    load_text(sqlite_url, "cat;50\ncot;40\ncut;30\n")
    load_text(sqlite_url, "CUT;90", "mine")
    with Server(sqlite_url, lookups=lookups, default_dictionary="mine,en") as server:
        first = server.get("/v1/crossword", pattern="c?t", limit=1)
        assert first.json()["results"][0]["word"] == "cut"
        assert server.get("/readyz").status_code == 200
        load_text(sqlite_url, "CUT;0\nCIT;45\nCOT;0", "mine")
        wait_until(lambda: server.words("/v1/crossword", pattern="c?t") == ["cat", "cit"])
        held = {"If-None-Match": first.headers["etag"]}
        assert server.get("/v1/crossword", held, pattern="c?t", limit=1).status_code == 200
        stale = server.get("/v1/crossword", pattern="c?t", cursor=first.json()["next"])
        assert stale.status_code == StaleCursor.status
        assert server.get("/v1/dictionaries/mine,en").json()["entries"] == 2
