"""A crossword's cells, slots, crossings and clues. It has no solution, so no solver sees one."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from typing_extensions import TypedDict

from service.errors import BadInput
from service.words.letters import LINE_ENDS, Alphabet, describe
from service.words.limits import MAX_GRID_SIDE

Place = tuple[int, int]
"""A cell's row and column, from 0."""

BLOCK, EMPTY = "#", "?"
_EMPTY_MARKS = "?._ \u00a0"
_RUN = re.compile(f"[^{BLOCK}]{{2,}}")


class Crossing(NamedTuple):
    """An empty cell that a slot shares: its `position` here, and its place in the other slot."""

    position: int
    slot: int
    other_position: int


class Location(TypedDict):
    number: int
    direction: Literal["across", "down"]
    row: int
    column: int


@dataclass
class Slot:
    direction: Literal["across", "down"]
    cells: list[Place]
    pattern: str
    number: int = 0
    crossings: list[Crossing] = field(default_factory=list)

    @property
    def key(self) -> str:
        return f"{self.number}{self.direction[0]}"

    @property
    def name(self) -> str:
        return f"{self.number} {self.direction}"

    @property
    def location(self) -> Location:
        row, column = self.cells[0]
        return {"number": self.number, "direction": self.direction, "row": row, "column": column}

    @property
    def full(self) -> bool:
        return EMPTY not in self.pattern


def parse_rows(typed: Sequence[str], alphabet: Alphabet) -> list[str]:
    """Rows of letters, `#` and `?`."""
    rows = [_parse_row(row, number, alphabet) for number, row in enumerate(typed, 1)]
    widths = [len(row) for row in rows]
    usual = max(widths, key=widths.count)
    for number, width in enumerate(widths, 1):
        if width != usual:
            spaces = " A space at the end of a row is a cell." * any(map(_ends_in_space, typed))
            raise BadInput(
                f"Row {number} ({rows[number - 1]}) has {width} cells, but row "
                f"{widths.index(usual) + 1} has {usual}. Make them equal. (Rows count from 1.)"
                + spaces,
                "rows",
                "invalid",
            )
    if not 0 < usual <= MAX_GRID_SIDE:
        raise BadInput(
            f"The rows have {usual} cells; the limit is 1 to {MAX_GRID_SIDE}.",
            "rows",
            "too_long" if usual else "empty",
        )
    return rows


def trailing_spaces(typed: Sequence[str]) -> Iterator[str]:
    """A hint, since an editor may have left them there."""
    if all(map(_ends_in_space, typed)):
        yield (
            "Every row ends with a space, which is an empty cell, so the grid has a column more "
            "than shows. Take the spaces out if they are not cells."
        )


def find_slots(rows: Sequence[str]) -> list[Slot]:
    """Numbered as in a newspaper: the across slots, then the down ones."""
    columns = ["".join(column) for column in zip(*rows, strict=True)]
    across = [
        Slot("across", [(row, column) for column in range(*run.span())], run[0])
        for row, text in enumerate(rows)
        for run in _RUN.finditer(text)
    ]
    down = [
        Slot("down", [(row, column) for row in range(*run.span())], run[0])
        for column, text in enumerate(columns)
        for run in _RUN.finditer(text)
    ]
    slots = across + sorted(down, key=lambda slot: slot.cells[0])
    starts = sorted({slot.cells[0] for slot in slots})
    first_seen: dict[Place, tuple[int, int]] = {}
    for index, slot in enumerate(slots):
        slot.number = starts.index(slot.cells[0]) + 1
        for position, cell in enumerate(slot.cells):
            other, other_position = first_seen.setdefault(cell, (index, position))
            if other != index and slot.pattern[position] == EMPTY:
                slot.crossings.append(Crossing(position, other, other_position))
                slots[other].crossings.append(Crossing(other_position, index, position))
    return slots


def written_in(
    rows: Sequence[str], slots: Sequence[Slot], words: Sequence[str], spare: str
) -> list[str]:
    """The rows with a word in each slot. An empty cell that is in no slot gets `spare`."""
    cells = [list(row.replace(EMPTY, spare)) for row in rows]
    for slot, word in zip(slots, words, strict=True):
        for (row, column), letter in zip(slot.cells, word, strict=True):
            cells[row][column] = letter
    return ["".join(row) for row in cells]


def _ends_in_space(row: str) -> bool:
    return row.rstrip(LINE_ENDS)[-1:].isspace()


def _parse_row(typed: str, number: int, alphabet: Alphabet) -> str:
    cells = ""
    for character in unicodedata.normalize("NFC", typed.strip(LINE_ENDS)).replace("…", "..."):
        cell = EMPTY if character in _EMPTY_MARKS else alphabet.fold(character)
        if not cell and unicodedata.category(character) == "Mn":  # a vowel point
            continue
        if character != BLOCK and len(cell) != 1:
            raise BadInput(
                f"Row {number} cannot hold {describe(character)}. A cell is one letter, "
                "# for a block, or ? if it is empty.",
                "rows",
                "bad_character",
            )
        cells += cell or BLOCK
    return cells


@dataclass(frozen=True)
class Puzzle:
    rows: list[str]
    """Letters, `#` and `?`."""
    slots: list[Slot]
    clues: dict[int, str]
    """The clues, by their slots' indexes in `slots`."""


def parse_puzzle(typed: Sequence[str], clues: Mapping[str, str], alphabet: Alphabet) -> Puzzle:
    """`clues` are keyed like `2a` or `1 Down`."""
    rows = parse_rows(typed, alphabet)
    if not (slots := find_slots(rows)):
        message = "The grid has no slot. A slot is a run of two or more cells between blocks."
        raise BadInput(message, "rows", "empty")
    try:
        places = list(places_of(clues, slots, "clues"))
    except BadInput as problem:
        raise BadInput(
            " ".join([str(problem), *trailing_spaces(typed)]), "clues", "unknown"
        ) from None
    return Puzzle(rows, slots, dict(zip(places, clues.values(), strict=True)))


def places_of(names: Iterable[str], slots: Sequence[Slot], field: str) -> Iterator[int]:
    """The index in `slots` of each slot that is named, as in `2a` or `1 Down`."""
    keys = [slot.key for slot in slots]
    for name in names:
        key = re.sub(r"[-\s]|(?<=a)cross|(?<=d)own", "", name.lower())
        if key not in keys:
            message = f"{field} has {name!r}, which is no slot. The slots are {' '.join(keys)}."
            raise BadInput(message, field, "unknown")
        yield keys.index(key)
