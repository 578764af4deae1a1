"""Input that is read in a way that may surprise keeps its reading, and gets a hint."""

import pytest

from service.crosswords.questions import GridRequest
from service.lookups.questions import AnagramsRequest, CrosswordRequest, RackRequest
from tests.support.processes import anagrid


@pytest.fixture(scope="module")
def engine():
    return "sqlite"


@pytest.mark.parametrize(
    ("model", "fields", "hint"),
    [
        (AnagramsRequest, {"letters": "l.st.n"}, "read as lstn. For blank tiles, write l?st?n"),
        (RackRequest, {"letters": "ca…"}, "write ca???"),
        (CrosswordRequest, {"pattern": "ice cream"}, "icecream, with (3,5) as the enumeration"),
        (CrosswordRequest, {"pattern": "x-ray"}, "read as x?ray"),
        (CrosswordRequest, {"pattern": "s?g??", "excludes": "sh"}, "the pattern has s, which"),
        (CrosswordRequest, {"length": 3, "contains": "a", "excludes": "a"}, "contains has a"),
        (
            CrosswordRequest,
            {"pattern": "c?t", "enumeration": "3,5"},
            "has 3, and the enumeration has 8",
        ),
        (
            AnagramsRequest,
            {"letters": "lorac", "pattern": "c??"},
            "has 3, and the letters number 5",
        ),
        (RackRequest, {"letters": "cat", "contains": "s"}, "the letters lack s"),
        (
            CrosswordRequest,
            {"pattern": "c?t", "clue": "Pet (3,5)"},
            "8 letters, but the pattern has 3",
        ),
        (CrosswordRequest, {"pattern": "c?t", "clue": "Pet (1,2)"}, "only its 3 letters"),
        (GridRequest, {"rows": ["c?t"], "clues": {"1a": "Pet (3,5)"}}, "1 across has 3 cells"),
        (GridRequest, {"rows": ["c?t ", "### "]}, "a column more"),
    ],
)
def test_a_surprise_is_explained(ask_sample, model, fields, hint):
    [given] = ask_sample(model, **fields)["hints"]
    assert hint in given


@pytest.mark.parametrize(
    ("model", "fields"),
    [
        (AnagramsRequest, {"letters": "Mr. Smith"}),
        (AnagramsRequest, {"letters": "zzz"}),
        (RackRequest, {"letters": "cat?", "contains": "s"}),
        (CrosswordRequest, {"pattern": "LA C"}),
        (CrosswordRequest, {"pattern": "zz? z"}),
        (CrosswordRequest, {"length": 8, "clue": "Dessert (3,5)"}),
        (GridRequest, {"rows": ["ca ", "###"]}),
    ],
)
def test_ordinary_input_gets_no_hint(ask_sample, model, fields):
    assert "hints" not in ask_sample(model, **fields)


def test_a_pasted_line_end_is_passed_over(ask_sample):
    assert ask_sample.words(CrosswordRequest, pattern="LA C\r\n") == ["laic"]
    assert ask_sample.words(AnagramsRequest, letters="cila\n") == ["laic"]
    assert ask_sample(GridRequest, rows=["la?c\r"], fills=1)["fills"] == [["laic"]]


def test_the_command_prints_hints_and_explains_an_empty_grid(sample_url):
    done = anagrid(sample_url, "crossword", "ice cream")
    assert (done.returncode, done.stdout, "(3,5) as the enumeration" in done.stderr) == (
        1,
        "",
        True,
    )
    assert "standard input is empty. Write a row" in anagrid(sample_url, "grid", stdin="\n").stderr
