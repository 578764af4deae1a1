"""Reading a request model from a URL, and describing that to OpenAPI.

Endpoints call `from_url` instead of declaring their parameters to FastAPI, which would keep only
the last of a repeated parameter, and takes longer over a model's fields than a lookup does.
"""

import re
from collections import Counter
from typing import Any, TypeVar

from fastapi import Request
from pydantic import BaseModel, ValidationError

from service.errors import BadInput
from service.puzzles.requests import Paged, Search
from service.puzzles.validation import explain_findings

M = TypeVar("M", bound=BaseModel)

_REPEATABLE = {"hide", "only", "include", "exclude"}
_COMMON = {*Paged.model_fields, *Search.model_fields}


def from_url(http: Request, model: type[M]) -> M:
    """The fields that are not in the path come from the query string."""
    pairs = http.query_params.multi_items()
    given = dict(pairs)
    if len(given) < len(pairs):
        for name, count in Counter(name for name, _ in pairs).items():
            if count > 1 and name not in _REPEATABLE:
                raise BadInput(f"{name} is given {count} times. Give it once.")
            given[name] = ",".join(http.query_params.getlist(name))
    if twice := given.keys() & http.path_params.keys():
        raise BadInput(f"{min(twice)} is not a parameter here: it is part of the path.")
    try:
        return model.model_validate(given | http.path_params)
    except ValidationError as error:
        known = model.model_fields.keys() - http.path_params.keys()
        raise BadInput(explain_findings(error.errors(), known)) from None


def described(model: type[BaseModel], path: str = "") -> dict[str, Any]:
    """The `openapi_extra` of a route that reads this model. Its own parameters come first."""
    schema, in_path = model.model_json_schema(), re.findall(r"{(\w+)", path)
    parameters = []
    for name, shape in sorted(schema["properties"].items(), key=lambda item: item[0] in _COMMON):
        if "anyOf" in shape:  # a URL has no null: an optional parameter is left out
            shape.update(shape.pop("anyOf")[0])
            del shape["default"]
        parameter = {
            "name": name,
            "in": "path" if name in in_path else "query",
            "required": name in schema.get("required", ()),
            "schema": shape,
        }
        if "description" in shape:
            parameter["description"] = shape["description"]
        if "examples" in shape:  # the only place where Swagger UI looks
            parameter["example"] = shape["examples"][0]
        parameters.append(parameter)
    return {"parameters": parameters}
