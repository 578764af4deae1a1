"""Whole fills: no slot without a word, no crossing in dispute, and no word twice.

It is backtracking search that maintains arc consistency. A slot's domain is a bitset of its
options, in a Python integer. The next slot is chosen by dom/wdeg: the fewest options for the weight
of its crossings, where a crossing gains weight each time that it empties a domain. The search
restarts after a cutoff of failures. The cutoff grows without bound, so a search that ends by itself
has seen every fill.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from service.crosswords.grids import Slot
from service.search.budget import Budget
from service.search.support import Options
from service.words.shelves import Array

_SURE = 0.5
_FIRST_CUTOFF = 30
_CUTOFF_GROWTH = 1.25
# How much a word's merit counts against the room that it leaves its crossings. It fades with
# each restart, so hard grids trade score for being filled at all.
_FIRST_MERIT_WEIGHT, _MERIT_DECAY, _LEAST_MERIT_WEIGHT = 1.5, 0.7, 0.15

Letters = tuple[tuple[int, int], ...]
"""The letters still possible in one position: each one's code, and the options that have it."""


class _State(NamedTuple):
    domains: list[int]
    letters: list[list[Letters]]


class _Restart(Exception):
    pass


def fills(
    slots: Sequence[Slot], options: Sequence[Options], wanted: int, budget: Budget
) -> list[tuple[int, ...]]:
    """Each fill gives a shelf row for each slot; -1 for one that was already full."""
    if any(not slot.full and not len(each.rows) for slot, each in zip(slots, options, strict=True)):
        return []
    return _Filler(slots, options, budget).run(wanted)


class _Filler:
    def __init__(self, slots: Sequence[Slot], options: Sequence[Options], budget: Budget) -> None:
        self._slots, self._options, self._budget = slots, options, budget
        self._open = [index for index, slot in enumerate(slots) if not slot.full]
        chances = {index: _best_chance(options[index].merits) for index in self._open}
        surest = sorted(chances, key=chances.__getitem__, reverse=True)
        # These go first, or a crossing's choice could rule out what a clue all but names.
        self._settled = [index for index in surest if chances[index] > _SURE]
        self._crossing_weights = [[1.0] * len(slot.cells) for slot in slots]
        self._random = np.random.default_rng(0)
        self._merit_weight, self._noise, self._failures_left = _FIRST_MERIT_WEIGHT, 0.0, 0.0

    def run(self, wanted: int) -> list[tuple[int, ...]]:
        found: dict[tuple[int, ...], None] = {}
        cutoff = float(_FIRST_CUTOFF)
        try:
            root = self._root()
            if not self._propagate(root, dict.fromkeys(self._open, 0)):
                return []
        except _Restart:
            return []
        while not self._budget.stop_if_late():
            self._failures_left = cutoff
            try:
                for fill in self._search(_copy(root)):
                    found[fill] = None
                    if len(found) == wanted:
                        break
                break
            except _Restart:
                cutoff *= _CUTOFF_GROWTH
                self._merit_weight, self._noise = (
                    max(self._merit_weight * _MERIT_DECAY, _LEAST_MERIT_WEIGHT),
                    0.5,
                )
        return list(found)

    def _root(self) -> _State:
        by_pattern: dict[str, list[Letters]] = {}
        for slot, each in zip(self._slots, self._options, strict=True):
            if slot.pattern not in by_pattern:
                self._check_time()
                by_pattern[slot.pattern] = [_bitsets(column) for column in each.codes]
        return _State(
            [(1 << len(each.rows)) - 1 for each in self._options],
            [list(by_pattern[slot.pattern]) for slot in self._slots],
        )

    def _search(self, state: _State) -> Iterator[tuple[int, ...]]:
        while (placed := self._placed(state)) is not None:
            if len(placed) == len(self._open):
                yield tuple(placed.get(index, -1) for index in range(len(self._slots)))
                return
            index = self._next_slot(state, placed)
            bit = 1 << self._best_option(state, index)
            child = _copy(state)
            child.domains[index] = bit
            if self._propagate(child, {index: 0}):
                yield from self._search(child)
            self._failures_left -= 1
            if self._failures_left < 0:
                raise _Restart
            state.domains[index] ^= bit
            if not self._propagate(state, {index: 0}):
                return

    def _placed(self, state: _State) -> dict[int, int] | None:
        """The row of each slot that has one option left; None if a word is there twice."""
        placed: dict[int, int] = {}
        used = set()
        for index in self._open:
            if (domain := state.domains[index]) == 1 << (option := domain.bit_length() - 1):
                placed[index] = row = int(self._options[index].rows[option])
                used.add((len(self._slots[index].cells), row))
        return placed if len(used) == len(placed) else None

    def _next_slot(self, state: _State, placed: dict[int, int]) -> int:
        def dom_over_wdeg(index: int) -> float:
            crossings, weights = self._slots[index].crossings, self._crossing_weights[index]
            weight = sum(
                [weights[position] for position, other, _ in crossings if other not in placed]
            )
            return state.domains[index].bit_count() / (weight + 0.1) ** 2

        for index in self._settled:
            if index not in placed:
                return index
        return min((index for index in self._open if index not in placed), key=dom_over_wdeg)

    def _best_option(self, state: _State, index: int) -> int:
        """The one with the most merit, and the most room left in the slots that cross it."""
        domain, options = state.domains[index], self._options[index]
        packed = np.frombuffer(domain.to_bytes((domain.bit_length() + 7) // 8, "little"), np.uint8)
        alive = np.flatnonzero(np.unpackbits(packed, bitorder="little").view(bool))
        worth = self._merit_weight * options.merits[alive] + self._noise * self._random.gumbel(
            size=len(alive)
        )
        for position, other, other_position in self._slots[index].crossings:
            if len(letters := state.letters[other][other_position]) > 1:
                room = np.zeros(letters[-1][0] + 1)
                for code, having in letters:
                    room[code] = math.log((state.domains[other] & having).bit_count())
                worth += room[options.codes[position, alive]]
        return int(alive[worth.argmax()])

    def _propagate(self, state: _State, changed: dict[int, int]) -> bool:
        """Take from each crossing slot the letters that a changed slot no longer offers.

        The slot that was left with the fewest letters goes first: it prunes the most.
        """
        domains, letters = state
        while changed:
            self._check_time()
            index = min(changed, key=changed.__getitem__)
            del changed[index]
            domain = domains[index]
            for position, other, other_position in self._slots[index].crossings:
                mine, theirs = letters[index][position], letters[other][other_position]
                offered = {code for code, having in mine if domain & having}
                if len(offered) < len(mine):
                    letters[index][position] = tuple([pair for pair in mine if pair[0] in offered])
                kept = [pair for pair in theirs if pair[0] in offered]
                if len(kept) == len(theirs):
                    continue
                letters[other][other_position] = tuple(kept)
                narrowed = _narrowed(domains[other], kept, theirs, offered)
                if not narrowed:
                    self._crossing_weights[index][position] += 1
                    self._crossing_weights[other][other_position] += 1
                    return False
                if narrowed != domains[other]:
                    domains[other] = narrowed
                    changed[other] = len(kept)
        return True

    def _check_time(self) -> None:
        if self._budget.stop_if_late():
            raise _Restart


def _best_chance(merits: Array) -> float:
    return float(1 / np.exp(merits - merits.max()).sum())


def _narrowed(domain: int, kept: list[tuple[int, int]], before: Letters, offered: set[int]) -> int:
    """Works from whichever are fewer: the letters kept, or those lost."""
    union = 0
    if 2 * len(kept) <= len(before):
        for _, having in kept:
            union |= having
        return domain & union
    for code, having in before:
        if code not in offered:
            union |= having
    return domain ^ (domain & union)


def _bitsets(column: Array) -> Letters:
    return tuple(
        (code, int.from_bytes(np.packbits(column == code, bitorder="little").tobytes(), "little"))
        for code in np.flatnonzero(np.bincount(column)).tolist()
    )


def _copy(state: _State) -> _State:
    return _State(state.domains.copy(), [positions.copy() for positions in state.letters])
