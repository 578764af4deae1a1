"""Pydantic's findings, as sentences that say how to mend the request."""

from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from itertools import islice
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from service.errors import BadInput, Code

M = TypeVar("M", bound=BaseModel)

_MAX_FINDINGS = 5
_CODES: dict[str, Code] = {
    "missing": "missing",
    "extra_forbidden": "unknown",
    "too_short": "empty",
    "too_long": "too_long",
    "string_too_long": "too_long",
    "greater_than_equal": "out_of_range",
    "less_than_equal": "out_of_range",
}


def validated(model: type[M], fields: Mapping[str, Any]) -> M:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise bad_input(error.errors(), model.model_fields) from None


def bad_input(
    findings: Iterable[Mapping[str, Any]], known: Collection[str], located: bool = False
) -> BadInput:
    """`known` are the possible parameters. If `located`, a place starts with query or body."""
    errors = {}
    for finding in findings:
        name = ".".join(str(part)[:60] for part in finding["loc"][located:])
        field = name if name and finding["type"] != "json_invalid" else "body"
        error = {"field": field, "code": _CODES.get(finding["type"], "invalid")}
        errors[_sentence(finding, name, known, located)] = error
    problem = BadInput(" ".join(islice(errors, _MAX_FINDINGS)))
    problem.errors = list(islice(errors.values(), _MAX_FINDINGS))
    return problem


def _sentence(finding: Mapping[str, Any], name: str, known: Collection[str], located: bool) -> str:
    kind, context = finding["type"], finding.get("ctx", {})
    if kind == "json_invalid":
        return f"The body is not JSON: {context['error']}, at character {name}."
    if located and not name:
        return "Send a JSON object as the body, with the header Content-Type: application/json."
    if kind == "missing":
        return f"{name} is required."
    if kind == "extra_forbidden":
        if finding["loc"][located + 1 :]:
            return f"{name} is not a known field."
        if close := get_close_matches(name, known, 1):
            return f"{name} is not a parameter here. Did you mean {close[0]}?"
        return f"{name} is not a parameter here. There are: {', '.join(sorted(known)) or 'none'}."
    if kind.endswith("too_long"):
        # A list may have come as one text, with commas between its items.
        size = context.get("actual_length") or len(finding["input"])
        unit = "items" if kind == "too_long" else "characters"
        return f"{name} is too long: {size:,} {unit}; the limit is {context['max_length']}."
    return f"{name}: {finding['msg'].removeprefix('Value error, ')}.".removeprefix(": ")
