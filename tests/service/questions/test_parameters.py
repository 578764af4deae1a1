"""No question takes a parameter and passes over it."""

import pytest

from service.crosswords.questions import GridRequest
from service.errors import NoDefinitions, UnknownWord
from service.lookups.questions import CrosswordRequest, WordBatchRequest, WordRequest
from service.make.questions import MakeCrosswordRequest, MakeJumbleRequest, MakeWordSearchRequest
from service.questions.table import QUESTIONS
from tests.support.dictionaries import asking, load_bank, load_text
from tests.support.made import runs_of

# Each is answered with Rome and rime, or with Rome alone.
ASKED = {
    "anagrams": {"letters": "rme?"},
    "crossword": {"pattern": "r?me"},
    "rack": {"letters": "rmeio"},
    "word": {"word": "rome"},
    "word_batch": {"words": ["rome"]},
    "anagram_batch": {"letters": ["rme?"]},
    "phrases": {"letters": "more"},
    "equations": {"query": "rAme"},
    "jumble": {"scrambles": [{"letters": "more"}]},
    "grid": {"rows": ["r?me"]},
    "solve": {"rows": ["r?me"], "clues": {"1a": "A city"}},
    "board": {"rack": "rmeio", "only": []},
    "wordle": {"length": 4, "only": []},
    "past_clues": {"answer": "rome"},
    "datamuse_words": {"sp": "r?me"},
    "entries": {"word": "rome"},
    "datamuse_sug": {"s": "r"},
}


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    url = f"sqlite:///{tmp_path_factory.mktemp('parameters')}/anagrid.db"
    load_text(url, "word,score,definition\nRome,50,a city\nRome,50,an empire\nrime,40,frost\n")
    load_bank(url, "ROME\tA city\n")
    with asking(url, embeddings=False) as ask:
        yield ask


FILTERS = {"min_score": 90, "max_score": 45, "hide": "name", "only": "standard"}
# A single word is shown hidden or not. There, `hide` filters its senses.
SINGLE = [("word", "hide"), ("entries", "hide")]
# A puzzle needs more than two words, so its filters have a test of their own.
ANSWERED = [each for each in QUESTIONS if not each.name.startswith("make_")]
CASES = [(q, f) for q in ANSWERED for f in FILTERS.items() if (q.name, f[0]) not in SINGLE]


@pytest.mark.parametrize(
    ("question", "field"), CASES, ids=lambda case: getattr(case, "name", None) or case[0]
)
def test_every_filter_changes_every_answer(ask, question, field):
    fields = dict([field])
    plain = ask(question.request, **ASKED[question.name])
    try:
        filtered = ask(question.request, **ASKED[question.name] | fields)
    except (UnknownWord, NoDefinitions):
        filtered = None
    assert filtered != plain
    assert "Rome" not in str(filtered)


@pytest.mark.parametrize(
    ("model", "fields", "words_of"),
    [
        (MakeCrosswordRequest, {}, lambda reply: runs_of(reply["solution"])),
        (MakeJumbleRequest, {}, lambda reply: [e["answer"] for e in reply["scrambles"]]),
        (
            MakeWordSearchRequest,
            {"topic": "music"},
            lambda reply: [e["word"] for e in reply["placements"]],
        ),
    ],
)
def test_a_made_puzzle_keeps_to_the_filters(ask_newcomer, model, fields, words_of):
    filters = {"min_score": 33, "max_score": 55, "hide": "name", "only": "standard"}
    words = words_of(ask_newcomer(model, seed=1, **fields, **filters))
    assert None not in ask_newcomer(WordBatchRequest, words=words, **filters)["results"]


def test_limit_bounds_a_words_definitions(ask):
    assert [len(ask(WordRequest, word="Rome", **f)["definitions"]) for f in ({}, {"limit": 1})] == [
        2,
        1,
    ]


def test_a_parameter_that_needs_another_says_so(ask):
    assert ask(CrosswordRequest, pattern="r?me", cryptic=True)["hints"] == [
        "cryptic has no effect without a clue."
    ]
    assert ask(GridRequest, rows=["r?me"], seed=1)["hints"] == ["seed has no effect without fills."]
