"""What the names of a table's columns, or of a JSON object's keys, mean."""

import re
from collections.abc import Sequence
from functools import lru_cache

from loaders.readers.formats.rows import Scale

NUMBER_ROLES: tuple[Scale, ...] = ("scores", "counts", "ranks")


class Roles:
    """The names that each role goes by, the surest first. The role `other` is never read."""

    def __init__(self, **names: str) -> None:
        self._roles = {name: role for role, listed in names.items() for name in listed.split()}
        self.columns = lru_cache(self._columns)

    def of(self, name: str) -> str | None:
        return self._roles.get(self._key(name))

    def _columns(self, names: Sequence[str]) -> dict[str, int]:
        """Each role's column. Of `clue`, `clue text` and `definition`, the first is the clue."""
        keys = list(self._roles)
        named = sorted(
            (keys.index(key), len(name), column)
            for column, name in enumerate(names)
            if (key := self._key(name))
        )
        return {self._roles[keys[place]]: column for place, _, column in reversed(named)}

    def _key(self, name: str) -> str:
        """`Word score (0-100)` is a score: the last part that is a known name decides."""
        parts = re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower())
        known = [part for part in parts if part in self._roles]
        return known[-1] if known and len(parts) <= 3 else ""


WORD_ROLES = Roles(
    word="word words entry answer term lemma headword phrase spelling token ngram lexeme"
    " palabra mot wort слово",
    scores="score scores rating quality",
    counts="count counts frequency freq freqcount occurrences zipf frecuencia fréquence"
    " häufigkeit частота",
    ranks="rank",
    definition="definition definitions meaning gloss clue description",
    tags="tags tag labels",
    other="comment comments note notes id length pos",
)
