"""Every legal play of a rack, with its points.

A *slot* is a run of squares that a main word could fill. It has no tile just beyond either end, and
it touches one. Each of its squares admits some letters: its own tile's, or those that make a word
with the tiles beside it. The words of each length are joined with the slots of that length.

A word in one place is one play. It uses a blank only for a letter that the rack lacks, and puts the
blank where it costs least.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial, reduce
from itertools import groupby, repeat
from operator import and_
from typing import NamedTuple

import numpy as np

from service.games.squares import MULTIPLES, Board, Square
from service.snapshot.library import Snapshot
from service.words.arrays import Array
from service.words.criteria import Criteria
from service.words.filters import matching
from service.words.shelves import NO_ROWS, Shelf
from service.words.tiles import Tiles


class Rules(NamedTuple):
    values: Mapping[str, int]
    bonus: int
    bonus_tiles: int
    criteria: Criteria


class Cell(NamedTuple):
    """A square, as a word in one direction meets it."""

    line: tuple[str, int]
    """That direction, and which row or column it is."""
    row: int
    column: int
    square: Square
    before: str
    after: str
    """These two are the tiles that touch it from the other direction."""
    points: int
    """Of its tile, or else of those."""
    is_anchor: bool
    """Whether a play that covers it is joined to the board."""


class Found(NamedTuple):
    """The plays of one length. Each array has an item for each."""

    shelf: Shelf
    firsts: Array
    """Where its slot starts, among the finder's `cells`."""
    rows: Array
    points: Array
    blanks: Array
    """A bit for each position where it puts a blank."""


class PlayFinder:
    def __init__(self, snapshot: Snapshot, board: Board, tiles: Tiles, rules: Rules) -> None:
        self._snapshot, self._tiles, self._rules = snapshot, tiles, rules
        self._inventory = inventory = snapshot.layers.inventory
        self._held = np.array([tiles.letters.count(letter) for letter in inventory], np.int8)
        self._values = np.array([rules.values.get(letter, 0) for letter in inventory])
        self.cells = list(_cells_of(board, rules.values))
        """Every square twice: along each row, and then down each column."""
        self._firsts: dict[int, list[int]] = defaultdict(list)
        for _, line in groupby(enumerate(self.cells), lambda pair: pair[1].line):
            places, cells = zip(*line, strict=True)
            for start, end in _slots_in(cells, tiles.size):
                self._firsts[end - start].append(places[start])
        admitted = cache(self._admitted)
        self._admits = np.array([admitted(e.square.letter, e.before, e.after) for e in self.cells])
        self._numbers = np.array(list(map(_numbers, self.cells))).T

    @property
    def lengths(self) -> list[int]:
        return [length for length in self._snapshot.layers.lengths if length in self._firsts]

    def plays(self, length: int) -> Found:
        shelf, firsts = self._snapshot.shelf(length), np.array(self._firsts[length])
        cells = firsts[:, None] + np.arange(length)
        is_new, crosses, of_letter, of_word, own, beside = self._numbers[:, cells]
        slots, rows = self._fits(shelf, cells, length - is_new.sum(axis=1))
        main = of_word.prod(axis=1)
        points = main * own.sum(axis=1) + (of_word * beside).sum(axis=1)
        points = (points + self._rules.bonus * (is_new.sum(axis=1) >= self._rules.bonus_tiles))[
            slots
        ]
        # A new tile counts this many times. The squares where it counts most take the real tiles.
        weights = is_new * of_letter * (main[:, None] + crosses * of_word)
        order = np.argsort(-weights, axis=1, kind="stable")[:, : is_new.sum(axis=1).max()]
        blanks, earlier = np.zeros(len(rows), np.int64), list[Array]()
        for position in order[slots].T if len(rows) else ():
            code, weight = shelf.codes[position, rows], weights[slots, position]
            is_blank = (weight > 0) & (sum(code == each for each in earlier) >= self._held[code])
            points += weight * self._values[code] * ~is_blank
            blanks |= is_blank.astype(np.int64) << position
            earlier.append(code)
        kept = np.bitwise_count(blanks) <= self._tiles.blanks
        return Found(shelf, firsts[slots[kept]], rows[kept], points[kept], blanks[kept])

    def is_word(self, letters: str) -> bool:
        return any(
            len(self._words(shelf, letters)) for shelf in self._snapshot.shelves([len(letters)])
        )

    def _words(self, shelf: Shelf, pattern: str) -> Array:
        return matching(shelf, self._rules.criteria, self._having(shelf, pattern))

    def _having(self, shelf: Shelf, pattern: str) -> Array:
        """The rows with the pattern's letters. A space in it is any letter."""
        known = (
            (e, self._inventory.find(letter))
            for e, letter in zip(shelf.codes, pattern, strict=True)
            if letter != " "
        )
        return np.flatnonzero(reduce(and_, (column == code for column, code in known)))

    def _admitted(self, tile: str, before: str, after: str) -> Array:
        if tile:
            return np.asarray(np.arange(len(self._inventory)) == self._inventory.find(tile))
        playable = (self._held > 0) | bool(self._tiles.blanks)
        makes_a_word = np.full(len(playable), not (before or after))
        for shelf in self._snapshot.shelves(
            [len(before) + 1 + len(after)] if before or after else []
        ):
            makes_a_word[shelf.codes[len(before), self._words(shelf, f"{before} {after}")]] = True
        return np.asarray(playable & makes_a_word)

    def _fits(self, shelf: Shelf, cells: Array, on_board: Array) -> tuple[Array, Array]:
        """Pairs of a slot and a word, where each square admits its letter.

        A slot with several tiles starts from the words that have those. The others start from the
        words that the rack almost spells.
        """
        slots, rows = [NO_ROWS], [NO_ROWS]
        is_open = (self._admits.sum(axis=1)[cells] > 0).all(axis=1)
        if len(bare := np.flatnonzero(is_open & (on_board < 2))):
            near = shelf.made_of(self._tiles.letters, self._tiles.blanks + 1)
            near = matching(shelf, self._rules.criteria, near)
            # [letter, slot], so that a word's letter picks a whole row.
            admits = (np.ascontiguousarray(self._admits[own].T) for own in cells[bare].T)
            fits = reduce(and_, map(np.take, admits, shelf.codes[:, near], repeat(0)))
            words, places = np.divmod(np.flatnonzero(fits), len(bare))
            slots, rows = [bare[places]], [near[words]]
        having = cache(partial(self._having, shelf))
        for slot in np.flatnonzero(is_open & (on_board >= 2)).tolist():
            own = self.cells[cells[slot, 0] : cells[slot, -1] + 1]
            rows.append(having("".join(cell.square.letter or " " for cell in own)))
            slots.append(np.full(len(rows[-1]), slot))
        pairs = np.concatenate(slots), np.concatenate(rows)
        kept = self._admits[cells[pairs[0]].T, shelf.codes[:, pairs[1]]].all(axis=0)
        is_allowed = np.zeros(shelf.size, bool)
        is_allowed[matching(shelf, self._rules.criteria, pairs[1][kept])] = True
        kept &= is_allowed[pairs[1]]
        return pairs[0][kept], pairs[1][kept]


def _cells_of(board: Board, values: Mapping[str, int]) -> Iterator[Cell]:
    def value(square: Square) -> int:
        return 0 if square.blank else values.get(square.letter, 0)

    is_first = not any(square.letter for row in board for square in row)
    middle, columns = (
        (len(board) // 2, len(board[0]) // 2),
        list(map(list, zip(*board, strict=True))),
    )
    for direction, lines, others in (("across", board, columns), ("down", columns, board)):
        texts = ["".join(square.letter or " " for square in other) for other in others]
        for number, line in enumerate(lines):
            for place, (square, text) in enumerate(zip(line, texts, strict=True)):
                before, after = (
                    text[:number].rpartition(" ")[2],
                    text[number + 1 :].partition(" ")[0],
                )
                at = (number, place) if direction == "across" else (place, number)
                is_anchor = bool(square.letter or before or after) or (is_first and at == middle)
                if square.letter:
                    before, after, points = "", "", value(square)
                else:
                    points = sum(
                        map(value, others[place][number - len(before) : number + len(after) + 1])
                    )
                yield Cell((direction, number), *at, square, before, after, points, is_anchor)


def _numbers(cell: Cell) -> tuple[int, ...]:
    """Whether it is empty and would cross a word; its multiples; the points on and beside it."""
    if cell.square.letter:
        return 0, 0, 1, 1, cell.points, 0
    return 1, bool(cell.before or cell.after), *MULTIPLES[cell.square.premium], 0, cell.points


def _slots_in(line: Sequence[Cell], most_new: int) -> Iterator[tuple[int, int]]:
    taken, is_down = (
        [bool(cell.square.letter) for cell in line] + [False],
        line[0].line[0] == "down",
    )
    anchors = [cell.is_anchor for cell in line]
    for start in range(len(line)):
        if taken[start - 1] or not any(anchors[start : start + most_new]):
            continue
        new, touches, last_new = 0, False, line[start]
        for place in range(start, len(line)):
            if not taken[place]:
                new, last_new = new + 1, line[place]
                if new > most_new:
                    break
            touches = touches or anchors[place]
            if new and touches and place > start and not taken[place + 1]:
                # One tile that makes two words is one play, under the longer of them.
                is_twin = (
                    new == 1 and len(last_new.before + last_new.after) + is_down > place - start
                )
                if not is_twin:
                    yield start, place + 1
