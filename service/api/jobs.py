"""Answers a request as bytes, wherever the backend has sent it."""

import hashlib
from collections.abc import Callable
from typing import NamedTuple

from pydantic_core import to_json

from service import __version__
from service.make.files import made_file
from service.make.questions import CrosswordOptions, SheetOptions
from service.questions.budget import Budget
from service.questions.parameters import BaseRequest
from service.questions.table import answer, as_sent, is_search
from service.snapshot.library import Library, Snapshot


class Job(NamedTuple):
    request: BaseRequest
    if_none_match: str


class Rendered(NamedTuple):
    body: bytes | None
    """None if the client already has it."""
    etag: str | None
    """None if the search ran out of time, since another try may do better."""
    file: tuple[str, list[str]] | None = None
    """The format and the losses, if the body is a file."""


def render(library: Library, job: Job, start_budget: Callable[[], Budget]) -> Rendered:
    return library.read(
        job.request.dictionary,
        lambda snapshot: _render_from(snapshot, job, start_budget),
        job.request.wanted_language,
    )


def _render_from(snapshot: Snapshot, job: Job, start_budget: Callable[[], Budget]) -> Rendered:
    given = [(name, getattr(job.request, name)) for name in sorted(job.request.model_fields_set)]
    identity = f"{__version__} {snapshot.name} {snapshot.fingerprint} {type(job.request)} {given}"
    if is_search(job.request):
        identity += snapshot.models.language_model_fingerprint()
    tag = f'"{hashlib.sha256(identity.encode()).hexdigest()[:24]}"'
    # Weak, because the same reply may travel compressed or not.
    if tag in job.if_none_match:
        return Rendered(None, f"W/{tag}")
    reply = answer(snapshot, job.request, start_budget)
    if isinstance(job.request, CrosswordOptions | SheetOptions) and job.request.format != "json":
        data, losses, _ = made_file(job.request, reply, snapshot.settings)
        return Rendered(data, None, (job.request.format, losses))
    body = to_json(as_sent(job.request, reply))
    if not reply.get("complete", True):
        return Rendered(body, None)
    return Rendered(None if job.if_none_match == "*" else body, f"W/{tag}")
