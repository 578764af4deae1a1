"""Made Jumbles and sheets of scrambles."""

import re
from datetime import date, timedelta
from itertools import pairwise

import pytest

from loaders.screen import Screen
from service.errors import BadInput
from service.jumble.questions import JumbleRequest
from service.lookups.questions import AnagramsRequest
from service.make.puns import puns, puns_from
from service.make.questions import MakeJumbleRequest as Make
from tests.support.dictionaries import asking, load_text
from tests.support.made import check_jumble


def test_the_puns_are_many_different_and_fit_to_print():
    screen, letters = Screen(), [re.findall("[a-z]+", pun.answer.lower()) for pun in puns()]
    assert len({"".join(words) for words in letters}) == len(puns()) >= 400
    for pun, words in zip(puns(), letters, strict=True):
        said = re.findall("[a-z]+", pun.caption.lower())
        assert re.fullmatch(r"""[A-Z "'-]+""", pun.answer), pun
        assert pun.caption.endswith("..."), pun
        assert not {word for word in words if len(word) > 4} & set(said), pun
        assert not screen.bits(words) | screen.bits(said), pun


def test_a_year_of_dates_repeats_no_pun():
    days = (str(date(2027, 1, 1) + timedelta(day)) for day in range(365))
    assert len({puns_from(day)[0] for day in days}) == 365


def test_every_pun_can_be_set(ask_newcomer):
    for seed, pun in enumerate(puns()):
        reply = ask_newcomer(Make, seed=seed)
        check_jumble(reply)
        assert (reply["printed"], reply["caption"]) == pun


def test_each_word_is_everyday_has_one_solution_and_does_not_show(ask_newcomer):
    for seed in range(25):
        reply = ask_newcomer(Make, seed=f"day {seed}")
        assert [len(each["answer"]) for each in reply["scrambles"]][::3][:2] == [5, 6]
        for each in reply["scrambles"]:
            letters, answer = each["letters"], each["answer"]
            [entry] = ask_newcomer(AnagramsRequest, letters=letters, only="standard")["results"]
            assert (entry["letters"], "everyday" in entry["labels"]) == (answer, True)
            assert 0 < len(each["circles"]) < len(answer)
            assert letters[0] != answer[0]
            assert len(set(pairwise(letters)) & set(pairwise(answer))) <= 1
            assert answer not in reply["caption"].lower().split()


def test_the_solver_reads_what_the_maker_writes(ask_newcomer):
    reply = ask_newcomer(Make, answer="Word-game!", caption="It is a...", seed=1)
    assert reply == ask_newcomer(Make, answer="Word-game!", caption="It is a...", seed=1)
    assert (reply["answer"], reply["printed"]) == ("word game", "Word-game!")
    scrambles = [{"letters": e["letters"], "circles": e["circles"]} for e in reply["scrambles"]]
    solved = ask_newcomer(JumbleRequest, scrambles=scrambles, layout=reply["layout"])
    assert "word game" in [each["phrase"] for each in solved["results"]]


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("ox", 2),
        ("jazz quiz", 4),
        ("a stitch in time saves nine", 7),
        ("the quick brown fox jumps over the lazy dog again", 10),
    ],
)
def test_a_long_answer_takes_more_words(ask_newcomer, answer, words):
    check_jumble(reply := ask_newcomer(Make, answer=answer, seed=1))
    assert len(reply["scrambles"]) == words


def test_words_alone_make_a_sheet(ask_sample):
    words = ["Ёжик", "año", {"word": "ice cream", "clue": "Dessert"}, "aa", "coral"]
    check_jumble(reply := ask_sample(Make, words=words))
    assert [each["answer"] for each in reply["scrambles"]] == ["ёжик", "año", "icecream", "coral"]
    assert (reply["scrambles"][2]["clue"], reply["answer"], reply["unplaced"]) == (
        "Dessert",
        None,
        ["aa"],
    )
    assert "coral (carol)" in reply["hints"][-1]


def test_ones_own_words_can_spell_the_answer(ask_sample):
    check_jumble(reply := ask_sample(Make, words=["goose", "wield", "cream"], answer="good ice"))
    assert all(each["circles"] for each in reply["scrambles"])


def test_no_scramble_is_rude(ask_sample):
    mixed = {
        ask_sample(Make, words=["this", "sas"], seed=n)["scrambles"][n % 2]["letters"]
        for n in range(40)
    }
    assert not mixed & {"shit", "ass"}


@pytest.mark.parametrize(
    ("fields", "advice"),
    [
        ({"caption": "It was..."}, "needs the answer"),
        ({"answer": "a" * 41}, "limit is 40"),
        ({"answer": "a " * 11}, "limit is 10"),
        ({"answer": "fizz"}, "with f, z"),
        ({"words": ["aa"]}, "different letters"),
        ({"words": ["cat"], "answer": "cut"}, "lack u"),
    ],
)
def test_an_impossible_request_says_what_to_change(ask_sample, fields, advice):
    with pytest.raises(BadInput, match=advice):
        ask_sample(Make, **fields)


def test_the_puns_are_only_for_english(sqlite_url):
    load_text(sqlite_url, "señor\nperro\ngatos\ncamino\n", language="es")
    with asking(sqlite_url) as ask:
        check_jumble(ask(Make, answer="ño"))
        with pytest.raises(BadInput, match="puns are English"):
            ask(Make)
