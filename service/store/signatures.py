"""Finding the entries of many signatures in one query."""

from collections.abc import Mapping, Sequence

from service.store.dialects import Sql, joined, marks
from service.store.lookups import select_entries
from service.store.versions import WordList
from service.words.criteria import Criteria
from service.words.entries import Found


def with_signatures(
    version: WordList, by_length: Mapping[int, Sequence[str]], filters: Criteria
) -> list[Found]:
    """The entries, best first. Only the filters `min_score` and `hidden` are applied."""
    if not by_length:
        return []
    seek = "w.version = ? AND w.length = ? AND w.signature IN ({})"
    seeks = joined(
        " OR ",
        (
            Sql(seek.format(marks(len(signatures))), [version.id, length, *signatures])
            for length, signatures in by_length.items()
        ),
    )
    where = Sql(
        f"({seeks.text}) AND w.score >= ? AND (w.tags & ?) = 0",
        [*seeks.parameters, filters.min_score, filters.hidden],
    )
    tables = Sql(f"words w {version.database.dialect.use_signatures}")
    return sorted(select_entries(version, tables, where), key=lambda found: found[0])
