"""Puzzle files are read rightly, or refused with the reason."""

import json
import random

import pytest

from service.crosswords.files.reader import read_puzzle
from service.crosswords.grid import parse_puzzle
from service.crosswords.links import lights_of
from service.errors import BadInput
from service.words.letters import ENGLISH
from tests.support.puzzles import CLUES, EMPTY_ROWS, ROWS, as_ipuz, as_puz, as_xd


@pytest.mark.parametrize(
    "data",
    [
        as_puz(),
        as_ipuz(),
        b"\xef\xbb\xbfipuz(" + as_ipuz() + b")\n",
        as_xd(),
        as_xd().replace(b"\n", b"\r\n"),
        as_xd().replace(b"\n", b"\r"),
    ],
    ids=range(6),
)
def test_each_format_gives_the_same_puzzle(data):
    file = read_puzzle(data)
    assert (file.title, file.author, file.notes) == ("Pets, 2021", "A. Setter", [])
    assert (file.rows, file.clues, file.solution) == (EMPTY_ROWS, CLUES, ROWS)


def test_a_locked_file_gives_its_clues_and_no_solution():
    file = read_puzzle(as_puz(lambda file: file.lock_solution(1234)))
    assert (file.rows, file.clues, file.solution, file.answers) == (EMPTY_ROWS, CLUES, None, {})
    assert "locked" in file.notes[0]


@pytest.mark.parametrize(
    "data",
    [
        as_puz(lambda file: file.rebus().add_rebus_squares(0, "CHE")),
        as_ipuz(solution=[["CHE", "A", "T", "#"], list("A#OX"), list("ROPE")]),
        as_xd(["1at#", *ROWS[1:]], "\nRebus: 1=CHE"),
    ],
    ids=range(3),
)
def test_a_rebus_cell_is_its_first_letter_and_whole_in_its_answers(data):
    file = read_puzzle(data)
    assert (file.solution, file.answers["1a"], file.answers["5a"]) == (ROWS, "cheat", "rope")


@pytest.mark.parametrize("origin", [0, 1])
def test_clues_that_list_their_cells_go_by_them(origin):
    cells = [[column + origin, 2 + origin] for column in range(4)]
    clue = {"number": "F-7", "clue": "Cord", "enumeration": "4", "cells": cells}
    file = read_puzzle(as_ipuz(clues={"Across:Horizontal": [clue]}))
    assert file.clues == {"5a": "Cord (4)"}
    assert "no clue: 1a 3a 1d" in file.notes[0]


def test_windows_punctuation_in_a_puz_file_is_read():
    assert (
        read_puzzle(as_puz(lambda file: setattr(file, "title", "\x93Hi\x94\x07"))).title == "“Hi”"
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"cat\ndog\n", "not a .puz, .ipuz or .xd"),
        (as_puz()[:70], "damaged"),
        (as_puz().replace(b"Auto", b"Otto"), "checksum"),
        (as_puz(lambda file: file.clues.pop()), "5 clues for 6 slots"),
        (as_ipuz()[:-5], "not JSON"),
        (as_ipuz(kind=["http://ipuz.org/sudoku#1"]), "not a crossword"),
        (as_ipuz(fakeclues=True), "variety.*not given with their slots"),
        (as_ipuz(clues={"Diagonal": []}), "variety.*neither across nor down"),
        (as_ipuz(puzzle=[[{"cell": 1, "style": {"barred": "L"}}] * 4] * 3), "variety.*bars"),
        (as_ipuz(clues={"Across": [[9, "Nowhere"]]}), "9a fits no slot"),
        (as_ipuz(puzzle=[[0] * 26] * 2, solution=None), "26 by 2; the limit is 25"),
        (as_xd(["cat#", "a#", "rope"]), "differ in length"),
        (b'{"a":' * 50_000, "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(data, cause):
    with pytest.raises(BadInput, match=cause):
        read_puzzle(data)


def test_any_damage_gives_a_sound_puzzle_or_a_clear_refusal():
    rng, read = random.Random(0), 0
    for original in [as_puz(), as_ipuz(), as_xd()] * 600:
        data = bytearray(original)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data))
            data[at : at + rng.randint(0, 2)] = rng.choice(
                [b"", b"#", b"0", b"\xff", b"\n", b"\\ud800"]
            )
        try:
            file = read_puzzle(bytes(data))
        except BadInput:
            continue
        read += 1
        json.dumps(file, ensure_ascii=False).encode()
        parse_puzzle(file.rows, file.clues, ENGLISH)
        assert list(map(len, file.solution or file.rows)) == list(map(len, file.rows))
    assert read > 300


@pytest.mark.parametrize(
    ("clues", "joined"),
    [
        ({"1a": "Phrase (3,4)", "3a": "See 1"}, [("1a", 7, "Phrase (3,4)")]),
        ({"3a": "With 1-Across, a phrase", "1a": "See 3-Across"}, [("3a", 7, "a phrase")]),
        (
            {"1a": "Phrase (3,4,2)", "2a": "See 1 across (2)", "3a": "See 1"},
            [("1a", 9, "Phrase (3,4,2)")],
        ),
        ({"1a": "Word (3)", "3a": "See 1"}, []),
        ({"1a": "See 3", "3a": "See 1"}, []),
    ],
)
def test_slots_are_joined_when_their_clues_say_so(clues, joined):
    puzzle = parse_puzzle(["???#??", "######", "????##"], clues, ENGLISH)
    lights = [(each.first.key, len(each.cells), each.clue) for each in lights_of(puzzle)]
    assert [light for light in lights if light[1] > 4] == joined
    assert sum(light[1] for light in lights) == 9


def test_stray_spaces_are_named_when_they_put_the_clues_out_of_place():
    with pytest.raises(BadInput, match="Every row ends with a space"):
        parse_puzzle(["at ", "no "], {"3a": "Nay"}, ENGLISH)
