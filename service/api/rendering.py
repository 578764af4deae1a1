"""Answers a request as JSON bytes. It runs in a lookup thread or in a search worker."""

import hashlib
from collections.abc import Callable
from typing import NamedTuple

from pydantic_core import to_json

from service import __version__
from service.puzzles.library import Book, Library
from service.puzzles.questions import answer
from service.puzzles.requests import Question
from service.search.budget import Budget


class Job(NamedTuple):
    question: Question
    if_none_match: str


class Rendered(NamedTuple):
    body: bytes | None
    """None if the client already has it."""
    etag: str | None
    """None if the search ran out of time, since another try may do better."""


def render(library: Library, job: Job, new_budget: Callable[[], Budget]) -> Rendered:
    def read(book: Book) -> Rendered:
        identity = f"{__version__} {book.version.name} {book.edition} {vars(job.question)}"
        tag = f'"{hashlib.sha256(identity.encode()).hexdigest()[:24]}"'
        # Weak, because the same reply may travel compressed or not.
        if tag in job.if_none_match:
            return Rendered(None, f"W/{tag}")
        budget = new_budget()  # only now, so that a slow database cannot spoil a search
        body = to_json(answer(book, job.question, budget))
        if not budget.complete:
            return Rendered(body, None)
        return Rendered(None if job.if_none_match == "*" else body, f"W/{tag}")

    return library.consult(job.question.dictionary, read)
