"""Finds any fill at all, then one from the best words, and then improves its weakest corners.

A slot's *floor* is the least merit that its options may have.

A search for a whole fill restarts after a cutoff of failures. Each restart lowers the floor of the
slots that were in conflict, and raises the cutoff without bound, so a search that ends by itself at
the lowest floor has seen every fill. A grid that resists a few restarts is searched thoroughly, and
each restart then begins from the furthest that the last one got (phase saving).

Reworking is large neighbourhood search: it clears the cells around a weak entry, and keeps a refill
of them if the whole is then better.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import numpy as np

from service.crosswords.fill.backtracker import QUICK, THOROUGH, Backtracker, Fill, GaveUp
from service.crosswords.fill.bias import letter_bias
from service.crosswords.fill.lexicon import Lexicon
from service.crosswords.slots import Place, Slot
from service.questions.budget import Budget

Roots = Callable[[int, int], frozenset[str]]
"""The base forms of the words in a slot's option. For a full slot, the option is -1."""


class _Approach(NamedTuple):
    """The settings of a search for a whole fill: its quick restarts, and its thorough ones."""

    level: int
    """Its first floor, as a place in `_FLOORS`."""
    merit_weight: float
    quick_restarts: int
    thorough_merit_weight: float


_ANY_FILL, _GOOD_FILL = _Approach(4, 0.15, 4, 0.0), _Approach(0, 0.5, 3, 0.4)
_FLOORS = (0.5, -0.5, -2.0, -4.0, -8.0, -math.inf)
_LEAST_OPTIONS = 30  # a floor is lowered until it leaves a slot this many
_FIRST_CUTOFF, _CUTOFF_GROWTH = 25, 1.15
_RESTARTS_PER_FLOOR = 3  # for a slot that has not been in conflict
# Merit counts for less with each restart, so hard grids trade merit for being filled at all.
_MERIT_DECAY, _LEAST_MERIT_WEIGHT = 0.8, 0.1
_HIGH_SHARE = 0.7  # of the effort, for the search from the highest floor
_TEMPERATURE = 0.5
_RELATIVE_COST = 6.0
_REUSE_COST = 3.0
_REWORK_MERIT_WEIGHT, _REWORK_FAILURES, _REFILLS_PER_CORNER = 1.5, 25, 10
_REACH = 7  # the most steps from a weak entry to a cell that is cleared
_PATIENCE_PER_SLOT = 8  # tries that find nothing better


class Filler:
    def __init__(
        self,
        slots: Sequence[Slot],
        lexicons: dict[int, Lexicon],
        domains: dict[int, int],
        given: set[tuple[int, ...]],
        roots: Roots,
        budget: Budget,
        seed: int | None,
    ) -> None:
        """`domains` has the options of each open slot, and `given` the full slots' words."""
        self._slots, self._lexicons, self._domains = slots, lexicons, domains
        self._given, self._roots = given, roots
        self.search = Backtracker(slots, lexicons, budget, seed or 0)
        self._is_seeded = seed is not None
        self._found: list[Fill] = []
        self._slots_at: dict[Place, list[int]] = {}
        for index in domains:
            for cell in slots[index].cells:
                self._slots_at.setdefault(cell, []).append(index)

    def best_fills(self, wanted: int, effort: float, most_effort: float = math.inf) -> list[Fill]:
        """The best first. Improving stops at `effort`, and finding a fill at `most_effort`."""
        search = self.search
        while len(self._found) < wanted and (fill := self.first_fill(most_effort)) is not None:
            share = (effort - search.effort) / (wanted - len(self._found))
            end = search.effort + share
            high = self._whole_fill(_GOOD_FILL, search.effort + _HIGH_SHARE * share)
            fill = max(fill, high or fill, key=self._worth)
            self._found.append(fill := self._reworked(fill, end))
            self._avoid(fill)
        self.search.merits = {index: each.merits for index, each in self._lexicons.items()}
        return sorted(self._found, key=self._worth, reverse=True)

    def first_fill(self, most_effort: float = math.inf) -> Fill | None:
        """One that has not been found before, as quickly as it can."""
        return self._whole_fill(_ANY_FILL, most_effort)

    def _whole_fill(self, approach: _Approach, effort: float) -> Fill | None:
        fill = self._restarting(approach, effort)
        self.search.width, self.search.favourites, self.search.bias = QUICK, {}, {}
        return fill

    def _restarting(self, approach: _Approach, effort: float) -> Fill | None:
        search, levels = self.search, dict.fromkeys(self._domains, float(approach.level))
        search.merit_weight = approach.merit_weight
        search.temperature = 2 * _TEMPERATURE * self._is_seeded
        search.to_beat, cutoff, restarts = -math.inf, float(_FIRST_CUTOFF), 0
        while search.effort < effort and not search.budget.stop_if_late():
            domains = {
                index: self._above_floor(index, int(level)) for index, level in levels.items()
            }
            before, restarts = search.conflicts.copy(), restarts + 1
            with suppress(GaveUp):
                for fill in search.fills(domains, self._given, cutoff):
                    if fill not in self._found:
                        return fill
                if domains == self._domains:
                    return None
            troubled = {index for index in levels if search.conflicts[index] > before[index]}
            for index in levels:
                lowers = index in troubled or not restarts % _RESTARTS_PER_FLOOR
                step = lowers / (1 + 2 * (levels[index] - approach.level))  # the lower, the slower
                levels[index] = min(levels[index] + step, len(_FLOORS) - 1)
            cutoff *= _CUTOFF_GROWTH
            search.merit_weight = max(search.merit_weight * _MERIT_DECAY, _LEAST_MERIT_WEIGHT)
            search.temperature = _TEMPERATURE
            if restarts >= approach.quick_restarts:
                search.width, search.merit_weight = THOROUGH, approach.thorough_merit_weight
                search.bias = search.bias or letter_bias(search, self._slots, self._domains)
                search.favourites = self._away_from(troubled, search.furthest)
        return None

    def _away_from(self, troubled: set[int], partial: Fill) -> Fill:
        """A partial fill, without the entries that cross a troubled slot that it left open."""
        links = self.search.links
        near = {link.other for index in troubled - partial.keys() for link in links[index]}
        return {index: option for index, option in partial.items() if index not in near}

    def _above_floor(self, index: int, level: int) -> int:
        every, lexicon = self._domains[index], self._lexicons[index]
        for floor in _FLOORS[level:-1]:
            if (domain := every & lexicon.at_least(floor)).bit_count() >= _LEAST_OPTIONS:
                return domain
        return every

    def _reworked(self, fill: Fill, effort: float) -> Fill:
        search, worth, tries = self.search, self._worth(fill), 0
        search.merit_weight, search.temperature = _REWORK_MERIT_WEIGHT, _TEMPERATURE
        patience = _PATIENCE_PER_SLOT * len(fill)
        while search.effort < effort and tries < patience and not search.budget.stop_if_late():
            tries += 1
            with suppress(GaveUp):
                for changed in self._refills(fill):
                    better = self._worth(changed)
                    if better > worth + 1e-4 and changed not in self._found:
                        fill, worth, tries = changed, better, 0
        return fill

    def _refills(self, fill: Fill) -> Iterator[Fill]:
        """Other fills, which differ around one weak entry."""
        search, own = self.search, self._merits(fill)
        weakness = search.random.gumbel(size=len(own)) - np.array(list(own.values()))
        weakest = list(own)[int(weakness.argmax())]
        cleared = self._cells_around(weakest)
        region = sorted({index for cell in cleared for index in self._slots_at[cell]})
        # The floor is anywhere from just under the weak entry to a sound one.
        low = min(own[weakest], 1.0)
        floor = low + search.random.random() * max(-low, 0) - search.random.exponential(0.5)
        domains = {}
        for index in region:
            lexicon, cells = self._lexicons[index], self._slots[index].cells
            domain = self._domains[index] & lexicon.at_least(min(floor, own[index]) - 1e-3)
            for position, code in enumerate(lexicon.word(fill[index])):
                if cells[position] not in cleared:
                    domain &= lexicon.having[position][code]
            domains[index] = domain
        if (others := domains[weakest] & ~(1 << fill[weakest])) == 0:
            search.effort += len(fill)
            return
        domains[weakest] = others
        kept = {self._lexicons[n].word(option) for n, option in fill.items() if n not in domains}
        search.to_beat = sum(own[index] for index in region)
        refills = search.fills(domains, self._given | kept, _REWORK_FAILURES)
        for refill in islice(refills, _REFILLS_PER_CORNER):
            changed = fill | refill
            merits = self._merits(changed)
            search.to_beat = max(search.to_beat, sum(merits[index] for index in region))
            yield changed

    def _cells_around(self, index: int) -> set[Place]:
        """A slot's cells, and those within a few steps of one of them."""
        random, cells = self.search.random, self._slots[index].cells
        cleared = edge = {cells[random.integers(len(cells))]}
        for _ in range(random.integers(1, _REACH + 1)):
            near = {(r + i, c + j) for r, c in edge for i in (-1, 0, 1) for j in (-1, 0, 1)}
            edge = (near & self._slots_at.keys()) - cleared
            cleared = cleared | edge
        return cleared.union(cells)

    def _merits(self, fill: Fill) -> dict[int, float]:
        """Each entry's merit, less a cost if another form of one of its words is in the grid."""
        self.search.effort += len(fill)
        roots = [self._roots(index, fill.get(index, -1)) for index in range(len(self._slots))]
        shared = {
            root for root, uses in Counter(r for some in roots for r in some).items() if uses > 1
        }
        return {
            index: float(self.search.merits[index][option])
            - _RELATIVE_COST * (not shared.isdisjoint(roots[index]))
            for index, option in fill.items()
        }

    def _worth(self, fill: Fill) -> float:
        return sum(self._merits(fill).values())

    def _avoid(self, fill: Fill) -> None:
        """Make its words worth less to the fills that follow, so that they really differ."""
        lowered = {id(self._lexicons[n]): self.search.merits[n].copy() for n in fill}
        for index, option in fill.items():
            self.search.merits[index] = lowered[id(self._lexicons[index])]
            self.search.merits[index][option] -= _REUSE_COST
