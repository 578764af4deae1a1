"""Answers a request as JSON bytes, wherever the backend has sent it."""

import hashlib
from collections.abc import Callable
from typing import NamedTuple

from pydantic_core import to_json

from service import __version__
from service.puzzles.library import Book, Library
from service.puzzles.questions import answer, as_sent, is_search
from service.puzzles.requests import BaseRequest
from service.search.budget import Budget


class Job(NamedTuple):
    request: BaseRequest
    if_none_match: str


class Rendered(NamedTuple):
    body: bytes | None
    """None if the client already has it."""
    etag: str | None
    """None if the search ran out of time, since another try may do better."""


def render(library: Library, job: Job, start_budget: Callable[[], Budget]) -> Rendered:
    return library.consult(
        job.request.dictionary, lambda book: render_from(book, job, start_budget)
    )


def render_from(book: Book, job: Job, start_budget: Callable[[], Budget]) -> Rendered:
    identity = f"{__version__} {book.name} {book.edition} {vars(job.request)}"
    if is_search(job.request):
        identity += book.library.models.installed_edition()
    tag = f'"{hashlib.sha256(identity.encode()).hexdigest()[:24]}"'
    # Weak, because the same reply may travel compressed or not.
    if tag in job.if_none_match:
        return Rendered(None, f"W/{tag}")
    reply = answer(book, job.request, start_budget)
    body = to_json(as_sent(job.request, reply))
    if not reply.get("complete", True):
        return Rendered(body, None)
    return Rendered(None if job.if_none_match == "*" else body, f"W/{tag}")
