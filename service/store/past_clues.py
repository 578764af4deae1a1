"""Reading the clues of a clue bank, or of the clue book."""

from collections.abc import Iterator, Sequence

from service.store.dialects import Sql, marks
from service.store.versions import ClueBank
from service.words.past_clues import PastClue, without_italics

_COLUMNS = "c.clue, c.uses, c.year, c.publication, c.difficulty"
_BATCH = 20_000
_MOST_USED = 30


def clues_for(bank: ClueBank, letters: str, hidden: int, limit: int) -> list[PastClue]:
    rest = _of_answer(letters, hidden)
    rest = Sql(f"{rest.text} ORDER BY c.ranking LIMIT ?", [*rest.parameters, limit])
    rows = bank.rows(_COLUMNS, Sql("clues c"), rest)  # release 1.1 stored a clue's tags
    return [PastClue(without_italics(clue), *details) for clue, *details in rows]


def count_clues(bank: ClueBank, letters: str, hidden: int, other_than: Sequence[str]) -> int:
    rest = _of_answer(letters, hidden)
    if other_than:
        text = f"{rest.text} AND c.clue NOT IN ({marks(len(other_than))})"
        rest = Sql(text, [*rest.parameters, *other_than])
    [(count,)] = bank.rows("COUNT(*)", Sql("clues c"), rest)
    if not count:
        bank.confirm()
    return int(count)


def clues_of_many(bank: ClueBank, answers: Sequence[str], hidden: int) -> dict[str, list[PastClue]]:
    """Each answer's most used clues, in one query."""
    rest = Sql(
        f"c.version = d.version AND c.letters IN ({marks(len(answers))}) AND c.ranking < ?"
        " AND (c.tags & ?) = 0 ORDER BY c.letters, c.ranking",
        [*answers, _MOST_USED, hidden],
    )
    found: dict[str, list[PastClue]] = {letters: [] for letters in answers}
    for letters, clue, *details in bank.rows(f"c.letters, {_COLUMNS}", Sql("clues c"), rest):
        found[letters].append(PastClue(without_italics(clue), *details))
    return found


def answers_at(book: ClueBank, difficulty: int) -> list[str]:
    """The answers that have a clue of this difficulty."""
    rest = Sql("c.version = d.version AND c.difficulty = ?", [difficulty])
    return [letters for (letters,) in book.rows("DISTINCT c.letters", Sql("clues c"), rest)]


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
