"""Filled crosswords and criss-crosses, held to checkers of their own."""

from collections import Counter
from random import Random

import pytest

from service.clues.questions import CluesRequest
from service.crosswords.files.contents import PuzzleToWrite, contents, written
from service.crosswords.questions import GridRequest
from service.errors import BadInput, NotLoaded
from service.lookups.questions import WordBatchRequest
from service.make.crossword.blocks import blocked_rows
from service.make.questions import MakeCrosswordRequest as Make
from tests.support.dictionaries import asking, load_bank, load_text
from tests.support.made import (
    answers_of,
    check_crossword,
    check_pattern,
    give_aways,
    runs_of,
)


@pytest.mark.parametrize("size", range(4, 16))
def test_blocks_are_symmetric_and_leave_room_for_the_theme(size):
    random, made = Random(size), 0
    for theme in ([], ["x" * (size - 1)], ["y" * size, "z" * size], ["abc", "defg"]):
        if rows := blocked_rows(size, theme, lambda pattern: 5_000, random, 0):
            check_pattern(rows)
            assert (len(rows), set(theme) <= set(runs_of(rows))) == (size, True)
            made += 1
    assert made >= 3


@pytest.mark.parametrize(("size", "seeds"), [(None, 6), (4, 2), (7, 2), (15, 1)])
def test_a_grid_is_filled_and_fairly_clued(ask_newcomer, size, seeds):
    for seed in range(seeds):
        reply = ask_newcomer(Make, size=size, seed=seed, hide="none")
        check_pattern(reply["solution"])
        entries = ask_newcomer(WordBatchRequest, words=check_crossword(reply))["results"]
        assert len(reply["rows"]) == (size or 5)
        assert all(entry and "sensitive" not in entry["labels"] for entry in entries)
        assert (give_aways(reply), reply["unplaced"], "hints" in reply) == ([], [], False)


def test_a_seed_repeats_its_puzzle_and_one_is_chosen_if_none_is_given(ask_newcomer):
    first = ask_newcomer(Make)
    assert ask_newcomer(Make, seed=str(first["seed"])) == first | {"seed": str(first["seed"])}


def test_seeds_share_few_answers(ask_newcomer):
    rows = ["#????", *["?????"] * 3, "????#"]
    for make in (
        lambda seed: ask_newcomer(Make, seed=seed)["solution"],
        lambda seed: ask_newcomer(GridRequest, rows=rows, fills=1, seed=seed, timeout_ms=300)[
            "fills"
        ][0],
    ):
        uses = Counter(word for day in range(1, 21) for word in runs_of(make(f"2027-01-{day:02}")))
        assert max(uses.values()) <= 3
        assert len(uses) >= 185


def test_a_seed_puts_no_obscure_word_where_few_fit(ask_newcomer):
    fills = {
        ask_newcomer(GridRequest, rows=["qu?z"], fills=1, seed=n)["fills"][0][0] for n in range(9)
    }
    assert fills == {"quiz"}


@pytest.mark.parametrize("difficulty", ["easy", "hard"])
def test_clues_are_the_books_at_the_difficulty_asked_for(ask_newcomer, difficulty):
    levels = []
    for seed in range(3):
        reply = ask_newcomer(Make, seed=seed, difficulty=difficulty)
        for key, answer in answers_of(reply["solution"]).items():
            book = {
                e["clue"]: e["difficulty"]
                for e in ask_newcomer(CluesRequest, answer=answer)["results"]
            }
            levels.append(book.get(reply["clues"][key]))
    assert levels.count(difficulty) >= 24


def test_a_theme_is_placed_with_its_own_clues(ask_newcomer):
    theme = [{"word": "Zorbl", "clue": "A name that we made up"}, "ice cream"]
    reply = ask_newcomer(Make, theme=theme, seed=1)
    check_pattern(reply["solution"])
    keys = {answer: key for key, answer in answers_of(reply["solution"]).items()}
    assert {"zorbl", "icecream"} <= set(check_crossword(reply))
    assert reply["clues"][keys["zorbl"]] == "A name that we made up"
    assert give_aways(reply) == []


def test_rows_keep_their_blocks_letters_marks_and_clues(ask_newcomer):
    rows, cells = (
        ["#????", "heart", "?????", "?????", "????#"],
        [{"row": 2, "column": 2, "circle": True}],
    )
    reply = ask_newcomer(
        Make, rows=rows, cells=cells, clues={"5a": "Ticker"}, theme=["love"], seed=1
    )
    assert "love" in check_crossword(reply)
    assert (reply["solution"][1], reply["clues"]["5a"], reply["cells"]) == (
        "heart",
        "Ticker",
        cells,
    )


def test_a_list_of_ones_own_clues_its_own_grid(url):
    words = {
        "bit": "Morsel",
        "ace": "Top card",
        "den": "Lair",
        "bad": "Evil",
        "ice": "Frozen water",
    }
    load_text(
        url, "word,clue\nten,Half a score\ntea,\n" + "".join(f"{w},{c}\n" for w, c in words.items())
    )
    with asking(url) as ask:
        reply = ask(Make, rows=["b??", "???", "???"], seed=1)
        assert sorted(reply["clues"].values()) == sorted([*words.values(), "Half a score"])
        with pytest.raises(BadInput, match=r"no entry fits .* can be clued"):
            ask(Make, rows=["?ea"])


def test_a_banks_clue_is_passed_over_if_it_gives_away_an_answer_or_needs_its_own_puzzle(url):
    load_text(url, "cat\ntoe\n")
    load_bank(url, "CAT\tSee 5-Down\nCAT\tPet with toes\nCAT\tPurrer (3)\nTOE\tFoot digit\n")
    with asking(url) as ask:
        assert ask(Make, rows=["cat", "##?", "##?"])["clues"] == {
            "1a": "Purrer",
            "2d": "Foot digit",
        }


def test_a_grid_needs_something_to_clue_it_with(sqlite_url):
    load_text(sqlite_url, "cat\n")
    with asking(sqlite_url) as ask, pytest.raises(NotLoaded, match="load-definitions"):
        ask(Make)


def test_every_run_of_a_criss_cross_is_one_of_its_words(ask_sample):
    random = Random(1)
    for seed in range(25):
        letters = random.choice(["ab", "abcde", "abcdefghijklmnop", "жёлтый"])
        lengths = random.choices(range(2, random.choice([5, 12, 26])), k=random.randrange(4, 25))
        words = {"".join(random.choices(letters, k=length)) for length in lengths}
        reply = ask_sample(Make, words=sorted(words), seed=seed)
        assert sorted(check_crossword(reply) + reply["unplaced"]) == sorted(words)
        assert max(len(reply["rows"]), len(reply["rows"][0])) <= 25


def test_a_spelling_list_is_placed_whole_and_clued_without_its_words(ask_newcomer):
    words = """because friend library February different island separate necessary rhythm believe
        calendar knowledge surprise weird geese happiness Zorblax año""".split()
    reply = ask_newcomer(
        Make, words=[*words, "ice cream", {"word": "queue", "clue": "Line"}], seed=1
    )
    clues = {answer: reply["clues"][key] for key, answer in answers_of(reply["solution"]).items()}
    assert (len(check_crossword(reply)), give_aways(reply)) == (20, [])
    assert len(reply["rows"]) * len(reply["rows"][0]) <= 300
    assert (clues["queue"], clues["icecream"][-6:]) == ("Line", " (3,5)")
    assert "goose" not in clues["geese"].lower()
    assert sorted(clues["zorblax"].removeprefix("Unscramble ")) == sorted("ZORBLAX")
    assert "Ñ" in clues["año"]
    assert "Zorblax" in reply["hints"][0]


def test_what_cannot_be_placed_is_named(ask_sample):
    words = ["cat", "CAT", "a", "tea", "zzz", {"word": "eat", "clue": "Have tea"}]
    reply = ask_sample(Make, words=words)
    assert reply["unplaced"] == ["a", "zzz"]
    said = " ".join(reply["hints"])
    for part in ("given twice", "2 to 25 letters", "shares no letter", "give away tea"):
        assert part in said


@pytest.mark.parametrize("kind", ["puz", "ipuz", "jpz", "xd"])
def test_a_reply_is_a_puzzle_to_write(ask_sample, kind):
    reply = ask_sample(Make, words=["coral", "goose", "angel"], title="Ours")
    back = contents(written(PuzzleToWrite(**reply), kind).data)
    assert [back[name] for name in ("title", "solution", "clues")] == [
        "Ours",
        reply["solution"],
        reply["clues"],
    ]


@pytest.mark.parametrize(
    ("fields", "field", "advice"),
    [
        ({"words": ["cat", "dog"]}, "words", "share a letter"),
        ({"words": ["cat", "c?t"]}, "words.1", "blank"),
        ({"words": ["cat", "act"], "theme": ["cut"]}, "words", "as theme"),
        ({"size": 5, "rows": ["???"]}, "size", "not both"),
        ({"size": 5, "theme": ["dormitory"]}, "theme", "takes 3 to 5"),
        ({"size": 4, "theme": ["able", "lace", "lack"]}, "theme", "over half"),
        ({"rows": ["???"], "theme": ["able"]}, "theme", "0 slots of 4"),
        ({"rows": ["???"], "clues": {"1a": "Pet"}}, "clues", "all of its answer"),
        ({"clues": {"1a": "Pet"}}, "rows", "need the rows"),
        ({"size": 4}, "size", "Loosen the filters"),
        ({"rows": ["????"] * 2, "theme": ["zzzz"]}, "theme", "for a criss-cross"),
    ],
)
def test_an_impossible_request_says_what_to_change(ask_sample, fields, field, advice):
    with pytest.raises(BadInput, match=advice) as caught:
        ask_sample(Make, **fields)
    assert caught.value.errors[0]["field"] == field
