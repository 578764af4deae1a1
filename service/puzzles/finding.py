"""From a request's filters to the entries that meet them, in SQL or on the shelves."""

from dataclasses import dataclass
from functools import partial

from service.errors import BadInput
from service.puzzles.cursors import Cursors, as_number
from service.puzzles.library import Book
from service.puzzles.paging import Keyed, Listing, Placed, page_of
from service.puzzles.replies import Page, Query
from service.puzzles.requests import Paged
from service.search.budget import Budget
from service.search.sifting import Sifting
from service.store.lookups import Lookup, is_indexed, is_written_in_sql
from service.words.criteria import Criteria
from service.words.limits import MAX_LETTERS
from service.words.matching import matching
from service.words.orders import shuffled
from service.words.patterns import ANYTHING, Pattern, parse_pattern
from service.words.tiles import parse_letters

Finder = Lookup | Sifting


def optional_pattern(book: Book, typed: str | None, echo: Query) -> Pattern:
    if typed is None:
        return ANYTHING
    pattern = parse_pattern(typed, book.alphabet)
    echo["pattern"] = pattern.text
    return pattern


def optional_letters(book: Book, typed: str | None, field: str) -> str:
    return "" if typed is None else parse_letters(typed, book.alphabet, MAX_LETTERS, field)


def check_lengths(shortest: int, longest: int) -> None:
    if shortest > longest:
        raise BadInput(f"min_length is {shortest}, which is more than max_length, {longest}.")


def may_use_sql(book: Book, criteria: Criteria) -> bool:
    return book.library.settings.lookups == "database" and is_written_in_sql(criteria)


def finder_for(book: Book, criteria: Criteria, best: int | None, budget: Budget) -> Finder:
    """`best` is how many of the best entries are wanted, or None if every match must be seen."""
    if book.single and may_use_sql(book, criteria) and is_indexed(criteria):
        lookup = Lookup(book.single, criteria)
        if lookup.is_cheap(best):
            return lookup
    return Sifting(book.shelves(criteria.lengths), criteria, budget)


def look_up(book: Book, request: Paged, criteria: Criteria, echo: Query, budget: Budget) -> Page:
    """One page of the entries that meet the criteria."""
    cursors = Cursors(book.layers.digest, book.name, criteria, request.order())
    listing: Listing
    if request.seed is not None:
        shelves = book.shelves(criteria.lengths)
        fits = [(shelf, matching(shelf, criteria, charge=budget.charge)) for shelf in shelves]
        listing = Keyed(fits, partial(shuffled, request.seed), budget)
    else:
        alphabetical = request.sort == "alpha"
        best = None if alphabetical or request.total else request.limit
        listing = _Matches(finder_for(book, criteria, best, budget), alphabetical)
    return page_of(book, request, echo, cursors, listing, budget)


@dataclass
class _Matches:
    """A position is the last entry's letters, or its ranking."""

    finder: Finder
    alphabetical: bool

    def after(self, position: str | None, limit: int) -> Placed:
        if self.alphabetical:
            found = self.finder.alphabetical(position or "", limit)
            return [(entry["letters"], entry) for _, entry in found]
        return self.finder.best(as_number(position, -1), limit)

    def count(self) -> int:
        return self.finder.count()
