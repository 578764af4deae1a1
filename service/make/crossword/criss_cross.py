"""Lays words out as a criss-cross: connected, compact, and with no run of letters but the words.

The board is a few integers with a bit for each cell, so a word's places are all found at once. It
starts tight. The search is ruin and recreate: it takes a few words out, lays all that it can where
they cross most, and keeps the result unless it is much worse. If that stalls, the board grows.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from service.crosswords.slots import Place
from service.make.words import Letters
from service.words.limits import MAX_GRID_SIDE

_WIDTH = MAX_GRID_SIDE + 1  # the spare column ends each row
_ACROSS, _DOWN = 1, _WIDTH
_SPARE_CELLS_PER_WORD = 6.5
_FIRST_PATIENCE, _LATER_PATIENCE = 30_000, 4_000  # in words laid, before the board grows
_MOST_RUINED = 6
# A word weighs its length, and more each time that it is left out. These are in the same unit.
_DISORDER, _HEAT, _URGENCY, _CROSSING_WORTH = 2.0, 6.0, 0.3, 2.0


class _Laid(NamedTuple):
    word: Letters
    start: int
    step: int
    cells: int


class _Board:
    def __init__(self, inside: int) -> None:
        self.inside, self.laid = inside, list[_Laid]()
        self.having: dict[str, int] = defaultdict(int)
        self.used = {_ACROSS: 0, _DOWN: 0}

    def starts(self, word: Letters, step: int) -> int:
        """The cells where it could start, crossing a word if there is any."""
        beside = _ACROSS + _DOWN - step
        filled = self.used[step] | self.used[beside]
        crossable = filled ^ self.used[step]
        free = self.inside & ~(filled | filled << beside | filled >> beside)
        fits, crosses = ~(filled << step | filled >> step * len(word)), 0 if filled else -1
        for place, letter in enumerate(word):
            here = self.having[letter] & crossable
            fits &= (free | here) >> place * step
            crosses |= here >> place * step
        return fits & crosses

    def lay(self, laid: _Laid) -> None:
        self.laid.append(laid)
        self.used[laid.step] |= laid.cells
        for place, letter in enumerate(laid.word):
            self.having[letter] |= 1 << laid.start + place * laid.step

    def lay_best(self, word: Letters, random: Random) -> bool:
        best, highest = None, -1.0
        for step in (_ACROSS, _DOWN):
            others, cells = self.used[_ACROSS + _DOWN - step], _run(len(word), step)
            for start in _bits(self.starts(word, step)):
                if (merit := (others >> start & cells).bit_count() + random.random()) > highest:
                    best, highest = _Laid(word, start, step, cells << start), merit
        if best:
            self.lay(best)
        return bool(best)

    def worth(self, weights: dict[Letters, float]) -> float:
        crossings = (self.used[_ACROSS] & self.used[_DOWN]).bit_count()
        return sum(weights[laid.word] for laid in self.laid) + _CROSSING_WORTH * crossings


def criss_cross(
    words: Sequence[Letters], side: int, random: Random
) -> tuple[dict[Place, str], set[Letters]]:
    """The letter of each cell, and the words that were placed. None may be longer than `side`."""
    uses = Counter(letter for word in words for letter in set(word))
    words = [word for word in words if any(uses[letter] > 1 for letter in word)] or words[:1]
    area = sum(map(len, words)) + _SPARE_CELLS_PER_WORD * len(words)
    width = min(max(math.ceil(math.sqrt(area)), *map(len, words)), side)
    height, patience = min(max(int(area / width), 2), side), _FIRST_PATIENCE
    best = board = _Board(0)
    weights = {word: float(len(word)) for word in words}
    while True:
        inside = _run(height, _DOWN) * _run(width, _ACROSS)
        for _ in range(min(patience // len(words), 4 * len(words) ** 2)):
            order = sorted(words, key=lambda word: random.gauss(-weights[word], _DISORDER))
            new = _grown(_ruined(board, random), order, inside, random)
            if new.worth(weights) + _HEAT * random.expovariate(1) >= board.worth(weights):
                board = new
            for word in weights.keys() - {laid.word for laid in board.laid}:
                weights[word] += _URGENCY
            if len(new.laid) > len(best.laid):
                best = new
            if len(best.laid) == len(words):
                return _cells_of(best)
        if min(height, width) == side:
            return _cells_of(best)
        height, width = (height + 1, width) if height < width else (height, width + 1)
        patience = _LATER_PATIENCE


def _ruined(board: _Board, random: Random) -> list[_Laid]:
    """Without a few words, which are mostly loose ends. The rest are in a new order."""
    crossings = board.used[_ACROSS] & board.used[_DOWN]
    kept = sorted(
        board.laid, key=lambda e: min((e.cells & crossings).bit_count(), 2) + 2.5 * random.random()
    )
    return kept[random.randint(1, _MOST_RUINED) :][::-1]


def _grown(kept: list[_Laid], words: Sequence[Letters], inside: int, random: Random) -> _Board:
    """Those of the kept words that still hang together, and then as many others as fit."""
    board, count = _Board(inside), -1
    while count != (count := len(kept)):
        waiting = []
        for laid in kept:
            touches = not board.laid or laid.cells & board.used[_ACROSS + _DOWN - laid.step]
            if touches and board.starts(laid.word, laid.step) >> laid.start & 1:
                board.lay(laid)
            else:
                waiting.append(laid)
        kept = waiting
    placed, count = {laid.word for laid in board.laid}, -1
    rest = [word for word in words if word not in placed]
    while count != (count := len(rest)):
        rest = [word for word in rest if not board.lay_best(word, random)]
    return board


def _cells_of(board: _Board) -> tuple[dict[Place, str], set[Letters]]:
    cells = {
        divmod(cell, _WIDTH): letter for letter, own in board.having.items() for cell in _bits(own)
    }
    top, left = map(min, zip(*cells, strict=True))
    moved = {(row - top, column - left): letter for (row, column), letter in cells.items()}
    return moved, {laid.word for laid in board.laid}


@cache
def _run(length: int, step: int) -> int:
    return sum(1 << place * step for place in range(length))


def _bits(bits: int) -> Iterator[int]:
    while bits:
        yield (highest := bits.bit_length() - 1)
        bits ^= 1 << highest
