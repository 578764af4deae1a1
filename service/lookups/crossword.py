"""The entries that fit a crossword slot."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from service.clues.answers import Answers
from service.clues.clue import parse_clue
from service.clues.setup import warm_scorer
from service.errors import BadInput
from service.lookups.by_clue import by_clue
from service.lookups.hints import contradictions, gaps_as_blanks
from service.lookups.matches import (
    check_lengths,
    finder_for,
    look_up,
    optional_letters,
    optional_pattern,
)
from service.lookups.questions import CrosswordRequest
from service.questions.budget import Budget
from service.questions.fields import word_lengths
from service.questions.results import Page, Query, no_effect_hints, with_hints
from service.snapshot.library import Snapshot
from service.words.criteria import Criteria, exactly
from service.words.letters import signature
from service.words.limits import MAX_LETTERS
from service.words.patterns import has_gaps_for_blanks


def warm(snapshot: Snapshot, request: CrosswordRequest) -> None:
    lengths = _criteria(snapshot, request, {}).lengths
    if (total := sum(parse_clue(request.clue or "", snapshot.alphabet).enumeration)) in lengths:
        lengths = lengths if request.enumeration else range(total, total + 1)
    warm_scorer(snapshot, Answers(snapshot).shelves(lengths), request.cryptic)


def answer(snapshot: Snapshot, request: CrosswordRequest, budget: Budget) -> Page:
    echo: Query = {}
    criteria = _criteria(snapshot, request, echo)
    if request.clue is not None:
        page = by_clue(snapshot, request, criteria, echo, budget)
    elif echo:  # some constraint was given
        page = look_up(snapshot, request, criteria, echo, budget)
        with_hints(
            page, no_effect_hints("a clue", cryptic=request.cryptic, timeout_ms=request.timeout_ms)
        )
    else:
        message = "Say what to look for: give a pattern, as in pattern=la?c, or a length."
        raise BadInput(message, "pattern", "missing")
    unmet = () if page["results"] else contradictions(criteria)
    return with_hints(page, _gap_hint(snapshot, request, criteria, page, budget), unmet)


def _gap_hint(
    snapshot: Snapshot, request: CrosswordRequest, criteria: Criteria, page: Page, budget: Budget
) -> Iterator[str]:
    """A hint that a space was read as a blank, if it was probably meant as in `ice cream`."""
    typed = request.pattern or ""
    if "?" not in criteria.pattern.text or not has_gaps_for_blanks(typed):
        return
    words = snapshot.alphabet.words(typed)
    if len(words) < 2 or criteria.pattern.text != "?".join(words):
        return
    spelt = replace(exactly("".join(words)), enumeration=tuple(map(len, words)))
    if not page["results"] or finder_for(snapshot, spelt, 1, budget).best(-1, 1):
        yield gaps_as_blanks(criteria.pattern, words)


def _criteria(snapshot: Snapshot, request: CrosswordRequest, echo: Query) -> Criteria:
    """It also fills `echo` with each constraint as it was understood, for the reply."""
    shortest, longest = request.min_length or 1, request.max_length or MAX_LETTERS
    check_lengths(shortest, longest)
    criteria = Criteria(
        optional_pattern(snapshot, request.pattern, echo),
        min_length=max(shortest, request.length or shortest),
        max_length=min(longest, request.length or longest),
        contains=signature(optional_letters(snapshot, request.contains, "contains")),
        excludes=signature(optional_letters(snapshot, request.excludes, "excludes")),
        uses=signature("".join(set(optional_letters(snapshot, request.uses, "uses")))),
        enumeration=word_lengths(request.enumeration),
        **request.filters,
    )
    given = {name: getattr(request, name) for name in ("length", "min_length", "max_length")}
    given |= {name: getattr(criteria, name) for name in ("contains", "excludes", "uses")}
    echo.update(cast(Query, {name: value for name, value in given.items() if value}))
    if criteria.enumeration:
        echo["enumeration"] = ",".join(map(str, criteria.enumeration))
    return criteria
