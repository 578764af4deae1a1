"""JSON and JSON Lines: an array of words, of pairs or of objects, or an object keyed by words.

An item's place in the list stands for its line number.
"""

import json
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from loaders.job import LoadError
from loaders.readers.formats.columns import NUMBER_ROLES, WORD_ROLES, Roles
from loaders.readers.formats.jsonl import exported_row, is_exported, with_dictionary
from loaders.readers.formats.numbers import as_text, is_number
from loaders.readers.formats.rows import Document, ParsedList, Row, Scale, Skip

_START = re.compile(r'\s*(\[\s*["{\[\]]|\{\s*["}])')
_JSON_LINES = re.compile(r'\s*(\{.*\}|\[.*\]|".*")[ \t]*\n\s*[\[{"]')
_TRAILING_COMMA = re.compile(r",(?=\s*[\]}]\s*$)")
# No string runs across lines, so these cannot be inside one.
_FILLER = re.compile(r"(?m)^[ \t]*(#|//|```).*")
_WRAPPERS = ("words", "entries", "clues", "results", "data")
_SAMPLE = 1_000


def looks_like_json(document: Document) -> bool:
    return bool(_START.match(_FILLER.sub("", document.text[:_SAMPLE])))


def json_list(document: Document) -> ParsedList:
    items = json_items(document, WORD_ROLES, "word")
    sample = [_word_fields(item) for item in islice(items(), _SAMPLE)]
    if not any(isinstance(fields.get("word"), str) for fields in sample):
        raise LoadError(
            f"{document.name} is JSON, but has no words. Give an array of words, an object of "
            'word to score, or an array of objects such as {"word": "cat", "score": 50}.'
        )
    roles: tuple[Scale, ...] = (*NUMBER_ROLES, "either")
    scale = next((role for role in roles if any(role in fields for fields in sample)), None)
    # A set of words is often written as an object in which every value is 1.
    if scale == "either" and all(_word_fields(item).get(scale) == 1 for item in items()):
        scale = None

    def rows() -> Iterator[Row | Skip]:
        for place, item in enumerate(items(), 1):
            if is_exported(item):
                yield exported_row(place, item)
            elif isinstance(word := (fields := _word_fields(item)).get("word"), str):
                number, tags = as_text(fields.get(scale or "")), as_text(fields.get("tags"))
                yield Row(place, word, number, "; ".join(texts_in(fields.get("definition"))), tags)
            else:
                yield Skip(place, "no word", json.dumps(item))

    return with_dictionary(ParsedList("json", rows, scale), next(items()), document.name)


def json_items(document: Document, roles: Roles, key: str) -> Callable[[], Iterator[Any]]:
    """Returns a function that yields the items. An object's keys fill the field `key`."""
    if _JSON_LINES.match(_FILLER.sub("", document.text[: 100 * _SAMPLE])):
        return lambda: (_parse(document, text, line) for line, text in document.lines())
    value = _parse(document, _TRAILING_COMMA.sub("", _FILLER.sub("", document.whole().text)), 1)
    if isinstance(value, dict):
        # A wrapper, as in {"words": [...]}, or lists under their lengths or first letters.
        lists = [name for name, each in value.items() if isinstance(each, list | dict)]
        if isinstance(fields_of(value, roles).get(key), str) and roles.of(next(iter(value))):
            value = [value] if all(map(roles.of, value)) or is_exported(value) else value
        elif (named := [name for name in lists if name.lower() in _WRAPPERS]) and len(value) < 20:
            value = value[named[0]]
        elif key == "word" and all(
            isinstance(each, list) and (len(name) < 2 or name.isdecimal() or len(value) == 1)
            for name, each in value.items()
        ):
            value = [item for each in value.values() for item in each]
    if isinstance(value, dict):
        value = [
            {**each, key: name} if isinstance(each, dict) else [name, each]
            for name, each in value.items()
        ]
    return lambda: iter(value if isinstance(value, list) else [])


def fields_of(item: dict[str, Any], roles: Roles) -> dict[str, Any]:
    """An object's values, by their roles."""
    given = {name: value for name, value in item.items() if value is not None}
    values = list(given.values())
    return {role: values[column] for role, column in roles.columns(tuple(given)).items()}


def texts_in(value: Any) -> list[str]:
    return [
        each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str)
    ]


def _parse(document: Document, text: str, first_line: int) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise LoadError(
            f"{document.name} is not valid JSON at line {first_line + error.lineno - 1}: "
            f"{error.msg}. Mend it, or name another format with --format."
        ) from None
    except (RecursionError, ValueError):
        raise LoadError(f"{document.name} is JSON that is too deep or large to read.") from None


def _word_fields(item: Any) -> dict[str, Any]:
    if isinstance(item, dict):
        return {"word": item.get("text", item.get("name"))} | fields_of(item, WORD_ROLES)
    if not isinstance(item, list):
        return {"word": item}
    word, other = [*item, None, None][:2]
    if isinstance(other, bool) or other is None:
        return {"word": word}
    return {"word": word, "either" if is_number(as_text(other)) else "definition": other}
