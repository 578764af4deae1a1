"""JSON: an array of words, of pairs or of objects, or an object whose keys are the words.

An item's place in the list stands for its line number.
"""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from loaders.errors import LoadError
from loaders.reading.formats.columns import NUMBER_ROLES, role_of, tags_named
from loaders.reading.formats.numbers import as_text, is_number
from loaders.reading.formats.rows import Document, ParsedList, Row, Scale, Skip

_START = re.compile(r'\s*(\[\s*["{\[\]]|\{\s*["}])')
_TRAILING_COMMA = re.compile(r",(?=\s*[\]}]\s*$)")
# No string runs across lines, so these cannot be inside one.
_FILLER = re.compile(r"(?m)^[ \t]*(#|//|```).*")
_SAMPLE = 1_000
_role = lru_cache(maxsize=256)(role_of)

Fields = dict[str, Any]
"""An item's values by their roles."""


def looks_like_json(document: Document) -> bool:
    return bool(_START.match(_FILLER.sub("", document.text[:_SAMPLE])))


def json_list(document: Document) -> ParsedList:
    items = _items(document)
    sample = [_fields(item) for item in items[:_SAMPLE]]
    if not any(isinstance(fields.get("word"), str) for fields in sample):
        raise LoadError(
            f"{document.name} is JSON, but has no words. Give an array of words, an object of "
            'word to score, or an array of objects such as {"word": "cat", "score": 50}.'
        )
    roles: tuple[Scale, ...] = (*NUMBER_ROLES, "either")
    scale = next((role for role in roles if any(role in fields for fields in sample)), None)
    # A set of words is often written as an object in which every value is 1.
    if scale == "either" and all(_fields(item).get(scale) == 1 for item in items):
        scale = None

    def rows() -> Iterator[Row | Skip]:
        for place, item in enumerate(items, 1):
            fields = _fields(item)
            if isinstance(word := fields.get("word"), str):
                number, tags = as_text(fields.get(scale or "")), as_text(fields.get("tags"))
                yield Row(place, word, number, _definition(fields), tags_named(tags))
            else:
                yield Skip(place, "no word", json.dumps(item))

    return ParsedList("json", rows, scale)


def _items(document: Document) -> list[Any]:
    value = _parse(document)
    if isinstance(value, dict):
        # A wrapper, as in {"words": [...]}, or lists under their lengths or first letters.
        lists = {key: each for key, each in value.items() if isinstance(each, list | dict)}
        named = [key for key in lists if key.lower() in ("words", "entries", "results", "data")]
        if named and len(value) < 20:
            value = value[named[0]]
        elif all(
            isinstance(each, list) and (len(key) < 2 or key.isdecimal() or len(value) == 1)
            for key, each in value.items()
        ):
            value = [item for each in value.values() for item in each]
    if isinstance(value, dict):
        return [
            {**each, "word": word} if isinstance(each, dict) else [word, each]
            for word, each in value.items()
        ]
    return value if isinstance(value, list) else []


def _parse(document: Document) -> Any:
    text = _TRAILING_COMMA.sub("", _FILLER.sub("", document.text))
    try:
        try:
            return json.loads(text)
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
            return json.loads(
                "[" + re.sub(r"(?<=\S)(?=[ \t]*\n\s*\S)", ",", text) + "]"
            )  # JSON Lines
    except json.JSONDecodeError as error:
        raise LoadError(
            f"{document.name} is not valid JSON at line {error.lineno}: {error.msg}. "
            "Mend it, or name another format with --format."
        ) from None
    except (RecursionError, ValueError):
        raise LoadError(f"{document.name} is JSON that is too deep or large to read.") from None


def _fields(item: Any) -> Fields:
    if isinstance(item, dict):
        pairs = reversed(item.items())
        named = {role: value for key, value in pairs if (role := _role(key)) and value is not None}
        return {"word": item.get("text", item.get("name"))} | named
    if not isinstance(item, list):
        return {"word": item}
    word, other = [*item, None, None][:2]
    if isinstance(other, bool) or other is None:
        return {"word": word}
    return {"word": word, "either" if is_number(as_text(other)) else "definition": other}


def _definition(fields: Fields) -> str:
    given = fields.get("definition")
    return "; ".join(
        each for each in (given if isinstance(given, list) else [given]) if isinstance(each, str)
    )
