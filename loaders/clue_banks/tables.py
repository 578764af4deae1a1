"""A file of answers and clues, read as a word list is: a table, JSON, or a pair on each line."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice, permutations, zip_longest
from typing import NamedTuple

from loaders.clue_banks.dates import year_of
from loaders.job import LoadError
from loaders.readers.documents import without_preamble
from loaders.readers.formats import lists
from loaders.readers.formats.columns import Roles
from loaders.readers.formats.decorations import bare
from loaders.readers.formats.json_lists import fields_of, json_items, looks_like_json, texts_in
from loaders.readers.formats.numbers import as_text, parse_column
from loaders.readers.formats.rows import Document, Skip, without_empty_column
from loaders.readers.formats.tables import (
    Fields,
    Table,
    find_delimiter,
    numeric_columns,
    with_header,
)
from loaders.readers.report import FileReport
from service.words.past_clues import PastClue

_ROLES = Roles(
    answer="answer answers solution word entry fill",
    clue="clue clues question hint definition",
    date="year date published",
    publication="pubid publication publisher pub outlet source",
    uses="uses count occurrences frequency",
    other="id rowid number num no length direction url score notes explanation type",
)
_XD_COLUMNS = {"publication": 0, "date": 1, "answer": 2, "clue": 3}
_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*+("|$)')
_CLUE_FIRST = re.compile(r"(?=.*[a-z])(.+)(?:[:=]| [-\u2013\u2014] )(?=.*[A-Z])([^a-z:=,;]+)")
_DATE = re.compile(r"[-\d/.: ]{4,}")
_MOST_USES = 1_000_000
_QUOTED_LINES_READ = 5_000

Rows = Iterator[tuple[int, Fields] | Skip]


class Use(NamedTuple):
    line: int
    answer: str
    past: PastClue


def read_clues(document: Document, report: FileReport) -> Iterator[Use | Skip]:
    undated = uncounted = 0
    for row in _rows(document, report):
        if isinstance(row, Skip):
            yield row
            continue
        line, fields = row
        answer, date, uses = fields["answer"], fields.get("date", ""), fields.get("uses", "")
        count = _count(uses)
        uncounted += not count
        past = PastClue(fields["clue"], count or 1, year_of(date), fields.get("publication", ""))
        undated += bool(date and not past.year)
        yield Use(line, answer if answer.isalpha() else bare(answer), past)
    if uncounted:
        report.notes.append(f"{uncounted:,} rows have a count that is no number, and count once.")
    if undated:
        report.notes.append(f"{undated:,} rows have a date that gives no year.")


@lru_cache(maxsize=4_096)
def _count(cell: str) -> int | None:
    """Beside a whole number, `1.204` is read as a thousand and more."""
    value = parse_column([cell, "1"], "counts").get(cell) if cell else 1
    return max(round(value), 1) if value is not None and 0 <= value <= _MOST_USES else None


def _rows(document: Document, report: FileReport) -> Rows:
    if looks_like_json(document):
        report.format = "json"
        return _in_json(document)
    document = without_empty_column(document)
    if not (table := with_header(document, _ROLES, ("answer", "clue"))):
        document = without_preamble(document, report)
        paired = max(document.share(each.fullmatch) for each in (lists.WORD_THEN_MARK, _CLUE_FIRST))
        if paired > 0.6 and find_delimiter(document) != "\t":
            report.format = "definitions"
            return _in_lines(document)
        table = _by_content(document)
    columns = {role: column for role, column in table.columns.items() if role != "unnamed numbers"}
    table = replace(table, columns=columns)
    table = replace(table, has_quoting=table.delimiter != "\t" or _has_quoting(table))
    report.format, report.notes = table.format, table.unread_columns()
    return table.rows(prose="clue")


def _in_json(document: Document) -> Rows:
    for place, item in enumerate(json_items(document, _ROLES, "answer")(), 1):
        fields = fields_of(item, _ROLES) if isinstance(item, dict) else {}
        if isinstance(item, list) and len(item) == 2:
            is_reversed = all(isinstance(each, str) for each in item) and _answers(*item[::-1])
            fields = dict(zip(("answer", "clue"), item[:: -1 if is_reversed else 1], strict=True))
        if not (clues := texts_in(fields.get("clue"))) or not texts_in(fields.get("answer")):
            yield Skip(place, "no answer and clue", json.dumps(item))
            continue
        cells = {role: as_text(value) for role, value in fields.items()}
        for answer in texts_in(fields["answer"]):
            yield from ((place, cells | {"answer": answer, "clue": clue}) for clue in clues)


def _in_lines(document: Document) -> Rows:
    """`OREO: Twist-off snack`, or the other way round."""
    is_reversed = document.share(_CLUE_FIRST.fullmatch) > 0.6
    shape = _CLUE_FIRST if is_reversed else lists.WORD_THEN_MARK
    roles = ("clue", "answer") if is_reversed else ("answer", "clue")
    for number, line in document.lines():
        if found := shape.fullmatch(line):
            yield number, dict(zip(roles, map(str.strip, found.groups()), strict=True))
        else:
            yield Skip(number, "no answer and clue", line)


def _by_content(document: Document) -> Table:
    """An answer and a clue either way round, perhaps with a score or a year; or the xd columns."""
    table = Table(document, find_delimiter(document) or ",")
    rows = [cells for _, cells in replace(table, has_quoting=table.delimiter != "\t").sample()]

    columns = list(zip_longest(*rows, fillvalue=""))

    def most(test: Callable[..., object], *places: int) -> bool:
        cells = [columns[place] for place in places if place < len(columns)]
        return len(cells) == len(places) and 2 * sum(map(bool, map(test, *cells))) > len(rows)

    if most(year_of, 1) and most(_answers, 2, 3):
        return replace(table, columns=_XD_COLUMNS)
    dates = [
        c
        for c in range(len(columns))
        if most(lambda cell: _DATE.fullmatch(cell) and year_of(cell), c)
    ]
    textual = [c for c in range(len(columns)) if c not in numeric_columns(rows) + dates]
    for answer, clue in permutations(textual[:2], 2):
        if most(_answers, answer, clue):
            roles = {"answer": answer, "clue": clue} | ({"date": dates[0]} if dates else {})
            return replace(table, columns=roles)
    raise LoadError(
        f"{document.name} is not a puzzle file, or a table with columns named answer and clue. "
        "Give it that header."
    )


def _answers(answer: str, clue: str) -> bool:
    """Whether these look like an answer and its clue, in that order."""
    return answer.isupper() > clue.isupper() or (answer.isalpha() and " " in clue)


def _has_quoting(table: Table) -> bool:
    """Whether a TSV's quotes are a spreadsheet's. In the xd archive's they are part of the clue."""
    lines = (line for _, line in table.document.raw_lines() if '"' in line)
    rows = [line.split("\t") for line in islice(lines, _QUOTED_LINES_READ)]
    cells = [cell for row in rows for cell in row if '"' in cell]
    if not cells or not all(
        _QUOTED_CELL.fullmatch(c) or (c.endswith('"') and c.count('"') == 1) for c in cells
    ):
        return False
    answer = table.columns["answer"]
    if any('""' in cell for cell in cells) or any(
        '"' in "".join(r[answer : answer + 1]) for r in rows
    ):
        return True
    is_xd = table.columns == _XD_COLUMNS and table.header[:1] in ((), ("pubid",))
    return not is_xd and all(re.search("[,;]", cell) or cell.count('"') == 1 for cell in cells)
