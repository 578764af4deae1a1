"""The entries that can be made from some of these tiles, longest first."""

from collections import Counter
from collections.abc import Iterator
from typing import cast

from service.puzzles.cursors import Cursors, as_number
from service.puzzles.finding import optional_letters, optional_pattern
from service.puzzles.hints import contradictions, dropped_dots, with_hints
from service.puzzles.library import Book
from service.puzzles.pages import Placed, page_of
from service.puzzles.replies import Play, Query, RackPage
from service.puzzles.requests import RackRequest
from service.search.budget import Budget
from service.words.criteria import Criteria
from service.words.letters import signature
from service.words.limits import MAX_RACK_TILES
from service.words.matching import matching
from service.words.shelves import Array, Shelf
from service.words.tiles import Tiles, parse_tiles


def answer(book: Book, request: RackRequest, budget: Budget) -> RackPage:
    tiles = parse_tiles(request.letters, book.alphabet, MAX_RACK_TILES)
    echo: Query = {"letters": tiles.text, "min_length": request.min_length}
    criteria = Criteria(
        optional_pattern(book, request.pattern, echo),
        min_length=request.min_length,
        max_length=tiles.size,
        contains=signature(optional_letters(book, request.contains, "contains")),
        **request.filters,
    )
    if criteria.contains:
        echo["contains"] = criteria.contains
    cursors = Cursors(book.layers.digest, book.name, criteria, request.sort, tiles)
    plays = _Plays(book, tiles, criteria, request.sort == "alpha", budget)
    page = cast(RackPage, page_of(book, request, echo, cursors, plays, budget))
    unmet = () if page["results"] else contradictions(criteria, tiles)
    return with_hints(page, dropped_dots(request.letters, tiles), unmet)


class _Plays:
    """A position is the number of plays that have been shown."""

    def __init__(
        self, book: Book, tiles: Tiles, criteria: Criteria, alphabetical: bool, budget: Budget
    ) -> None:
        self._book, self._tiles, self._criteria = book, tiles, criteria
        self._alphabetical, self._charge = alphabetical, budget.charge
        self._sifted: dict[int, Array] = {}

    def after(self, position: str | None, limit: int) -> Placed:
        start, held = as_number(position, 0), Counter(self._tiles.letters)
        plays: list[Play] = []
        skip = start
        for shelf, rows in self._longest_first():
            ordered = shelf.alphabetical(rows) if self._alphabetical else rows
            for entry in shelf.entries(ordered[skip : skip + limit - len(plays)]):
                blanks = (Counter(entry["letters"]) - held).elements() if self._tiles.blanks else ()
                plays.append(cast(Play, {**entry, "blanks": "".join(sorted(blanks))}))
            if len(plays) == limit:
                break
            skip = max(skip - len(rows), 0)
        return list(enumerate(plays, start + 1))

    def count(self) -> int:
        return sum(len(rows) for _, rows in self._longest_first())

    def _longest_first(self) -> Iterator[tuple[Shelf, Array]]:
        lengths = (each for each in self._book.layers.lengths if each in self._criteria.lengths)
        for length in sorted(lengths, reverse=True):
            shelf = self._book.shelf(length)
            if length not in self._sifted:
                spellable = shelf.made_of(*self._tiles, self._charge)
                self._sifted[length] = matching(shelf, self._criteria, spellable, self._charge)
            yield shelf, self._sifted[length]
