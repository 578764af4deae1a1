import pytest

from service.crosswords.questions import SolveRequest
from service.errors import BadInput, NotLoaded, StaleCursor
from service.lookups.questions import CrosswordRequest
from tests.support.dictionaries import SAMPLE_LIST, asking, load_bank, load_text
from tests.support.processes import anagrid

CAROL = {"clue": "Song is broken coral (5)", "cryptic": True}


def test_each_result_has_wordplay_or_null_but_only_if_asked(ask_sample):
    results = ask_sample(CrosswordRequest, **CAROL)["results"]
    found = {result["letters"]: result["wordplay"] for result in results}
    assert found["carol"]["explanation"] == "anagram of CORAL [broken]"
    assert found["coral"] is found["geese"] is None
    assert sum(result["confidence"] for result in results) == pytest.approx(1, abs=0.01)
    assert "wordplay" not in ask_sample(CrosswordRequest, clue=CAROL["clue"])["results"][0]


def test_pages_join_up_and_their_cursors_are_not_those_of_a_plain_clue(ask_sample):
    whole = ask_sample(CrosswordRequest, **CAROL)["results"]
    assert ask_sample.every_page(CrosswordRequest, **CAROL, limit=4) == whole
    cursor = ask_sample(CrosswordRequest, **CAROL, limit=1)["next"]
    with pytest.raises((BadInput, StaleCursor), match="cursor"):
        ask_sample(CrosswordRequest, clue=CAROL["clue"], cursor=cursor)


@pytest.mark.parametrize(
    "clue", ["?! (5)", "Coral (5)", "in " * 160, "Ünï 猫 7 broken 'n' (5)", "a'b.c’s back, we hear"]
)
@pytest.mark.parametrize("seconds", [0, 60])
def test_any_clue_gets_every_word_that_fits(ask_sample, clue, seconds):
    plain = ask_sample.words(CrosswordRequest, pattern="?????", clue=clue)
    reply = ask_sample(CrosswordRequest, seconds, pattern="?????", clue=clue, cryptic=True)
    assert sorted(result["word"] for result in reply["results"]) == sorted(plain)
    assert all("wordplay" in result for result in reply["results"])


def test_layers_and_a_clue_bank_are_enough(sqlite_url):
    load_text(sqlite_url, SAMPLE_LIST)
    load_text(sqlite_url, "zorblat;50\n", "mine")
    with asking(sqlite_url) as ask, pytest.raises(NotLoaded, match="load-definitions"):
        ask(CrosswordRequest, **CAROL)
    load_bank(sqlite_url, "answer\tclue\nOREO\tTwist-off snack\n")
    with asking(sqlite_url) as ask:
        for clue, answer in {
            "Alien upset lab zort": "zorblat",
            "Snack in more oats": "oreo",
        }.items():
            reply = ask(CrosswordRequest, clue=clue, cryptic=True, dictionary="mine,en")
            assert reply["results"][0]["letters"] == answer
            assert reply["results"][0]["wordplay"]


def test_an_answer_across_two_slots_is_explained_in_the_first(ask_sample):
    clues = {"1a": "Dessert ruined ceramic, e (3,5)", "2a": "See 1"}
    reply = ask_sample(SolveRequest, rows=["???##", "#####", "?????"], clues=clues, cryptic=True)
    first, second = reply["slots"]
    assert (first["answer"], second["answer"], second["wordplay"]) == ("ice", "cream", None)
    assert first["wordplay"]["explanation"] == "anagram of CERAMIC E [ruined]"


def test_only_english_is_read(sqlite_url):
    load_text(sqlite_url, "año;60\n", "es", language="es")
    with asking(sqlite_url) as ask, pytest.raises(BadInput, match="es is not English"):
        ask(CrosswordRequest, **CAROL, dictionary="es")


def test_the_commands_print_explanations(sample_url, tmp_path):
    done = anagrid(sample_url, "crossword", "--cryptic", "--clue", CAROL["clue"], "--limit", "1")
    assert done.stdout == 'carol\t"Song": anagram of CORAL [broken]\n'
    (path := tmp_path / "grid.txt").write_text(f"?????\n\n1a {CAROL['clue']}\n")
    done = anagrid(sample_url, "solve", path, "--cryptic")
    assert (done.stdout, '1a carol  "Song": anagram' in done.stderr) == ("carol\n", True)
