"""Numbers as people and spreadsheets write them."""

import math
import re
from collections import Counter
from collections.abc import Callable, Collection

from loaders.readers.formats.rows import Scale

NUMBER = r"[-+]?(?:\d+(?:[.,'\u00a0\u202f]\d+)*|[.,]\d+)(?:[eE][-+]?\d+)?"
_GROUPED = re.compile(r"\+?[1-9]\d{0,2}([.,' \u00a0\u202f])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_PLAIN = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")
# A few numbers past 100 among scores are slips. More than this share are not.
_SLIPS = 0.2
_LEAST_TOP_SCORE = 20  # of a list whose numbers look like scores


def is_number(text: str) -> bool:
    return bool(_PLAIN.fullmatch(text) or _GROUPED.fullmatch(text))


def as_text(value: object) -> str:
    """A typed value as a text file would have it. 1.234 must not look like a grouped thousand."""
    if isinstance(value, bool):
        return str(value).lower()
    text = "" if value is None else str(value)
    return text + "0" * (isinstance(value, float) and bool(_GROUPED.fullmatch(text)))


def parse_column(texts: Collection[str], scale: Scale) -> dict[str, float]:
    """The value of each text that is a number. `1.234` is settled by the rest of its column."""
    ungrouped = [text for text in texts if _PLAIN.fullmatch(text) and not _GROUPED.fullmatch(text)]
    decimal_marks = {mark for text in ungrouped for mark in ".," if mark in text}
    if scale == "scores":
        decimal_marks |= {".", ","}
    elif not ungrouped:
        decimal_marks.add(".")
    values = {}
    for text in texts:
        grouped, digits = _GROUPED.fullmatch(text), text
        if grouped and not (grouped[1] in decimal_marks and _PLAIN.fullmatch(text)):
            digits = text.replace(grouped[1], "")
        if _PLAIN.fullmatch(digits) and math.isfinite(value := float(digits.replace(",", "."))):
            values[text] = value
    return values


def settle_scale(scale: Scale, values: dict[str, float], uses: Counter[str]) -> Scale | None:
    """Whether numbers that are, or may be, scores really are. None if that is in doubt."""
    rows = sum(uses[text] for text in values)

    def share(test: Callable[[float], bool]) -> float:
        return sum(uses[text] for text, value in values.items() if test(value)) / rows

    if scale == "ranks" or not values:
        return "scores" if scale == "either" else scale
    highest = max(values.values())
    if _is_signed(scale, values, uses):
        like_scores = _LEAST_TOP_SCORE <= highest <= 100 and share(lambda value: value < 0) <= 0.5
        return None if like_scores and scale != "counts" else "signed"
    if scale == "counts" or (highest <= 1 and any(value % 1 for value in values.values())):
        return "counts"
    past = share(lambda value: value > 100)
    if scale == "scores":
        is_slip = past <= max(_SLIPS, 1 / rows)
        return "scores" if is_slip else "counts" if past > 1 - _SLIPS else None
    # Counts run high, or else they have a long tail of words that were met once.
    like_counts = highest >= 1_000 or past > 0.5 or share(lambda value: value == 1) > 0.25
    return "scores" if not past else "counts" if like_counts else None


def _is_signed(scale: Scale, values: dict[str, float], uses: Counter[str]) -> bool:
    """Whether negative numbers are part of the scale, and not slips."""
    negatives = {text: value for text, value in values.items() if value < 0}
    rows = sum(uses[text] for text in negatives)
    if rows and any(text.startswith("+") for text in values):
        return True
    deliberate = rows > 1 or any(value % 1 for value in negatives.values())
    return deliberate and (scale != "scores" or rows > _SLIPS * uses.total())
