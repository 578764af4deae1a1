"""The entries that fit a crossword slot."""

from service.errors import BadInput
from service.puzzles.clues import by_clue, judge_for
from service.puzzles.finding import look_up, optional_letters, optional_pattern
from service.puzzles.library import Book
from service.puzzles.replies import Page, Query
from service.puzzles.requests import CrosswordRequest, word_lengths
from service.search.budget import Budget
from service.words.criteria import Criteria
from service.words.letters import signature
from service.words.limits import MAX_LETTERS


def warm(book: Book, request: CrosswordRequest) -> None:
    book.shelves(_criteria(book, request, {}).lengths)
    judge_for(book)


def answer(book: Book, request: CrosswordRequest, budget: Budget) -> Page:
    echo: Query = {}
    criteria = _criteria(book, request, echo)
    if request.clue is not None:
        return by_clue(book, request, criteria, echo, budget)
    if not echo:
        raise BadInput("Say what to look for: give a pattern, as in pattern=la?c, or a length.")
    return look_up(book, request, criteria, echo, budget)


def _criteria(book: Book, request: CrosswordRequest, echo: Query) -> Criteria:
    shortest, longest = request.min_length or 1, request.max_length or MAX_LETTERS
    if shortest > longest:
        raise BadInput(f"min_length is {shortest}, which is more than max_length, {longest}.")
    criteria = Criteria(
        optional_pattern(book, request.pattern, echo),
        min_length=max(shortest, request.length or shortest),
        max_length=min(longest, request.length or longest),
        contains=signature(optional_letters(book, request.contains, "contains")),
        excludes=signature(optional_letters(book, request.excludes, "excludes")),
        enumeration=word_lengths(request.enumeration),
        **request.filters,
    )
    if request.length:
        echo["length"] = request.length
    if request.min_length:
        echo["min_length"] = request.min_length
    if request.max_length:
        echo["max_length"] = request.max_length
    if criteria.contains:
        echo["contains"] = criteria.contains
    if criteria.excludes:
        echo["excludes"] = criteria.excludes
    if criteria.enumeration:
        echo["enumeration"] = ",".join(map(str, criteria.enumeration))
    return criteria
