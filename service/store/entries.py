"""Reading whole entries from the `words` table."""

from collections import defaultdict
from collections.abc import Iterable
from operator import itemgetter

from service.store.dialects import Sql, joined, marks
from service.store.versions import WordList
from service.words.entries import Found, make_entry


def select_entries(version: WordList, tables: Sql, rest: Sql) -> list[Found]:
    """`tables` has the entries as `w`, and `rest` follows WHERE."""
    # One column for the whole entry: PyMySQL spends longer on a field than MySQL on a row.
    columns = version.database.dialect.spaced("w.ranking, w.letters, w.score, w.tags, w.spellings")
    found = []
    for (row,) in version.rows(columns, tables, rest):
        ranking, letters, score, tags, spellings = row.split(" ", 4)
        found.append((int(ranking), make_entry(letters, int(score), int(tags), spellings)))
    return found


def with_signatures(
    version: WordList, signatures: Iterable[str], most: int | None = None, test: Sql | None = None
) -> list[Found]:
    """The entries that pass the test, best first. If there are over `most`, any that many."""
    by_length = defaultdict(list)
    for each in signatures:
        by_length[len(each)].append(each)
    if not by_length:
        return []
    seek = "w.length = {} AND w.signature IN ({})"
    seeks = joined(" OR ", (Sql(seek.format(n, marks(len(s))), s) for n, s in by_length.items()))
    seeks = Sql(f"w.version = {version.id} AND ({seeks.text})", seeks.parameters)
    where = joined(" AND ", [seeks, test]) if test else seeks
    rest = Sql(f"{where.text} LIMIT {most}", where.parameters) if most else where
    tables = Sql(f"words w {version.database.dialect.use_signatures}")
    return sorted(select_entries(version, tables, rest), key=itemgetter(0))
