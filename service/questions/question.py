"""What a feature says of each of its questions. Its route and its command are made from that."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple, get_origin

from service import errors
from service.questions.output import Printer, result_lines
from service.questions.parameters import BaseRequest, Search


class Command(NamedTuple):
    name: str
    """One of two words, such as `make jumble`, is a subcommand."""
    subject: str
    """The request's field that the command's arguments fill."""
    example: str
    summary: str = ""
    """Given only if it differs from the question's."""


@dataclass(frozen=True, kw_only=True)
class Question:
    name: str
    """Its operation id in the OpenAPI schema."""
    path: str
    prefix: str = "/v1"
    compatible_with: str = ""
    """The public API that it stands in for, if any."""
    request: type[BaseRequest]
    reply: type
    module: str
    """The name of the module whose `answer(snapshot, request, budget)` returns the reply.

    A search's module also has `warm(snapshot, request)`, which loads what the answer needs before
    the budget starts. The module is imported only when needed, to keep `anagrid --help` quick.
    """
    function: str = "answer"
    """Set it if the module answers several questions."""
    printer: Printer = result_lines
    """Turns the reply into the lines that the command prints."""
    summary: str
    description: str
    command: Command
    shortcuts: tuple[Command, ...] = ()
    """More commands, whose arguments fill other fields."""
    problems: tuple[type[errors.Problem], ...] = ()
    """The errors that it can raise, beyond those common to all questions."""
    example_body: Mapping[str, Any] | None = None
    """A question that has one is a POST, and any other is a GET."""
    in_query: type[BaseRequest] | None = None
    """What a POST also takes in its query string, if that is more than the common parameters."""
    file_types: tuple[str, ...] = ()
    """The media types that it can reply with, beside JSON."""
    is_search: Callable[[Any], bool] = lambda request: isinstance(request, Search)
    """Whether a request needs a model or a time budget, and so a search worker."""

    @property
    def is_bare(self) -> bool:
        """Whether only the reply's `results` are sent, as an array."""
        return get_origin(self.reply) is list

    @cached_property
    def code(self) -> ModuleType:
        return import_module(self.module)
