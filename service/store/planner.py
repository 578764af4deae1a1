"""Chooses the ranges of the rotation index that hold a pattern's matches.

Costs are in rows read. The estimates treat positions as independent; a poor one costs time and
never an answer, because the query still tests every row against the whole pattern.
"""

from itertools import product
from typing import NamedTuple

from service.words.patterns import BLANK, Pattern, Run
from service.words.statistics import Statistics

# One more range costs MySQL about 6 microseconds, and one more row about 0.4.
_RANGE_COST = 25
_MAX_PREFIXES = 800


class Seek(NamedTuple):
    """The rotations of one length and shift that start with any of `prefixes`."""

    length: int
    shift: int
    prefixes: tuple[str, ...]


class Plan(NamedTuple):
    seeks: list[Seek]
    cost: float
    matches: float
    """How many entries are expected to fit."""


def shifts_to_index(length: int) -> list[int]:
    """Every rotation of a short word, and a spread for a long one, whose known letters are more.

    Every rotation of every word takes nearly twice as long to load.
    """
    if length <= 7:
        return list(range(length))
    return sorted({0, length // 4, length // 2, length - 4, length - 2})


def plan(stats: Statistics, pattern: Pattern, lengths: list[int]) -> Plan:
    """The cheapest ranges for each length. A length that can hold no match gets none."""
    most = _MAX_PREFIXES // len(lengths)
    plans = [_plan_one_length(stats, pattern.anchored(length), most) for length in lengths]
    return Plan(
        [seek for each in plans for seek in each.seeks],
        sum(each.cost for each in plans),
        sum(each.matches for each in plans),
    )


def _plan_one_length(stats: Statistics, cells: Run, most_prefixes: int) -> Plan:
    """Start at each shift in turn, and walk on as a trie would: a blank or a class on the way
    multiplies the ranges, and each constrained cell thins their rows."""
    length = len(cells)
    size, counts = stats.sizes[length], stats.positions[length]
    options, shares = list(counts), [1.0] * length
    matches = float(size)
    for position, cell in enumerate(cells):
        if cell != BLANK:
            here = counts[position]
            tried = here if cell.negated else cell.letters
            options[position] = {c: here[c] for c in tried if c in here and cell.admits(c)}
            if not options[position]:
                return Plan([], 0, 0)
            shares[position] = sum(options[position].values()) / size
            matches *= shares[position]

    best_cost, best_shift, best_depth = float(_RANGE_COST + size), 0, 0
    for shift in stats.shifts[length]:
        ranges, rows = 1, float(size)
        for depth in range(1, length + 1):
            position = (shift + depth - 1) % length
            ranges *= len(options[position])
            if ranges > most_prefixes or ranges * _RANGE_COST >= best_cost:
                break
            rows *= shares[position]
            if (cost := ranges * _RANGE_COST + rows) < best_cost:
                best_cost, best_shift, best_depth = cost, shift, depth
    prefixes = product(*(options[(best_shift + step) % length] for step in range(best_depth)))
    return Plan([Seek(length, best_shift, tuple(map("".join, prefixes)))], best_cost, matches)
