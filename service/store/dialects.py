"""Each place where MySQL's SQL and SQLite's differ. Users' text travels only as parameters."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from service.store.planner import Seek
from service.words.patterns import BLANK, Cell, Run


class Sql(NamedTuple):
    text: str
    parameters: Sequence[Any] = ()


def joined(separator: str, parts: Iterable[Sql]) -> Sql:
    texts, parameters = [], []
    for part in parts:
        texts.append(part.text)
        parameters += list(part.parameters)
    return Sql(separator.join(texts), parameters)


def marks(count: int) -> str:
    return ", ".join("?" * count)


class Dialect(ABC):
    join: str
    """A join whose left side is read first."""
    use_signatures: str
    use_primary_key: str

    def placeholders(self, sql: str) -> str:
        return sql

    @abstractmethod
    def concat(self, *expressions: str) -> str: ...

    @abstractmethod
    def spaced(self, columns: str) -> str:
        """The values of a list of columns as one text, with spaces between them."""

    @abstractmethod
    def matches(self, expression: str, runs: Sequence[Run]) -> Sql:
        """True where the text is one run of cells, or two with anything between them."""

    @abstractmethod
    def seek(self, seeks: Sequence[Seek]) -> tuple[Sql, Sql]:
        """The table expression, as `r`, and the condition that read just these ranges."""

    def rotate(self, expression: str, shift: str) -> str:
        return self.concat(
            f"SUBSTR({expression}, {shift} + 1)", f"SUBSTR({expression}, 1, {shift})"
        )


class MySQL(Dialect):
    join = "STRAIGHT_JOIN"
    use_signatures = "FORCE INDEX (ix_words_signature)"
    use_primary_key = "FORCE INDEX (PRIMARY)"

    def placeholders(self, sql: str) -> str:
        return sql.replace("?", "%s")

    def concat(self, *expressions: str) -> str:
        return f"CONCAT({', '.join(expressions)})"

    def spaced(self, columns: str) -> str:
        return f"CONCAT_WS(' ', {columns})"

    def matches(self, expression: str, runs: Sequence[Run]) -> Sql:
        like = "%".join("".join([c.letters if c.known else "_" for c in run]) for run in runs)
        tests = [Sql(f"{expression} LIKE ?", [like])]
        # LIKE has no classes, so they are tested one by one.
        placed = list(enumerate(runs[0], 1))
        if len(runs) > 1:
            placed += enumerate(runs[-1], -len(runs[-1]))
        for position, cell in placed:
            if cell.is_class:
                place = f"INSTR(?, SUBSTR({expression}, {position}, 1))"
                tests.append(Sql(f"{place} {'=' if cell.negated else '>'} 0", [cell.letters]))
        return joined(" AND ", tests)

    def seek(self, seeks: Sequence[Seek]) -> tuple[Sql, Sql]:
        tests = []
        for length, shift, prefixes in seeks:
            likes = " OR ".join(["r.rotated LIKE ?"] * len(prefixes))
            test = f"r.length = {length} AND r.shift = {shift} AND ({likes})"
            tests.append(Sql(test, [prefix + "%" for prefix in prefixes]))
        ranges = joined(" OR ", tests)
        return Sql("rotations r FORCE INDEX (PRIMARY)"), Sql(f"({ranges.text})", ranges.parameters)


class SQLite(Dialect):
    join = "CROSS JOIN"
    use_signatures = "INDEXED BY ix_words_signature"
    use_primary_key = ""

    def concat(self, *expressions: str) -> str:
        return f"({' || '.join(expressions)})"

    def spaced(self, columns: str) -> str:
        return columns.replace(", ", " || ' ' || ")

    def matches(self, expression: str, runs: Sequence[Run]) -> Sql:
        glob = "*".join("".join([_glob(cell) for cell in run]) for run in runs)
        # The unary plus stops SQLite from preparing the statement again for each new pattern.
        return Sql(f"+{expression} GLOB +?", [glob])

    def seek(self, seeks: Sequence[Seek]) -> tuple[Sql, Sql]:
        ranges = [(length, shift, each) for length, shift, prefixes in seeks for each in prefixes]
        values = ", ".join(["(?, ?, ?)"] * len(ranges))
        return (
            Sql(f"(VALUES {values}) s CROSS JOIN rotations r", [v for row in ranges for v in row]),
            Sql(
                "r.length = s.column1 AND r.shift = s.column2"
                " AND r.rotated >= s.column3 AND r.rotated < s.column3 || char(1114111)"
            ),
        )


def _glob(cell: Cell) -> str:
    """No letter is special to GLOB, so none needs escaping."""
    if cell == BLANK:
        return "?"
    return cell.letters if cell.known else f"[{'^' * cell.negated}{cell.letters}]"
