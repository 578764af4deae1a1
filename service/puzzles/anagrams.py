"""The entries that use exactly these letters."""

from service.puzzles.finding import look_up, optional_pattern
from service.puzzles.hints import contradictions, dropped_dots, with_hints
from service.puzzles.library import Book
from service.puzzles.replies import Page, Query
from service.puzzles.requests import AnagramsRequest
from service.search.budget import Budget
from service.words.criteria import Criteria
from service.words.letters import signature
from service.words.limits import MAX_LETTERS
from service.words.tiles import parse_tiles


def answer(book: Book, request: AnagramsRequest, budget: Budget) -> Page:
    tiles = parse_tiles(request.letters, book.alphabet, MAX_LETTERS)
    known = signature(tiles.letters)
    echo: Query = {"letters": tiles.text, "signature": known + "?" * tiles.blanks}
    criteria = Criteria(
        optional_pattern(book, request.pattern, echo),
        min_length=tiles.size,
        max_length=tiles.size,
        contains=known,
        **request.filters,
    )
    page = look_up(book, request, criteria, echo, budget)
    unmet = () if page["results"] else contradictions(criteria, tiles)
    return with_hints(page, dropped_dots(request.letters, tiles), unmet)
