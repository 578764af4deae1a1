"""Reading a clue bank's clues."""

from collections.abc import Iterator

from service.store.dialects import Sql
from service.store.versions import ClueBank
from service.words.past_clues import PastClue

_COLUMNS = "c.clue, c.uses, c.year, c.publication"
_BATCH = 20_000


def clues_for(bank: ClueBank, letters: str, hidden: int, limit: int) -> list[PastClue]:
    rest = _of_answer(letters, hidden)
    rest = Sql(f"{rest.text} ORDER BY c.ranking LIMIT ?", [*rest.parameters, limit])
    return [PastClue(*row) for row in bank.rows(_COLUMNS, Sql("clues c"), rest)]


def count_clues(bank: ClueBank, letters: str, hidden: int) -> int:
    [(count,)] = bank.rows("COUNT(*)", Sql("clues c"), _of_answer(letters, hidden))
    if not count:
        bank.confirm()
    return int(count)


def all_clues(bank: ClueBank) -> Iterator[tuple[str, PastClue]]:
    """Every clue with its answer, for a load that adds to the bank."""
    letters, ranking = "", 0
    while rows := bank.rows(
        f"c.letters, c.ranking, {_COLUMNS}",
        Sql(f"clues c {bank.database.dialect.use_primary_key}"),
        Sql(
            "c.version = ? AND c.letters >= ? AND (c.letters > ? OR c.ranking > ?)"
            " ORDER BY c.letters, c.ranking LIMIT ?",
            [bank.id, letters, letters, ranking, _BATCH],
        ),
    ):
        yield from ((row[0], PastClue(*row[2:])) for row in rows)
        letters, ranking = rows[-1][:2]


def _of_answer(letters: str, hidden: int) -> Sql:
    return Sql("c.version = d.version AND c.letters = ? AND (c.tags & ?) = 0", [letters, hidden])
