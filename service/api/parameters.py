"""How a question's request is declared to FastAPI, and put together from what it reads."""

import re
from collections import Counter
from collections.abc import Callable
from inspect import Parameter
from typing import Annotated, Any, NamedTuple

from fastapi import Body, Path, Query, Request
from pydantic import BaseModel

from service.errors import BadInput
from service.puzzles.questions import Question
from service.puzzles.requests import BaseRequest, Search

_REPEATABLE = {"hide", "include", "exclude"}


class Inputs(NamedTuple):
    annotations: dict[str, Any]
    """The endpoint's parameters, by name."""
    assemble: Callable[..., BaseRequest]
    """Takes the HTTP request, and those parameters' values."""

    @property
    def parameters(self) -> list[Parameter]:
        return [
            Parameter(name, Parameter.KEYWORD_ONLY, annotation=annotation)
            for name, annotation in {"http": Request, **self.annotations}.items()
        ]


def inputs_of(question: Question) -> Inputs:
    model = question.request
    if question.example_body:
        body = Annotated[model, Body(examples=[question.example_body])]  # type: ignore[valid-type]
        return Inputs({"body": body, "query": _in_query(Search)}, _merged)
    if not (names := re.findall(r"{(\w+)", question.path)):
        return Inputs({"query": _in_query(model)}, lambda _, query: query)
    in_path = {
        name: Annotated[str, Path(description=field.description, examples=field.examples)]
        for name, field in model.model_fields.items()
        if name in names
    }
    return Inputs(
        in_path | {"query": _in_query(BaseRequest)},
        lambda _, query, **path: model.model_construct(**vars(query), **path),
    )


async def refuse_repeats(http: Request) -> None:
    """FastAPI would keep a repeated parameter's last value, and lose the others without a word."""
    pairs = http.query_params.multi_items()
    if len(pairs) > len(http.query_params):
        for name, count in Counter(name for name, _ in pairs).items():
            if count > 1 and name not in _REPEATABLE:
                raise BadInput(f"{name} is given {count} times. Give it once.")


def _in_query(model: type[BaseModel]) -> Any:
    return Annotated[model, Query()]


def _merged(http: Request, body: BaseRequest, query: BaseRequest) -> BaseRequest:
    """The common parameters may come in the query string too. The body has the last word."""
    names = set(http.query_params) - body.model_fields_set
    return body.model_copy(update={name: getattr(query, name) for name in names})
