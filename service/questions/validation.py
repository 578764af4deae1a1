"""Pydantic's findings, as sentences that say how to mend the request."""

from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from itertools import islice
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from service.errors import BadInput

M = TypeVar("M", bound=BaseModel)

_MAX_FINDINGS = 5


def validated(model: type[M], fields: Mapping[str, Any]) -> M:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise BadInput(explain_findings(error.errors(), model.model_fields)) from None


def explain_findings(
    findings: Iterable[Mapping[str, Any]], known: Collection[str], located: bool = False
) -> str:
    """`known` are the possible parameters. If `located`, a place starts with query or body."""
    sentences = dict.fromkeys(_sentence(finding, known, located) for finding in findings)
    return " ".join(islice(sentences, _MAX_FINDINGS))


def _sentence(finding: Mapping[str, Any], known: Collection[str], located: bool) -> str:
    place = list(finding["loc"])
    source = place.pop(0) if located else ""
    name = ".".join(str(part)[:60] for part in place)
    kind, context = finding["type"], finding.get("ctx", {})
    if kind == "json_invalid":
        return f"The body is not JSON: {context['error']}, at character {name}."
    if source == "body" and not name:
        return "Send a JSON object as the body, with the header Content-Type: application/json."
    if kind == "missing":
        return f"{name} is required."
    if kind == "extra_forbidden":
        if len(place) > 1:
            return f"{name} is not a known field."
        if close := get_close_matches(name, known, 1):
            return f"{name} is not a parameter here. Did you mean {close[0]}?"
        return f"{name} is not a parameter here. There are: {', '.join(sorted(known)) or 'none'}."
    if kind.endswith("too_long"):
        size, unit = len(finding["input"]), "items" if kind == "too_long" else "characters"
        return f"{name} is too long: {size:,} {unit}; the limit is {context['max_length']}."
    return f"{name}: {finding['msg'].removeprefix('Value error, ')}.".removeprefix(": ")
