"""Reading a route's query string."""

from collections import Counter
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel, ValidationError

from service.errors import BadInput
from service.puzzles.validation import explain_findings

_REPEATABLE = {"hide", "include", "exclude"}


class QueryRoute(APIRoute):
    """A route whose query parameters are one model's fields.

    If that is all it takes, the model reads the query string itself. FastAPI's general machinery
    gives the same result, and costs as much as the lookup does.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        general = super().get_route_handler()
        [query] = self.dependant.query_params
        model: Any = query.field_info.annotation
        only_query = not (self.dependant.path_params or self.dependant.body_params)

        async def handle(http: Request) -> Response:
            parameters = _parameters(http)
            if not only_query:
                return await general(http)
            response: Response = await self.endpoint(http, _validated(model, parameters))
            return response

        return handle


def _parameters(http: Request) -> dict[str, str]:
    """FastAPI would keep a repeated parameter's last value, and lose the others without a word."""
    pairs = http.query_params.multi_items()
    parameters = dict(pairs)
    if len(parameters) < len(pairs):
        for name, count in Counter(name for name, _ in pairs).items():
            if count > 1 and name not in _REPEATABLE:
                raise BadInput(f"{name} is given {count} times. Give it once.")
            parameters[name] = ",".join(http.query_params.getlist(name))
    return parameters


def _validated(model: type[BaseModel], parameters: dict[str, str]) -> BaseModel:
    try:
        return model.model_validate(parameters)
    except ValidationError as error:
        raise BadInput(explain_findings(error.errors(), model.model_fields)) from None
