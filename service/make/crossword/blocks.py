"""Chooses a grid's blocks, around any theme entries.

The grid is symmetric and connected, and each slot has three or more cells. It is an integer with a
bit for each open cell. Simulated annealing adds, moves and removes pairs of blocks, to lower a cost
that stands for being hard to fill or dull to solve.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from service.crosswords.slots import BLOCK, EMPTY

Count = Callable[[str], int]
"""How many sound words fit a pattern."""

_BLOCKS = {4: (0, 2), 5: (2, 2, 2, 4, 4, 6), 6: (4, 6, 6, 8), 7: (8, 10, 12), 8: (10, 12, 14)}
_BLOCK_SHARE = 0.175
_CELLS_PER_WORD = 2.88  # a 15x15 has at most 78
_STEPS_PER_CELL = 14
_HOT, _COLD = 1.5, 0.15
_PLENTY, _PLENTY_CROSSING = 4_000, 150  # words for a slot, and for one that crosses the theme
_IMPOSSIBLE = 500.0
_THEME_TRIES, _TRIAL_SHARE = 5, 0.08
_SPOTS_TRIED = 60
_LENGTH_COSTS = {3: -0.6, 6: 0.15, 7: 0.25}  # short words are few, but easy to fit
# Open rectangles that are hard to fill, with their costs.
_WIDE_OPEN = {(5, 5): 0.5, (4, 7): 0.5, (5, 6): 1.0, (3, 9): 0.7}


class _Entry(NamedTuple):
    letters: str
    start: int
    step: int

    @property
    def cells(self) -> range:
        return range(self.start, self.start + len(self.letters) * self.step, self.step)


def blocked_rows(
    size: int, theme: Sequence[str], count: Count, random: Random, ease: float
) -> list[str] | None:
    """With the theme's letters in them; or None, if this try found no room for those.

    `ease` adds that share to the blocks, and lets the theme stray from its usual places.
    """
    tries = [_Blocks(size, count, random, ease) for _ in range(_THEME_TRIES if theme else 1)]
    placed = [each for each in tries if each.place(theme)]
    if theme:
        placed.sort(key=lambda each: each.anneal(_TRIAL_SHARE))
    return placed[0].rows() if placed and placed[0].anneal(1) < _IMPOSSIBLE else None


class _Blocks:
    def __init__(self, size: int, count: Count, random: Random, ease: float) -> None:
        self._size, self._count, self._random = size, count, random
        self._width = size + 1  # the spare column ends each row
        self._steps = (1, self._width)
        self._cells = [row * self._width + column for row in range(size) for column in range(size)]
        self._all = sum(1 << cell for cell in self._cells)
        self._wanted = random.choice(_BLOCKS.get(size) or [_BLOCK_SHARE * size * size]) * (1 + ease)
        self._noise, self._white = 2 + 50 * ease, 0
        self._length_costs = [
            self._scarcity(EMPTY * n) + _LENGTH_COSTS.get(n, 0) for n in range(size + 1)
        ]
        self._entries: list[_Entry] = []
        self._letters: dict[int, str] = {}
        self._kept_open = self._ends = 0
        self._pattern_costs: dict[tuple[int, int, int], float] = {}

    def place(self, theme: Sequence[str]) -> bool:
        return all(map(self._place, self._pairs(theme)))

    def rows(self) -> list[str]:
        marks = [
            self._letters.get(c, EMPTY) if self._white >> c & 1 else BLOCK for c in self._cells
        ]
        return ["".join(marks[at : at + self._size]) for at in range(0, len(marks), self._size)]

    def _pairs(self, theme: Sequence[str]) -> Iterator[list[str]]:
        """Two of one length mirror each other. The longest come first."""
        by_length = defaultdict(list)
        for letters in self._random.sample(theme, len(theme)):
            by_length[len(letters)].append(letters)
        for length, own in sorted(by_length.items(), reverse=True):
            while own:
                is_pair = own[1:] and (length > self._size / 2 or self._random.random() < 0.7)
                yield [own.pop(), own.pop()] if is_pair else [own.pop()]

    def _place(self, pair: list[str]) -> bool:
        size, length, earlier, tried = self._size, len(pair[0]), self._entries, []
        spots = [(line, offset) for line in range(size) for offset in range(size - length + 1)]
        spots = [
            (s, line * (self._width + 1 - s) + at * s) for s in self._steps for line, at in spots
        ]
        for step, start in self._random.sample(spots, min(len(spots), _SPOTS_TRIED)):
            first = _Entry(pair[0], start, step)
            entries = [first, *(_Entry(e, self._mirror(first.cells[-1]), step) for e in pair[1:])]
            if self._set([*earlier, *entries]) and (white := self._opened(self._ends)):
                blocks = (self._all & ~white).bit_count()
                cost = (
                    blocks / 2 + self._crowding(first, white) + self._noise * self._random.random()
                )
                tried.append((cost, entries))
        return bool(tried) and self._set(earlier + min(tried)[1])

    def _crowding(self, entry: _Entry, white: int) -> float:
        """A theme entry is best across, clear of the edge and of the others, and its own mirror."""
        beside = self._width + 1 - entry.step
        line = entry.start // self._width if entry.step == 1 else entry.start % self._width
        from_edge, held = min(line, self._size - 1 - line), sum(1 << cell for cell in entry.cells)
        others = self._kept_open & ~held
        near = [((others << n * beside | others >> n * beside) & held).bit_count() for n in (1, 2)]
        mirror = "".join(self._letters.get(self._mirror(cell), EMPTY) for cell in entry.cells)
        cost = near[0] + near[1] / 3 + (entry.step > 1) * len(entry.letters) / 4
        cost += 2 * self._scarcity(mirror) if EMPTY in mirror else 0
        return cost + (from_edge < 2) * max(len(entry.letters) - 6, 0) * (self._size > 8)

    def _set(self, entries: list[_Entry]) -> bool:
        """False if they clash."""
        self._entries, self._letters, self._kept_open, self._ends = entries, {}, 0, 0
        for entry in entries:
            for cell, letter in zip(entry.cells, entry.letters, strict=True):
                if self._letters.setdefault(cell, letter) != letter:
                    return False
                self._kept_open |= self._pair(cell)
            for cell in (entry.start - entry.step, entry.cells[-1] + entry.step):
                self._ends |= self._pair(cell) if cell >= 0 and self._all >> cell & 1 else 0
        return True

    def _mirror(self, cell: int) -> int:
        return self._cells[-1] - cell

    def _pair(self, cell: int) -> int:
        return 1 << cell | 1 << self._mirror(cell)

    def _opened(self, blocks: int) -> int:
        """The open cells, once short runs are blocked too; or none, if the grid breaks a rule."""
        white, before = self._all & ~blocks, 0
        while white != before:
            before = white
            for step in self._steps:
                white &= _spread(_runs(white, 3, step), 3, step)
        reached, before, width = white & -white, 0, self._width
        while reached != before:
            before = reached
            reached |= (reached << 1 | reached >> 1 | reached << width | reached >> width) & white
        top, left = (1 << self._size) - 1, _spread(1, self._size, width)
        is_whole = reached == white and white & top and white & left
        return white if is_whole and not self._kept_open & ~white else 0

    def anneal(self, share: float) -> float:
        """With this share of the usual effort. It returns the cost of the best grid."""
        random, chosen = self._random, list[int]()
        best = white = self._opened(self._ends)
        lowest = cost = self._cost(white)
        steps = round(share * self._size**2 * (_STEPS_PER_CELL if self._size > 6 else 2))
        for step in range(steps):
            changed, move = chosen.copy(), random.random()
            if changed and move < 0.6:
                cell = changed.pop(random.randrange(len(changed)))
                cell += random.choice(self._steps) * random.choice((-1, 1))
                changed += [cell] * (move < 0.4 and cell >= 0 and self._all >> cell & 1)
            else:
                changed.append(random.choice(self._cells))
            blocks = self._ends
            for cell in changed:
                blocks |= self._pair(cell)
            if new := self._opened(blocks):
                new_cost, heat = self._cost(new), _HOT * (_COLD / _HOT) ** (step / steps)
                is_idle = new == white and len(changed) > len(chosen)
                if new_cost < cost + heat * random.expovariate(1) and not is_idle:
                    chosen, white, cost = changed, new, new_cost
                    lowest, best = min((lowest, best), (cost, white), key=lambda pair: pair[0])
        self._white = best
        return lowest

    def _cost(self, white: int) -> float:
        size, width, black = self._size, self._width, self._all & ~white
        cost = 0.4 * abs(black.bit_count() - self._wanted) + self._theme_cost(white)
        if size <= 6:
            return cost
        words, long, walls = 0, [], 0
        for step in self._steps:
            words += (starts := white & ~(white << step)).bit_count()
            starts &= ~sum(1 << entry.start for entry in self._entries if entry.step == step)
            for length in range(1, size + 1):
                longer = starts & white >> length * step
                cost += (starts ^ longer).bit_count() * self._length_costs[length]
                if not (starts := longer):
                    break
            long.append(_spread(_runs(white, 7, step), 7, step))
            walls += _runs(black, 4, step).bit_count()
        spare = size * size // _CELLS_PER_WORD - words
        cost += -2 * spare if spare < 0 else 0.4 * spare * (size > 8)
        cost += 0.25 * (long[0] & long[1]).bit_count()
        cost += 0.5 * walls + 1.5 * _runs(_runs(black, 2, 1), 2, width).bit_count()
        for sides, each in _WIDE_OPEN.items():
            for high, wide in {sides, sides[::-1]}:
                cost += each * _runs(_runs(white, wide, 1), high, width).bit_count()
        return cost

    def _theme_cost(self, white: int) -> float:
        """How much scarcer the theme's letters make the words that cross it."""
        slots = set()
        for entry in self._entries:
            step = self._width + 1 - entry.step
            for cell in entry.cells:
                first = last = cell
                while first >= step and white >> first - step & 1:
                    first -= step
                while white >> last + step & 1:
                    last += step
                slots.add((first, last + 1, step))
        for slot in slots - self._pattern_costs.keys():
            pattern = "".join(self._letters.get(cell, EMPTY) for cell in range(*slot))
            is_theme = any(entry.letters == pattern for entry in self._entries)
            self._pattern_costs[slot] = 0 if is_theme else self._scarcity(pattern, _PLENTY_CROSSING)
        return sum(self._pattern_costs[slot] for slot in sorted(slots))

    def _scarcity(self, pattern: str, plenty: int = _PLENTY) -> float:
        count = self._count(pattern)
        return 0.7 * max(math.log(plenty / count), 0) if count else _IMPOSSIBLE


def _runs(cells: int, length: int, step: int) -> int:
    """The cells that start a run of this length."""
    starts = cells
    for place in range(1, length):
        starts &= cells >> place * step
    return starts


def _spread(starts: int, length: int, step: int) -> int:
    cells = starts
    for place in range(1, length):
        cells |= starts << place * step
    return cells
