"""Why a grid has no fill: a few slots that cannot be filled together, whatever the rest hold."""

import math
from contextlib import suppress

from service.crosswords.fill.backtracker import Backtracker, GaveUp

_FAILURES = 300
_HARDEST = 6


def impossible_corner(
    search: Backtracker, domains: dict[int, int], given: set[tuple[int, ...]]
) -> list[int]:
    """In a grid that has no fill, as few slots as time allows that cannot be filled together."""

    def is_impossible(slots: list[int]) -> bool:
        with suppress(GaveUp):
            return not any(search.fills({n: domains[n] for n in slots}, given, _FAILURES))
        return False

    search.to_beat = -math.inf
    corner, size = _outwards(search, list(domains)), 2
    while size < len(corner) and not is_impossible(corner[:size]):
        size *= 2
    corner = corner[:size]
    for index in corner[::-1]:
        if len(corner) > 1 and is_impossible(rest := [other for other in corner if other != index]):
            corner = rest
    return corner


def hardest_corner(search: Backtracker, slots: list[int]) -> list[int]:
    """The slots where a search that ran out of time failed most."""
    return [index for index in _outwards(search, slots)[:_HARDEST] if search.conflicts[index]]


def _outwards(search: Backtracker, slots: list[int]) -> list[int]:
    """Orders the slots, from the one with the most conflicts outwards through its crossings."""
    order: list[int] = []
    left, touching = set(slots), set[int]()
    while left:
        index = max(sorted(touching or left), key=search.conflicts.__getitem__)
        order.append(index)
        left.remove(index)
        touching = (touching | {link.other for link in search.links[index]}) & left
    return order
