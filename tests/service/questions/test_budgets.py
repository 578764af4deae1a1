"""What each question does when its time is short."""

import pytest

from service.clues import scorer
from service.crosswords.fill import slot_lists
from service.crosswords.questions import GridRequest
from service.errors import Overloaded
from service.jumble.questions import JumbleRequest
from service.lookups.questions import CrosswordRequest, RackRequest
from service.phrases.questions import PhrasesRequest
from service.questions.budget import Budget
from service.questions.table import answer
from tests.support.dictionaries import asking
from tests.support.limits import CROWDED_CLUES, CROWDED_GRID


@pytest.fixture(scope="module")
def ask(ask_newcomer):
    return ask_newcomer


@pytest.mark.parametrize("clues", [{}, CROWDED_CLUES], ids=["plain", "clued"])
def test_a_late_grid_has_short_lists(ask, clues):
    reply = ask(GridRequest, seconds=0, rows=CROWDED_GRID, clues=clues, limit=1000)
    assert {len(slot["results"]) for slot in reply["slots"]} == {5}
    assert reply["complete"] is False


def test_a_grid_with_too_many_candidates_shortens_every_list_alike(ask, monkeypatch):
    fields = {"rows": ["???"] * 3, "limit": 1000, "clues": {"1a": "Pet"}}
    whole = ask(GridRequest, **fields)
    monkeypatch.setattr(slot_lists, "MAX_GRID_CANDIDATES", 700)
    short = ask(GridRequest, **fields)
    assert (whole["complete"], short["complete"]) == (True, False)
    assert [len(slot["results"]) for slot in whole["slots"]] == [1000] * 6
    assert short["slots"] == [slot | {"results": slot["results"][:100]} for slot in whole["slots"]]


@pytest.mark.parametrize("budget", [lambda: Budget(0), lambda: Budget(60, lambda: True)])
def test_a_late_or_cancelled_clue_ranks_the_commonest_words(ask, budget):
    request = CrosswordRequest(length=10, clue="Medical doctors", limit=3)
    late = answer(ask.snapshot, request, budget)
    assert late["complete"] is False
    assert late["results"][0]["word"] == "physicians"
    assert "complete" not in answer(ask.snapshot, request, Budget)


def test_weighing_in_batches_changes_no_answer(ask, monkeypatch):
    for fields in ({"pattern": "pe*", "clue": "___ butter"}, {"pattern": "gl*", "clue": "Shine"}):
        whole = ask(CrosswordRequest, **fields)
        with monkeypatch.context() as patch:
            patch.setattr(scorer, "_BATCH", 97)
            assert ask(CrosswordRequest, **fields) == whole


@pytest.mark.parametrize(
    "request_",
    [CrosswordRequest(pattern="*a*b*"), RackRequest(letters="retains")],
    ids=["pattern", "rack"],
)
def test_a_late_lookup_stops_and_does_not_blame_the_database(ask, request_):
    with pytest.raises(Overloaded, match="Narrow it"):
        answer(ask.snapshot, request_, lambda: Budget(0))


@pytest.mark.parametrize(
    "request_",
    [
        CrosswordRequest(pattern="?a*", clue="___ cream"),
        GridRequest(rows=["c?t", "??#"], clues={"1a": "___ nap"}, fills=1),
        PhrasesRequest(letters="dormitory"),
        JumbleRequest(scrambles=[{"letters": "lorac", "circles": [1, 2, 3]}], layout=[3]),
    ],
    ids=lambda request: type(request).__name__,
)
def test_a_cold_search_loads_nothing_once_its_budget_has_started(newcomers_url, request_):
    def loaded():
        return set(vars(library.models)) - {"fingerprint"}, set(library.cache._packs)

    def start_budget():
        at_the_start.append(loaded())
        return Budget()

    at_the_start = []
    with asking(newcomers_url) as ask:
        library = ask.library
        answer(ask.snapshot, request_, start_budget)
        assert at_the_start == [loaded()]
