"""Wordle's remaining words and advice, against the game's own marking."""

from itertools import product
from random import Random

import numpy as np
import pytest

from service.errors import BadInput, UnknownDictionary
from service.games.guesses import marks_of
from service.games.output import board_lines, wordle_lines
from service.games.questions import BoardRequest, WordleRequest
from tests.support.dictionaries import asking, load_text
from tests.support.games import marks_for, turns_taken
from tests.support.processes import anagrid

TRAP = "batch catch hatch latch match patch watch".split()


def guessed(*pairs):
    return [dict(zip(("word", "marks"), pair.split("="), strict=True)) for pair in pairs]


def letters(results):
    return [each["letters"] for each in results]


@pytest.mark.parametrize("length", [2, 5, 13, 32])
def test_marks_are_the_games(length):
    random = Random(length)
    words = ["".join(random.choices("abc", k=length)) for _ in range(40)]
    codes = np.array([list(word.encode()) for word in words], np.uint8).T
    expected = [
        [sum(".yg".index(m) * 3**n for n, m in enumerate(marks_for(g, a))) for a in words]
        for g in words
    ]
    assert marks_of(codes, codes).tolist() == expected


def test_what_remains_is_what_would_have_given_those_marks(url):
    random, words = Random(1), list(map("".join, product("абвг", repeat=4)))
    load_text(url, "\n".join(words), language="ru")
    with asking(url) as ask:
        for _ in range(150):
            played = [
                (word, marks_for(word, random.choice(words[:3])))
                for word in random.sample(words, 2)
            ]
            played[0] = (
                played[0][0],
                random.choice([played[0][1], "".join(random.choices("gy.", k=4))]),
            )
            left = {
                word for word in words if all(marks_for(g, word) == marks for g, marks in played)
            }
            try:
                reply = ask(WordleRequest, guesses=guessed(*map("=".join, played)), limit=1_000)
            except BadInput:
                assert not left
            else:
                assert (set(letters(reply["candidates"])), reply["remaining"]) == (left, len(left))


@pytest.mark.parametrize(
    ("pairs", "said"),
    [
        (
            ["crane=g....", "sloth=g...."],
            r"guess 1 \(crane\), letter 1 is c. By guess 2 \(sloth\), it is s",
        ),
        (["crane=g....", "cloth=y...."], "letter 1 is c. By guess 2 .*, it is not"),
        (
            ["crane=.y...", "sloth=.....", "rumba=....."],
            "guess 1 .* 1 of the letter r. By guess 3 .* none",
        ),
        (["speed=...y."], "grey e is before a yellow one"),
        (["crane=yyy..", "sloth=yyy.."], "After guess 2 .* only 5 places"),
        (["crane=ggggy"], "no place left for the yellow e"),
        (["crane=gy."], "5 letters and 3 marks"),
        (["crane=gyr.."], "cannot hold 'r'"),
        (["crane=.....", "cat=..."], "has 3 letters, and the game has 5"),
    ],
)
def test_marks_that_cannot_be_say_which(ask_sample, pairs, said):
    with pytest.raises(BadInput, match=said) as caught:
        ask_sample(WordleRequest, guesses=guessed(*pairs))
    assert caught.value.errors[0]["field"].startswith(f"guesses.{len(pairs) - 1}.")


@pytest.mark.parametrize("marks", ["GYY..", "gyybb", "21100", "🟩🟨🟨⬛️⬜", "g y y - -"])
def test_marks_as_people_write_them(ask_sample, marks):
    reply = ask_sample(WordleRequest, guesses=[{"word": "CRANE", "marks": marks}])
    assert (reply["guesses"], reply["remaining"]) == (guessed("crane=gyy.."), 3)


def test_a_probe_is_suggested_unless_the_game_is_hard_or_the_turn_is_the_last(url):
    load_text(url, "\n".join(TRAP), "answers")
    load_text(url, "clamp\nblimp\nnatch\nfuzzy\n")
    with asking(url) as ask:
        fields = {"guesses": guessed("natch=.gggg"), "answers": "answers"}
        reply = ask(WordleRequest, **fields)
        assert (reply["remaining"], {each["chance"] for each in reply["candidates"]}) == (
            7,
            {0.1429},
        )
        assert (reply["suggestions"][0]["letters"], reply["suggestions"][0]["leaves"]) == (
            "clamp",
            1.9,
        )
        assert sorted(letters(ask(WordleRequest, **fields, hard=True)["suggestions"])) == TRAP
        fields["guesses"] *= 5
        assert ask(WordleRequest, **fields)["suggestions"][0]["letters"] in TRAP
        with pytest.raises(UnknownDictionary):
            ask(WordleRequest, answers="absent")


def test_the_last_guess_is_one_of_the_likeliest_answers_however_many_remain(ask_newcomer):
    reply = ask_newcomer(WordleRequest, guesses=guessed("fuzzy=.....") * 5, limit=50)
    assert reply["remaining"] > 1_000
    assert letters(reply["suggestions"]) == letters(reply["candidates"])


def test_hard_mode_uses_every_hint(ask_newcomer):
    reply = ask_newcomer(WordleRequest, guesses=guessed("geese=.gy.."), hard=True, limit=500)
    assert len(reply["suggestions"]) > reply["remaining"]
    assert all(word[1] == "e" and word.count("e") >= 2 for word in letters(reply["suggestions"]))


def test_everyday_words_are_the_likelier(ask_newcomer):
    reply = ask_newcomer(WordleRequest, guesses=guessed("crane=.g..y"), limit=1_000)
    everyday = ["everyday" in each["labels"] for each in reply["candidates"]]
    assert everyday == sorted(everyday, reverse=True) != [True] * len(everyday)
    assert sum(each["chance"] for each in reply["candidates"]) == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("hard", [False, True])
def test_its_own_advice_wins_within_six(ask_newcomer, hard):
    def best(played, _):
        return ask_newcomer(WordleRequest, guesses=played, hard=hard)["suggestions"][0]["letters"]

    turns = turns_taken(best, "mummy queue foggy vivid shake crane abbey jazzy eerie pluck".split())
    assert (len(turns), max(turns) <= 6) == (10, True)


def test_a_won_game_and_a_lost_word_say_so(ask_sample):
    won, lost = (
        ask_sample(WordleRequest, guesses=guessed(e)) for e in ("coral=ggggg", "coral=gggg.")
    )
    assert (won["remaining"], won["suggestions"], won["hints"]) == (1, [], ["The game is won."])
    assert (lost["remaining"], "Check them" in lost["hints"][0]) == (0, True)
    assert ask_sample(WordleRequest, length=20)["remaining"] == 0


def test_the_commands_draw(ask_sample, sample_url, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    lines = list(wordle_lines(ask_sample(WordleRequest, guesses=guessed("crane=gyy..")), True))
    assert lines[:3] == ["[C](R)(A) N  E ", "", "3 left: carol, coral, calor"]
    assert "[c][a][T]" in "".join(
        board_lines(ask_sample(BoardRequest, rack="ca?", min_score=60, max_score=60), True)
    )
    assert anagrid(sample_url, "wordle", "crane=gyy..", "--limit", "1").stdout == "carol\n"
