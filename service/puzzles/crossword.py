"""The entries that fit a crossword slot."""

from collections.abc import Iterator
from dataclasses import replace

from service.errors import BadInput
from service.puzzles.answers import Answers
from service.puzzles.clues import by_clue
from service.puzzles.fields import word_lengths
from service.puzzles.finding import (
    check_lengths,
    finder_for,
    look_up,
    optional_letters,
    optional_pattern,
)
from service.puzzles.hints import contradictions, gaps_as_blanks, idle, with_hints
from service.puzzles.judging import prepare_to_judge
from service.puzzles.library import Book
from service.puzzles.replies import Page, Query
from service.puzzles.requests import CrosswordRequest
from service.search.budget import Budget
from service.search.clues.parsing import parse_clue
from service.words.criteria import Criteria, exactly
from service.words.letters import signature
from service.words.limits import MAX_LETTERS
from service.words.patterns import has_gaps_for_blanks


def warm(book: Book, request: CrosswordRequest) -> None:
    lengths = _criteria(book, request, {}).lengths
    if (total := sum(parse_clue(request.clue or "", book.alphabet).enumeration)) in lengths:
        lengths = lengths if request.enumeration else range(total, total + 1)
    prepare_to_judge(book, Answers(book).shelves(lengths), request.cryptic)


def answer(book: Book, request: CrosswordRequest, budget: Budget) -> Page:
    echo: Query = {}
    criteria = _criteria(book, request, echo)
    if request.clue is not None:
        page = by_clue(book, request, criteria, echo, budget)
    elif echo:
        page = look_up(book, request, criteria, echo, budget)
        with_hints(page, idle("a clue", cryptic=request.cryptic, timeout_ms=request.timeout_ms))
    else:
        raise BadInput("Say what to look for: give a pattern, as in pattern=la?c, or a length.")
    unmet = () if page["results"] else contradictions(criteria)
    return with_hints(page, _gap_hint(book, request, criteria, page, budget), unmet)


def _gap_hint(
    book: Book, request: CrosswordRequest, criteria: Criteria, page: Page, budget: Budget
) -> Iterator[str]:
    """`LA C` means a blank, but `ice cream` seldom does: it finds nothing, or it is an entry."""
    typed = request.pattern or ""
    if "?" not in criteria.pattern.text or not has_gaps_for_blanks(typed):
        return
    words = book.alphabet.words(typed)
    if len(words) < 2 or criteria.pattern.text != "?".join(words):
        return
    spelt = replace(exactly("".join(words)), enumeration=tuple(map(len, words)))
    if not page["results"] or finder_for(book, spelt, 1, budget).best(-1, 1):
        yield gaps_as_blanks(criteria.pattern, words)


def _criteria(book: Book, request: CrosswordRequest, echo: Query) -> Criteria:
    shortest, longest = request.min_length or 1, request.max_length or MAX_LETTERS
    check_lengths(shortest, longest)
    criteria = Criteria(
        optional_pattern(book, request.pattern, echo),
        min_length=max(shortest, request.length or shortest),
        max_length=min(longest, request.length or longest),
        contains=signature(optional_letters(book, request.contains, "contains")),
        excludes=signature(optional_letters(book, request.excludes, "excludes")),
        uses=signature("".join(set(optional_letters(book, request.uses, "uses")))),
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
    if criteria.uses:
        echo["uses"] = criteria.uses
    if criteria.enumeration:
        echo["enumeration"] = ",".join(map(str, criteria.enumeration))
    return criteria
