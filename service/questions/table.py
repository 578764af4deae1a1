"""The table of questions, from which the routes and the commands are made.

Each feature lists its own in its `questions.py`, and has one row in `_FEATURES`.
"""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from service.questions.parameters import BaseRequest
from service.questions.question import Question
from service.questions.results import Reply

if TYPE_CHECKING:
    from service.questions.budget import Budget
    from service.snapshot.library import Snapshot

_FEATURES = (
    "service.lookups",
    "service.phrases",
    "service.equations",
    "service.jumble",
    "service.crosswords",
    "service.make",
    "service.games",
    "service.clues",
    "service.related",
    "service.lookups.free_dictionary",
)
QUESTIONS: list[Question] = [
    question for name in _FEATURES for question in import_module(f"{name}.questions").QUESTIONS
]
_BY_REQUEST = {question.request: question for question in QUESTIONS}


def is_search(request: BaseRequest) -> bool:
    return _BY_REQUEST[type(request)].is_search(request)


def answer(
    snapshot: "Snapshot", request: BaseRequest, start_budget: Callable[[], "Budget"]
) -> Reply:
    """The budget starts once the data is loaded, so a cold process answers as a warm one does."""
    question = _BY_REQUEST[type(request)]
    if "standard" in request.only or "everyday" in request.only:
        snapshot = snapshot.standard
    if question.is_search(request):
        question.code.warm(snapshot, request)
    reply: Reply = getattr(question.code, question.function)(snapshot, request, start_budget())
    return reply


def as_sent(request: BaseRequest, reply: Reply) -> object:
    return reply["results"] if _BY_REQUEST[type(request)].is_bare else reply
