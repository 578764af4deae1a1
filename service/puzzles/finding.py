"""From a request's filters to the entries that meet them, in SQL or on the shelves."""

from dataclasses import dataclass

from service.puzzles.cursors import Cursors, as_number
from service.puzzles.library import Book
from service.puzzles.pages import Placed, page_of
from service.puzzles.replies import Page, Query
from service.puzzles.requests import Paged
from service.search.budget import Budget
from service.search.sifting import Sifting
from service.store.lookups import Lookup, is_indexed
from service.words.criteria import Criteria
from service.words.limits import MAX_LETTERS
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


def finder_for(book: Book, criteria: Criteria, best: int | None, budget: Budget) -> Finder:
    """`best` is how many of the best entries are wanted, or None if every match must be seen."""
    if book.single and book.library.settings.lookups == "database" and is_indexed(criteria):
        lookup = Lookup(book.single, criteria)
        if lookup.is_cheap(best):
            return lookup
    return Sifting(book.shelves(criteria.lengths), criteria, budget)


def look_up(book: Book, request: Paged, criteria: Criteria, echo: Query, budget: Budget) -> Page:
    """One page of the entries that meet the criteria."""
    alphabetical = request.sort == "alpha"
    best = None if alphabetical or request.total else request.limit
    listing = _Matches(finder_for(book, criteria, best, budget), alphabetical)
    cursors = Cursors(book.layers.digest, book.name, criteria, request.sort)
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
