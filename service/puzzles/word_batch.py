"""Which of many words are entries."""

from typing import cast

from service.errors import BadInput
from service.puzzles.batches import entries_with
from service.puzzles.hints import with_hints
from service.puzzles.library import Book
from service.puzzles.paging import add_definitions
from service.puzzles.replies import CheckedWords, Result
from service.puzzles.requests import WordBatchRequest
from service.search.budget import Budget
from service.words.criteria import Criteria
from service.words.letters import signature
from service.words.tiles import parse_word

_MOST_HINTS = 5


def answer(book: Book, request: WordBatchRequest, budget: Budget) -> CheckedWords:
    """What no entry could be is only absent, so that one player's typing cannot fail a batch."""
    words, hints = [], []
    for place, typed in enumerate(request.words):
        try:
            words.append(parse_word(typed, book.alphabet, f"words.{place}"))
        except BadInput as problem:
            words.append("")
            hints.append(str(problem))
    found = entries_with(book, set(map(signature, words)), Criteria(**request.filters), budget)
    entries = {entry["letters"]: cast(Result, entry) for entry in found}
    results = [entries.get(word) for word in words]
    if request.define:
        add_definitions(book, list(filter(None, results)), request.hides_offensive, budget)
    reply: CheckedWords = {"dictionary": book.name, "results": results}
    return with_hints(reply, hints[:_MOST_HINTS])
