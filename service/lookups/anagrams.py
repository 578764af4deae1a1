"""The entries that use exactly these letters."""

from service.lookups.hints import contradictions
from service.lookups.matches import look_up, optional_pattern
from service.lookups.questions import AnagramsRequest
from service.questions.budget import Budget
from service.questions.results import Page, Query, with_hints
from service.snapshot.library import Snapshot
from service.words.criteria import Criteria
from service.words.letters import signature
from service.words.limits import MAX_LETTERS
from service.words.tiles import dropped_dots, parse_tiles


def answer(snapshot: Snapshot, request: AnagramsRequest, budget: Budget) -> Page:
    tiles = parse_tiles(request.letters, snapshot.alphabet, MAX_LETTERS)
    known = signature(tiles.letters)
    echo: Query = {"letters": tiles.text, "signature": known + "?" * tiles.blanks}
    pattern, size = optional_pattern(snapshot, request.pattern, echo), tiles.size
    criteria = Criteria(pattern, size, size, contains=known, **request.filters)
    page = look_up(snapshot, request, criteria, echo, budget)
    unmet = () if page["results"] else contradictions(criteria, tiles)
    return with_hints(page, dropped_dots(request.letters, tiles), unmet)
