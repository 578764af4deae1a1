"""What the three lookup questions share: filters, paging and short definitions."""

from collections.abc import Sequence
from typing import cast

from service.puzzles.cursors import Cursors
from service.puzzles.library import Book
from service.puzzles.replies import Page, Query, Result
from service.puzzles.requests import Paged
from service.search.sifting import Sifting
from service.store.lookups import Lookup, is_indexed
from service.store.senses import senses_of
from service.words.criteria import Criteria
from service.words.limits import MAX_LETTERS
from service.words.patterns import ANYTHING, Pattern, parse_pattern
from service.words.tiles import parse_letters


def optional_pattern(book: Book, typed: str | None, echo: Query) -> Pattern:
    if typed is None:
        return ANYTHING
    pattern = parse_pattern(typed, book.version.alphabet)
    echo["pattern"] = pattern.text
    return pattern


def optional_letters(book: Book, typed: str | None, field: str) -> str:
    return "" if typed is None else parse_letters(typed, book.version.alphabet, MAX_LETTERS, field)


def look_up(book: Book, request: Paged, criteria: Criteria, echo: Query) -> Page:
    """One page of the entries that meet the criteria."""
    version = book.version
    lookup = (
        Lookup(version, criteria)
        if is_indexed(criteria)
        else Sifting(book.shelves(criteria.lengths), criteria)
    )
    cursors = Cursors(version.digest, (version.name, criteria, request.sort))
    # One more than the page holds shows whether there is another page.
    if request.sort == "alpha":
        after = "" if request.cursor is None else cursors.position(request.cursor)
        found = lookup.alphabetical(after, request.limit + 1)
    else:
        found = lookup.best(cursors.number(request.cursor, -1), request.limit + 1)
    results = cast(list[Result], [entry for _, entry in found[: request.limit]])
    page: Page = {"dictionary": version.name, "query": echo, "results": results, "next": None}
    if len(found) > request.limit:
        ranking, last = found[request.limit - 1]
        page["next"] = cursors.make(last["letters"] if request.sort == "alpha" else str(ranking))
    if request.total:
        whole = request.cursor is None and page["next"] is None
        page["total"] = len(results) if whole else lookup.count()
    if request.define:
        add_definitions(book, results)
    return page


def add_definitions(book: Book, results: Sequence[Result]) -> None:
    book.require_definitions()
    senses = senses_of(book.glossaries, [result["letters"] for result in results], first_only=True)
    for result in results:
        first = senses[result["letters"]]
        result["definition"] = first[0]["definition"] if first else None
