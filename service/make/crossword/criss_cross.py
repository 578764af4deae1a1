"""Lays words out as a criss-cross: connected, compact, and with no run of letters but the words.

The board is a few integers with a bit for each cell, so a word's places are all found at once.
The search is ruin and recreate: it takes some words out, puts them back where they fit best, and
keeps the result unless it is worse.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from service.crosswords.slots import Place
from service.make.words import Letters
from service.words.limits import MAX_GRID_SIDE

_WIDTH = 2 * MAX_GRID_SIDE + 2  # the first word starts in the middle, so none can reach an edge
_ACROSS, _DOWN = 1, _WIDTH
_MIDDLE = (MAX_GRID_SIDE + 1) * (_WIDTH + 1)
_EFFORT = 2_400  # words laid
_FEWEST_ROUNDS, _FRESH_STARTS = 40, 8
_CELLS_PER_CROSSING = 5
_NOISE = 6


class _Laid(NamedTuple):
    word: Letters
    start: int
    step: int


class _Board:
    def __init__(self, side: int) -> None:
        self.side, self.laid = side, list[_Laid]()
        self.having: dict[str, int] = defaultdict(int)
        self.used = {_ACROSS: 0, _DOWN: 0}
        self.box = (_WIDTH, _WIDTH, 0, 0)
        """Its first row and column, and its last."""

    def starts(self, word: Letters, step: int) -> int:
        """The cells where it could start, crossing at least one word."""
        beside = _ACROSS + _DOWN - step
        filled, crossable = (
            self.used[step] | self.used[beside],
            self.used[beside] & ~self.used[step],
        )
        free = ~(filled | filled << beside | filled >> beside)
        fits, crosses = ~(filled << step | filled >> step * len(word)), 0
        for place, letter in enumerate(word):
            here = self.having[letter] & crossable
            fits &= (free | here) >> place * step
            crosses |= here >> place * step
        return fits & crosses

    def box_with(self, laid: _Laid) -> tuple[int, int, int, int]:
        top, left, bottom, right = self.box
        (row, column), more = divmod(laid.start, _WIDTH), len(laid.word) - 1
        last = (row, column + more) if laid.step == _ACROSS else (row + more, column)
        return min(top, row), min(left, column), max(bottom, last[0]), max(right, last[1])

    def lay(self, laid: _Laid) -> None:
        self.box = self.box_with(laid)
        self.laid.append(laid)
        for place, letter in enumerate(laid.word):
            self.having[letter] |= (bit := 1 << laid.start + place * laid.step)
            self.used[laid.step] |= bit

    def lay_best(self, word: Letters, random: Random) -> bool:
        best, lowest = None, float("inf")
        for step in (_ACROSS, _DOWN):
            cells = sum(1 << place * step for place in range(len(word)))
            others = self.used[_ACROSS + _DOWN - step]
            for start in _bits(self.starts(word, step)):
                laid = _Laid(word, start, step)
                cost = self._room(self.box_with(laid)) + _NOISE * random.random()
                cost -= 2 * _CELLS_PER_CROSSING * (others >> start & cells).bit_count()
                if cost < lowest:
                    best, lowest = laid, cost
        if best:
            self.lay(best)
        return bool(best)

    def _room(self, box: tuple[int, int, int, int]) -> float:
        """Its area, and more if it is far from square."""
        height, width = box[2] - box[0] + 1, box[3] - box[1] + 1
        if max(height, width) > self.side:
            return float("inf")
        return height * width + (height - width) ** 2 / 2

    @property
    def cost(self) -> tuple[int, float]:
        crossings = (self.used[_ACROSS] & self.used[_DOWN]).bit_count()
        return -len(self.laid), self._room(self.box) - _CELLS_PER_CROSSING * crossings


def criss_cross(
    words: Sequence[Letters], side: int, random: Random
) -> tuple[dict[Place, str], set[Letters]]:
    """The letter of each cell, and the words that were placed. None may be longer than `side`."""
    best = min((_grown([], words, side, random) for _ in range(_FRESH_STARTS)), key=_cost)
    for _ in range(max(_EFFORT // len(words), _FEWEST_ROUNDS) if words[2:] else 0):
        best = min(_grown(_ruined(best, random), words, side, random), best, key=_cost)
    top, left, *_ = best.box
    cells = {
        (cell // _WIDTH - top, cell % _WIDTH - left): letter
        for letter, having in best.having.items()
        for cell in _bits(having)
    }
    return cells, {laid.word for laid in best.laid}


def _cost(board: _Board) -> tuple[int, float]:
    return board.cost


def _ruined(board: _Board, random: Random) -> list[_Laid]:
    """Without the words on one edge, and a few others. The first that is left is in the middle."""
    edge, probe = random.randrange(4), _Board(board.side)
    kept = [
        laid
        for laid in board.laid
        if probe.box_with(laid)[edge] != board.box[edge] and random.random() > 0.1
    ]
    random.shuffle(kept)
    return [laid._replace(start=laid.start - kept[0].start + _MIDDLE) for laid in kept]


def _grown(kept: list[_Laid], words: Sequence[Letters], side: int, random: Random) -> _Board:
    """Those of the kept words that still hang together, and then as many others as fit."""
    board, order = _Board(side), sorted(words, key=lambda word: random.gauss(-len(word), 2))
    board.lay(kept[0] if kept else _Laid(order[0], _MIDDLE, _ACROSS))
    waiting, laid = kept[1:], -1
    while laid < (laid := len(board.laid)):
        for each in waiting.copy():
            if board.starts(each.word, each.step) >> each.start & 1:
                board.lay(each)
                waiting.remove(each)
    placed = {each.word for each in board.laid}
    rest, count = [word for word in order if word not in placed], -1
    while count != (count := len(rest)):
        rest = [word for word in rest if not board.lay_best(word, random)]
    return board


def _bits(bits: int) -> Iterator[int]:
    while bits:
        yield (highest := bits.bit_length() - 1)
        bits ^= 1 << highest
