"""From any request to the module that answers it."""

from collections.abc import Callable, Mapping
from typing import Any

from service.errors import BadInput
from service.puzzles import requests
from service.puzzles.anagrams import anagrams
from service.puzzles.crossword import crossword
from service.puzzles.grid import grid
from service.puzzles.jumble import jumble
from service.puzzles.library import Book
from service.puzzles.phrases import phrases
from service.puzzles.rack import rack
from service.puzzles.word import word
from service.search.budget import Budget
from service.settings import Settings

Reply = Mapping[str, Any]

_LOOKUPS: dict[type, Callable[[Book, Any], Reply]] = {
    requests.AnagramsRequest: anagrams,
    requests.CrosswordRequest: crossword,
    requests.RackRequest: rack,
    requests.WordRequest: word,
}
_SEARCHES: dict[type, Callable[[Book, Any, Budget], Reply]] = {
    requests.PhrasesRequest: phrases,
    requests.JumbleRequest: jumble,
    requests.GridRequest: grid,
}


def answer(book: Book, request: requests.Question, budget: Budget) -> Reply:
    if isinstance(request, requests.Search):
        return _SEARCHES[type(request)](book, request, budget)
    return _LOOKUPS[type(request)](book, request)


def is_heavy(request: requests.Question) -> bool:
    """Whether it needs a model in memory, or more than a few milliseconds of CPU."""
    has_clue = isinstance(request, requests.CrosswordRequest) and request.clue is not None
    return has_clue or isinstance(request, requests.Search)


def seconds_for(request: requests.Question, settings: Settings) -> float:
    asked = request.timeout_ms if isinstance(request, requests.Search) else None
    if asked and asked > settings.max_timeout_ms:
        raise BadInput(f"timeout_ms is {asked}; this service's limit is {settings.max_timeout_ms}.")
    return (asked or min(requests.DEFAULT_TIMEOUT_MS, settings.max_timeout_ms)) / 1000
