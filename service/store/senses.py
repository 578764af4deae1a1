"""Reading definitions. A dictionary's own and WordNet's are stored alike, each with its version."""

from collections.abc import Collection, Sequence

from service.store.dialects import Sql, marks
from service.store.versions import Replaced, Version
from service.words.senses import Sense


def senses_of(
    sources: Sequence[Version], words: Collection[str], first_only: bool
) -> dict[str, list[Sense]]:
    """The senses of these letters, in one query: the first source's first, commonest first."""
    found: dict[str, list[Sense]] = {letters: [] for letters in words}
    if not (sources and words):
        return found
    database, ids = sources[0].database, [source.id for source in sources]
    # The outer joins give a row for each live source, even one that defines none of the words.
    rows = database.rows(
        "SELECT d.version, f.ranking, f.letters, f.lemma, s.part_of_speech, s.definition"
        " FROM dictionaries d LEFT JOIN forms f ON f.version = d.version"
        f" AND f.letters IN ({marks(len(words))}){' AND f.ranking = 0' * first_only}"
        " LEFT JOIN senses s ON s.version = f.version AND s.id = f.sense"
        f" WHERE d.version IN ({marks(len(ids))})",
        [*words, *ids],
    )
    if {row[0] for row in rows} != set(ids):
        raise Replaced
    defined = (row for row in rows if row[2] is not None)
    for _, _, letters, *sense in sorted(defined, key=lambda row: (ids.index(row[0]), row[1])):
        found[letters].append(_sense(*sense))
    return found


def senses_at(source: Version, places: Collection[tuple[str, int]]) -> dict[tuple[str, int], Sense]:
    """Single senses, each named by a word's letters and its place among that word's senses."""
    if not places:
        return {}
    dialect, listed = source.database.dialect, marks(len(places))
    place = dialect.concat("f.letters", "' '", "f.ranking")
    rest = Sql(
        f"f.version = d.version AND f.letters IN ({listed}) AND {place} IN ({listed})"
        " AND s.version = f.version AND s.id = f.sense",
        [*(letters for letters, _ in places), *(f"{letters} {n}" for letters, n in places)],
    )
    columns = "f.letters, f.ranking, f.lemma, s.part_of_speech, s.definition"
    rows = source.rows(columns, Sql(f"forms f {dialect.join} senses s"), rest)
    return {(letters, ranking): _sense(*sense) for letters, ranking, *sense in rows}


def _sense(lemma: str, part_of_speech: str, definition: str) -> Sense:
    return {"lemma": lemma, "part_of_speech": part_of_speech or None, "definition": definition}
