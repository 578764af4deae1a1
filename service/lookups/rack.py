"""The entries that can be made from some of these tiles."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import cast

from service.errors import BadInput
from service.lookups.hints import contradictions
from service.lookups.matches import check_lengths, optional_letters, optional_pattern
from service.lookups.orders import by_points, shuffled
from service.lookups.questions import RackPage, RackRequest
from service.questions.budget import Budget
from service.questions.cursors import Cursors, as_number
from service.questions.pages import Keyed, Listing, Placed, page_of
from service.questions.results import Query, with_hints
from service.snapshot.library import Snapshot
from service.words.arrays import Array
from service.words.criteria import Criteria
from service.words.entries import Entry
from service.words.filters import matching
from service.words.letters import signature
from service.words.limits import MAX_RACK_TILES
from service.words.shelves import Shelf
from service.words.tile_values import TILE_VALUES
from service.words.tiles import Tiles, dropped_dots, dropped_spaces, parse_tiles

Plays = Callable[[], Iterator[tuple[Shelf, Array]]]
"""Gives each shelf's rows, the longest first, reading a shelf only when it is reached."""


def answer(snapshot: Snapshot, request: RackRequest, budget: Budget) -> RackPage:
    tiles = parse_tiles(request.letters, snapshot.alphabet, MAX_RACK_TILES)
    echo: Query = {"letters": tiles.text, "min_length": request.min_length}
    longest = request.max_length or tiles.size
    if request.max_length:
        check_lengths(request.min_length, longest)
        echo["max_length"] = longest
    criteria = Criteria(
        optional_pattern(snapshot, request.pattern, echo),
        min_length=request.min_length,
        max_length=min(tiles.size, longest),
        contains=signature(optional_letters(snapshot, request.contains, "contains")),
        **request.filters,
    )
    if criteria.contains:
        echo["contains"] = criteria.contains
    cursors = Cursors(snapshot.layers.digest, snapshot.name, criteria, request.order(), tiles)
    listing = _listing(snapshot, request, tiles, _plays(snapshot, tiles, criteria, budget), budget)
    page = cast(RackPage, page_of(snapshot, request, echo, cursors, listing, budget))
    held, values = Counter(tiles.letters), TILE_VALUES.get(snapshot.language)
    for play in page["results"]:
        blanks = sorted((Counter(play["letters"]) - held).elements()) if tiles.blanks else []
        play["blanks"] = "".join(blanks)
        if values:
            whole, lost = (
                sum(values.get(c, 0) for c in each) for each in (play["letters"], blanks)
            )
            play["points"] = whole - lost
    unmet = () if page["results"] else contradictions(criteria, tiles)
    return with_hints(
        page, dropped_dots(request.letters, tiles), dropped_spaces(request.letters, tiles), unmet
    )


def _plays(snapshot: Snapshot, tiles: Tiles, criteria: Criteria, budget: Budget) -> Plays:
    @cache
    def playable(length: int) -> tuple[Shelf, Array]:
        shelf = snapshot.shelf(length)
        return shelf, matching(shelf, criteria, shelf.made_of(*tiles, budget.charge), budget.charge)

    lengths = sorted(
        (each for each in snapshot.layers.lengths if each in criteria.lengths), reverse=True
    )
    return lambda: map(playable, lengths)


def _listing(
    snapshot: Snapshot, request: RackRequest, tiles: Tiles, plays: Plays, budget: Budget
) -> Listing:
    if request.seed is not None:
        return Keyed(list(plays()), partial(shuffled, request.seed), budget)
    if request.sort != "points":
        return _LongestFirst(plays, request.sort == "alpha")
    if not (values := TILE_VALUES.get(snapshot.language)):
        raise BadInput(
            f"The language {snapshot.language} has no tile values, so leave out "
            f"sort=points. These have: {' '.join(TILE_VALUES)}.",
            "sort",
            "unsupported",
        )
    return Keyed(list(plays()), partial(by_points, values, tiles.letters), budget)


class _LongestFirst:
    """A position is the number of plays that have been shown."""

    def __init__(self, plays: Plays, alphabetical: bool) -> None:
        self._plays, self._alphabetical = plays, alphabetical

    def after(self, position: str | None, limit: int) -> Placed:
        skip = start = as_number(position, 0)
        entries: list[Entry] = []
        for shelf, rows in self._plays():
            ordered = shelf.alphabetical(rows) if self._alphabetical else rows
            entries += shelf.entries(ordered[skip : skip + limit - len(entries)])
            if len(entries) == limit:
                break
            skip = max(skip - len(rows), 0)
        return list(enumerate(entries, start + 1))

    def position_after(self, count: int) -> str:
        return str(count)

    def count(self) -> int:
        return sum(len(rows) for _, rows in self._plays())
