"""Plays on a board, against a search that tries every tile in every square."""

from random import Random

import pytest

from service.errors import BadInput
from service.games.questions import BoardRequest
from service.lookups.questions import RackRequest
from tests.support.dictionaries import asking, load_text, load_words, random_words
from tests.support.games import by_tiles, every_play, self_played
from tests.support.processes import anagrid


def board(*rows, top=7, left=7):
    """These rows on an empty 15x15 board."""
    lines = ["." * 15] * 15
    lines[top : top + len(rows)] = [("." * left + row).ljust(15, ".") for row in rows]
    return lines


def all_plays(ask, **fields):
    first = ask(BoardRequest, limit=1_000, total=True, **fields)
    pages = (
        ask(BoardRequest, limit=1_000, offset=n, **fields)
        for n in range(1_000, first["total"], 1_000)
    )
    return first["results"] + [play for page in pages for play in page["results"]]


@pytest.mark.parametrize("seed", range(3))
def test_plays_and_points_equal_brute_force_in_self_played_games(url, seed):
    random = Random(seed)
    words = random_words(random, "abcde", 500, range(2, 9))
    load_words(url, words)
    allowed, size = {word.letters for word in words if not word.tags}, (7 + seed, 9 - seed)
    rules = {
        "premiums": ["".join(random.choices("....dtqDTQ", k=size[1])) for _ in range(size[0])],
        "bonus": 35,
        "bonus_tiles": 6,
    }
    values = {"a": 1, "b": 3, "c": 7, "d": 0, "e": 2}
    with asking(url) as ask:

        def best(rows, rack):
            plays = all_plays(ask, rows=rows, rack=rack, tile_values=values, **rules)
            assert by_tiles(plays) == every_play(rows, rack, allowed, values=values, **rules)
            assert [e["points"] for e in plays] == sorted(
                (e["points"] for e in plays), reverse=True
            )
            return random.choice(plays[:9]) if plays else None

        turns = len(list(self_played(best, random, "abcde" * 9 + "??", size)))
    assert turns >= 7


def test_the_scrabble_board_and_tiles_are_the_default(ask_sample):
    words = {
        "carol",
        "coral",
        "calor",
        "laic",
        "lace",
        "lack",
        "talc",
        "cat",
        "cot",
        "at",
        "room",
        "moor",
    }
    for rows in (board(), board("laCk", left=1), board("a", "t", top=0, left=11)):
        assert by_tiles(all_plays(ask_sample, rows=rows, rack="corlao")) == every_play(
            rows, "corlao", words
        )


def test_a_play_says_all_that_it_does(ask_sample):
    [play] = ask_sample(BoardRequest, rows=board("dog"), rack="te?tq", limit=1)["results"]
    assert [play[name] for name in ("letters", "row", "column", "direction")] == [
        "test",
        5,
        10,
        "down",
    ]
    assert (play["points"], play["crosses"], play["leaves"]) == (8, ["dogs"], "q")
    assert play["tiles"][2] == {"row": 7, "column": 10, "letter": "s", "blank": True}


def test_seven_tiles_earn_fifty_and_only_standard_words_are_played(ask_newcomer):
    best = ask_newcomer(BoardRequest, rack="quizzed")["results"][0]
    assert (best["letters"], best["points"], best["leaves"]) == ("quizzed", (35 + 10) * 2 + 50, "")
    words = [
        {e["letters"] for e in all_plays(ask_newcomer, rack="asan", **f)}
        for f in ({}, {"only": []})
    ]
    assert "nasa" in words[1] - words[0]


def test_layers_and_a_languages_own_tiles(url):
    load_text(url, "año\n", language="es")
    load_text(url, "ñoa\n", "mine", language="es")
    with asking(url) as ask:
        plays = all_plays(ask, rack="ÑOA", dictionary="mine,en")
        assert {(e["letters"], e["points"]) for e in plays} == {("año", 20), ("ñoa", 20)}


def test_hints_say_how_a_board_and_a_rack_were_read(ask_sample):
    reply = ask_sample(BoardRequest, rows=board("DOG", "", "XQ"), rack="test ")
    assert reply["rows"] == board("dog", "", "xq")
    assert reply["results"]
    for hint, part in zip(
        reply["hints"], ("none was read as a blank", "allow xq", "space"), strict=True
    ):
        assert part in hint


@pytest.mark.parametrize(
    ("letters", "hinted"), [("cat ", True), ("ca t", True), ("c a t", False), ("cat", False)]
)
def test_a_space_in_a_rack_may_have_been_meant_as_a_blank(ask_sample, letters, hinted):
    assert (
        "For a blank, write ?" in str(ask_sample(RackRequest, letters=letters).get("hints"))
    ) == hinted


@pytest.mark.parametrize(
    ("fields", "advice"),
    [
        ({"rows": ["cat"]}, "Give every row"),
        ({"rows": [*board()[1:], "cat"]}, "row 14 has 3"),
        ({"rows": board("c#t")}, "cannot hold '#'"),
        ({"premiums": ["..x"]}, "cannot hold 'x'"),
        ({"tile_values": {"ch": 5}}, "not one letter"),
        ({"rack": "a" * 11}, "limit is 10"),
    ],
)
def test_bad_input_says_how_to_mend_it(ask_sample, fields, advice):
    with pytest.raises(BadInput, match=advice):
        ask_sample(BoardRequest, **{"rack": "cat"} | fields)


@pytest.mark.parametrize(
    "saved",
    [
        "\n".join,
        lambda rows: "\r\n".join(" ".join(row) + " " for row in rows) + "\r\n\r\n",
        lambda rows: "\n".join(",".join(row).replace(".", "") for row in rows),
        lambda rows: "\n".join("\t".join(row).replace(".", "") for row in rows),
        lambda rows: "\n".join(rows).replace(".", "-"),
    ],
)
def test_the_command_reads_a_board_as_people_save_it(sample_url, saved):
    done = anagrid(
        sample_url, "board", "te?tq", "--rows", "-", "--limit", "1", stdin=saved(board("dog"))
    )
    assert done.stdout == "teSt\t8\t5\t10\tdown\tdogs\tq\n", done.stderr
