"""What the names of a table's columns, or of a JSON object's keys, mean."""

import re

from loaders.reading.formats.rows import Scale
from service.words.tags import tag_bits

NUMBER_ROLES: tuple[Scale, ...] = ("scores", "counts", "ranks")
_NAMES = {
    "word": "word words entry answer term lemma headword phrase spelling token ngram lexeme"
    " palabra mot wort слово",
    "scores": "score scores rating quality",
    "counts": "count counts frequency freq freqcount occurrences zipf frecuencia fréquence"
    " häufigkeit частота",
    "ranks": "rank",
    "definition": "definition definitions meaning gloss clue description",
    "tags": "tags tag labels",
    "other": "comment comments note notes id length pos",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}


def role_of(name: str) -> str | None:
    """`Word score (0-100)` is a score: the last part that is a known name decides."""
    parts = re.findall(r"[^\W\d_]+", name.lower())
    known = [_ROLES[part] for part in parts if part in _ROLES]
    return known[-1] if known and len(parts) <= 3 else None


def tags_named(text: str) -> int:
    return tag_bits(tuple(re.findall(r"\w+", text.lower())))
