"""Finishes FastAPI's OpenAPI schema, so that /docs reads well and its examples run."""

from typing import Any

from fastapi import FastAPI

from service.api.problems import PROBLEM_SCHEMA
from service.puzzles.requests import Paged, Search

_COMMON = {*Paged.model_fields, *Search.model_fields}


def install(app: FastAPI) -> None:
    generate = app.openapi

    def openapi() -> dict[str, Any]:
        schema = generate()
        schema["components"]["schemas"]["Problem"] = PROBLEM_SCHEMA
        for operations in schema["paths"].values():
            for operation in operations.values():
                _tidy(operation.get("parameters", []))
        return schema

    app.openapi = openapi  # type: ignore[method-assign]


def _tidy(parameters: list[dict[str, Any]]) -> None:
    parameters.sort(key=lambda parameter: parameter["name"] in _COMMON)
    for parameter in parameters:
        shape = parameter["schema"]
        if "anyOf" in shape:  # a query string has no null: an optional parameter is left out
            shape |= shape.pop("anyOf")[0]
        if "examples" in shape:  # the only place where Swagger UI looks
            parameter["example"] = shape["examples"][0]
