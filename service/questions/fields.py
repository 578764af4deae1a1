"""The types of the questions' parameters, with their limits."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from service.words import limits
from service.words.tags import Label, Tag

# Room for spaces, punctuation and decomposed accents. The limits that matter count letters.
_MAX_TYPED = 1_024


def split_on_commas(value: Any) -> Any:
    items = [value] if isinstance(value, str) else value
    if isinstance(items, list) and all(isinstance(item, str) for item in items):
        return [part.strip() for item in items for part in item.split(",")]
    return value


def word_lengths(text: str | None) -> tuple[int, ...]:
    """`3,5`, `(3,5)` and `3-5` all give (3, 5)."""
    if text is None:
        return ()
    if not re.fullmatch(r"\s*\(?\s*[1-9][0-9]?([-,\s]+[1-9][0-9]?)*\s*\)?\s*", text):
        raise ValueError("write word lengths with commas between them, as in 3,5")
    return tuple(map(int, re.findall("[0-9]+", text)))


def _check_lengths(text: str) -> str:
    word_lengths(text)
    return text


Typed = Annotated[str, Field(max_length=_MAX_TYPED)]
DictionaryName = Annotated[
    str, Field(max_length=limits.MAX_LAYERS * (limits.MAX_NAME_CHARACTERS + 1))
]
PatternText = Annotated[str, Field(max_length=limits.MAX_PATTERN_CHARACTERS)]
ClueText = Annotated[str, Field(max_length=limits.MAX_CLUE_CHARACTERS)]
Length = Annotated[int, Field(ge=1, le=limits.MAX_LETTERS)]
Lengths = Annotated[str, Field(max_length=200), AfterValidator(_check_lengths)]
Words = Annotated[list[Typed], BeforeValidator(split_on_commas), Field(max_length=100)]
Hide = Annotated[tuple[Literal[Tag, "none", Label], ...], BeforeValidator(split_on_commas)]
Cryptic = Annotated[bool, Field(description="Read clues as cryptic, and explain their wordplay")]
Only = Annotated[tuple[Literal[Tag, Label], ...], BeforeValidator(split_on_commas)]
Batch = Annotated[list[Typed], Field(max_length=limits.MAX_BATCH)]
_CELLS = "# is a block; ? . _ or a space is an empty cell"
Rows = Annotated[
    list[Typed], Field(min_length=1, max_length=limits.MAX_GRID_SIDE, description=_CELLS)
]
Clues = Annotated[dict[str, ClueText], Field(description="Clues by slot, keyed like 2a or 1d")]
