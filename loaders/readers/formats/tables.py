"""CSV and TSV, for word lists and clue tables alike: the header, the quoting and the cells."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from loaders.job import LoadError
from loaders.readers.formats.columns import Roles
from loaders.readers.formats.numbers import is_number
from loaders.readers.formats.rows import Document, Skip, is_filler

DELIMITERS = "\t;,|"
_HEADER_ROWS = 10
_SAMPLE_ROWS = 200

Fields = dict[str, str]
"""A row's cells, by their roles."""


@dataclass(frozen=True)
class Table:
    document: Document
    delimiter: str
    columns: dict[str, int] = field(default_factory=dict)
    """Each role's column."""
    header: tuple[str, ...] = ()
    header_line: int = 0
    has_quoting: bool = True

    @property
    def format(self) -> str:
        return "tsv" if self.delimiter == "\t" else "csv"

    def sample(self) -> list[tuple[int, list[str]]]:
        """The first records, as far as they can be read."""
        records = islice(self._records(strict=False), _SAMPLE_ROWS)
        return [(line, [cell.strip() for cell in cells]) for line, cells in records]

    def unread_columns(self) -> list[str]:
        """A note for the report, if there are any."""
        used = self.columns.values()
        names = [name for column, name in enumerate(self.header) if name and column not in used]
        return [f"Columns not read: {', '.join(names)}."] if names else []

    def rows(self, prose: str) -> Iterator[tuple[int, Fields] | Skip]:
        """Yields the cells by role. The cell of the role `prose` may hold unquoted delimiters."""
        width, column = len(self.header), self.columns.get(prose)
        if column is not None and not width:
            width = max(self.columns.values()) + 1
        spaced = self.document.share(lambda line: f"{self.delimiter} " in line) == 1 and self.header
        for line, raw in self._records(strict=True):
            if column is not None and self.delimiter != "\t":
                self._rejoin(raw, column, width if spaced else 0)
            cells = [cell.strip() for cell in raw]
            if line < self.header_line:
                yield Skip(line, "above the header", self.delimiter.join(cells), is_fault=False)
            elif self.header and any(cells[width:]):
                yield Skip(line, "more cells than the header has", self.delimiter.join(cells))
            elif not (self.header and tuple(cells) == self.header):
                cells += [""] * (max(self.columns.values()) + 1 - len(cells))
                yield line, {role: cells[column] for role, column in self.columns.items()}

    def _rejoin(self, cells: list[str], column: int, width: int) -> None:
        """A mark with a space after it, or between thousands, is part of the sentence."""
        while len(cells) > max(column + 1, width):
            joined = f"{cells[column]}{self.delimiter}{cells[column + 1]}"
            is_last = not self.header and column == max(self.columns.values())
            thousands = cells[column][-1:].isdigit() and re.match(r"\d{3}\b", cells[column + 1])
            if not (
                cells[column + 1].strip() and (is_last or thousands or cells[column + 1][0] == " ")
            ):
                return
            cells[column : column + 2] = [joined]

    def _records(self, strict: bool) -> Iterator[tuple[int, list[str]]]:
        """Each record's first line number and its cells, untrimmed."""
        lines = self.document.raw_lines()
        for number, line in lines:
            if is_filler(line.strip()) and not line.startswith(self.delimiter):
                continue
            cells = line.split(self.delimiter)
            if '"' in line and self.has_quoting:
                cells = self._quoted_cells(line, (later + "\n" for _, later in lines))
                if not cells and strict:
                    raise LoadError(
                        f"{self.document.name} has a quote on line {number} that is never closed. "
                        "Close it, or take it out."
                    )
            if any(map(str.strip, cells)):
                yield number, cells

    def _quoted_cells(self, line: str, following: Iterator[str]) -> list[str]:
        """A quoted cell may run on over the next lines. Quotes that are only text stay in it."""
        mark = re.escape(self.delimiter)
        opens = line.count('"') % 2 and re.search(rf'(?:^|{mark}) *"(?:[^"]|"")*$', line)
        line = re.sub(rf'(^|{mark}) +(?=")', r"\1", line)
        source = (
            chain([line + "\n"], following) if opens else [re.sub(rf'" +(?={mark}|$)', '"', line)]
        )
        try:
            cells = next(csv.reader(source, delimiter=self.delimiter, strict=True))
        except csv.Error:
            return [] if opens else line.split(self.delimiter)
        # A stray quote that a later one happens to close would swallow the rows between them.
        inner = [each for cell in cells for each in cell.split("\n")[1:]]
        is_row = re.compile(rf"[^{mark}]+{mark}[^\s\d]|[^{mark}]*[^{mark}\d]{mark}\d").match
        return [] if inner and all(map(is_row, inner)) else cells


def with_header(document: Document, roles: Roles, needed: tuple[str, ...]) -> Table | None:
    """The table, if a row near the top names its columns.

    `word` is also a word, so a row is a header only with more evidence than that name. One of the
    `needed` columns may have an unknown name, if no other column of text does.
    """
    for delimiter in DELIMITERS:
        records = Table(document, delimiter).sample()
        for index, (line, cells) in enumerate(records[:_HEADER_ROWS]):
            if len(cells) < 2 or any(map(is_number, cells)):
                continue
            columns = dict(roles.columns(tuple(cells)))
            numeric = numeric_columns([row for _, row in records[index + 1 :]])
            missing = [role for role in needed if role not in columns]
            if missing and (index or len(columns) < 2):
                continue
            if len(columns) < 2 and (index or not numeric):
                continue
            unnamed = [c for c, name in enumerate(cells) if name and not roles.of(name)]
            if missing:
                textual = [column for column in unnamed if column not in numeric]
                if len(missing) > 1 or len(textual) != 1:
                    raise LoadError(
                        f"{document.name} has the columns {', '.join(cells)}, and none is named "
                        f"{missing[0]}. Give one of them that name."
                    )
                columns[missing[0]] = textual[0]
            if len(numbers := [column for column in unnamed if column in numeric]) == 1:
                columns["unnamed numbers"] = numbers[0]
            columns.pop("other", None)
            return Table(document, delimiter, columns, tuple(cells), line)
    return None


def find_delimiter(document: Document) -> str | None:
    """A mark that stands between two things on most lines."""
    for mark in DELIMITERS:
        between = re.compile(rf"[^{mark}\s]\s*[{mark}]+\s*[^{mark}\s]")
        if document.share(between.search) > (0.5 if mark == "\t" else 0.6):
            return mark
    return None


def numeric_columns(rows: list[list[str]]) -> list[int]:
    numeric = []
    for column in range(max(map(len, rows), default=0)):
        cells = [row[column] for row in rows if row[column:] and row[column]]
        if 2 * sum(map(is_number, cells)) > len(cells):
            numeric.append(column)
    return numeric
