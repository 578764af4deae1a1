"""A board as a request gives it: its tiles and its premium squares."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from service.errors import BadInput
from service.words.letters import LINE_ENDS, Alphabet, describe
from service.words.limits import MAX_GRID_SIDE

EMPTY = "."
MULTIPLES = {
    EMPTY: (1, 1),
    "d": (2, 1),
    "t": (3, 1),
    "q": (4, 1),
    "D": (1, 2),
    "T": (1, 3),
    "Q": (1, 4),
}
"""Of the letter, and of the word."""
_EMPTY_MARKS = "._-\u00b7 \u00a0"
_BLANKS_IN_A_SET = 2
_QUARTER = (
    "T..d...T",
    ".D...t..",
    "..D...d.",
    "d..D...d",
    "....D...",
    ".t...t..",
    "..d...d.",
    "T..d...D",
)
SCRABBLE = [row + row[-2::-1] for row in (*_QUARTER, *_QUARTER[-2::-1])]


class Square(NamedTuple):
    letter: str
    """Empty if it has no tile."""
    blank: bool
    premium: str


Board = list[list[Square]]


def parse_board(
    typed: Sequence[str] | None, premiums: Sequence[str] | None, alphabet: Alphabet
) -> tuple[Board, list[str]]:
    """With any hints."""
    layout = _rectangle(premiums, "premiums") if premiums else SCRABBLE
    if strays := sorted(set("".join(layout)) - MULTIPLES.keys()):
        message = f"premiums cannot hold {describe(strays[0])}. Write . d t q D T or Q."
        raise BadInput(message, "premiums", "bad_character")
    rows = _rectangle(typed, "rows") if typed else [EMPTY * len(row) for row in layout]
    if (len(rows), len(rows[0])) != (len(layout), len(layout[0])):
        raise BadInput(
            f"The board is {len(rows)} by {len(rows[0])}, and its premium squares are "
            f"{len(layout)} by {len(layout[0])}. Give every row, or premiums of the board's size.",
            "rows",
            "conflict",
        )
    tiles = "".join(rows).replace(EMPTY, "")
    if strays := [each for each in tiles if len(alphabet.fold(each)) != 1]:
        message = f"rows cannot hold {describe(strays[0])}. Write a letter, or . if it is empty."
        raise BadInput(message, "rows", "bad_character")
    is_shouted = tiles.isupper() and len(tiles) > _BLANKS_IN_A_SET
    board = [
        [
            Square(alphabet.fold(e), e.isupper() and not is_shouted, p)
            for e, p in zip(*pair, strict=True)
        ]
        for pair in zip(rows, layout, strict=True)
    ]
    hint = "Every tile is a capital, so none was read as a blank. Write only blanks as capitals."
    return board, [hint] * is_shouted


def _rectangle(typed: Sequence[str], field: str) -> list[str]:
    marks = str.maketrans(dict.fromkeys(_EMPTY_MARKS, EMPTY) | {"\u2026": EMPTY * 3})
    rows = [unicodedata.normalize("NFC", row.strip(LINE_ENDS)).translate(marks) for row in typed]
    widths = list(map(len, rows))
    usual = max(widths, key=widths.count)
    for number, width in enumerate(widths):
        if width != usual:
            message = f"In {field}, row {number} has {width} squares, and most have {usual}."
            raise BadInput(f"{message} Make them equal. (Rows count from 0.)", field, "invalid")
    if not 0 < usual <= MAX_GRID_SIDE:
        message = f"In {field}, the rows have {usual} squares; the limit is 1 to {MAX_GRID_SIDE}."
        raise BadInput(message, field, "too_long" if usual else "empty")
    return rows
