"""CSV and TSV. Columns are found by their names, or else by what they hold."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from loaders.errors import LoadError
from loaders.reading.formats.columns import NUMBER_ROLES, role_of, tags_named
from loaders.reading.formats.lists import counts_rows
from loaders.reading.formats.numbers import is_number
from loaders.reading.formats.rows import Document, ParsedList, Row, Scale, Skip, is_filler

DELIMITERS = "\t;,|"
_HEADER_ROWS = 10


@dataclass(frozen=True)
class Layout:
    delimiter: str
    word: int = 0
    number: int | None = None
    scale: Scale | None = None
    definition: int | None = None
    tags: int | None = None
    header: tuple[str, ...] = ()
    header_line: int = 0


def table(document: Document, layout: Layout) -> ParsedList:
    def cell(cells: list[str], column: int | None) -> str:
        return cells[column] if column is not None and column < len(cells) else ""

    def rows() -> Iterator[Row | Skip]:
        for line, cells in cells_of(document, layout.delimiter):
            if line < layout.header_line:
                yield Skip(line, "above the header", layout.delimiter.join(cells))
            elif tuple(cells) != layout.header:
                word = cell(cells, layout.word)
                # A wrapped phrase is one entry. More than that is a quote that ran away.
                if "\n" in word and (word.count("\n") > 2 or layout.delimiter in word):
                    yield Skip(line, "the word's cell has several lines", word)
                elif layout.header and any(cells[len(layout.header) :]):
                    yield Skip(line, "more cells than the header has", layout.delimiter.join(cells))
                elif layout.number is not None and len(cells) == 1 and " " in word:
                    yield Skip(line, "too few cells", word)
                else:
                    tags = tags_named(cell(cells, layout.tags))
                    number, definition = cell(cells, layout.number), cell(cells, layout.definition)
                    yield Row(line, word, number, definition, tags)

    parsed = ParsedList("tsv" if layout.delimiter == "\t" else "csv", rows, layout.scale)
    used = (layout.word, layout.number, layout.definition, layout.tags)
    if unused := [name for column, name in enumerate(layout.header) if name and column not in used]:
        parsed.notes.append(f"Columns not read: {', '.join(unused)}.")
    return parsed


def layout_by_header(document: Document, lone_column: bool) -> Layout | None:
    """`word` is also a word, so it is a header only with more evidence than its name."""
    for delimiter in DELIMITERS:
        records = list(islice(cells_of(document, delimiter, strict=False), 3 * _HEADER_ROWS))
        for index, (line, cells) in enumerate(records[:_HEADER_ROWS]):
            roles = [role_of(cell) for cell in cells]
            if any(map(is_number, cells)) or len(cells) < 2:
                continue
            numeric = _numeric_columns([row for _, row in records[index + 1 :]])
            if "word" not in roles:
                if index or len(set(roles) - {None}) < 2:
                    continue
                roles[_unnamed_word_column(document, cells, roles, numeric)] = "word"
            if len(set(roles) - {None}) > 1 or (index == 0 and numeric):
                return _named_layout(delimiter, line, cells, roles, numeric)
    if lone_column:
        for line, cells in islice(cells_of(document, ","), 1):
            if role_of(cells[0]) == "word" and not any(cells[1:]):
                return Layout(",", header=tuple(cells), header_line=line)
    return None


def layout_by_content(document: Document, delimiter: str, told: bool) -> Layout:
    """With no header. `told` means that --format chose a table, so the first columns will do."""
    records = list(islice(cells_of(document, delimiter), 200))
    rows = [cells for _, cells in records]
    numeric = _numeric_columns(rows)
    filled = {column for cells in rows for column, cell in enumerate(cells) if cell}
    textual = sorted(filled - set(numeric))
    ranks = [
        c for c in numeric if counts_rows([row[c] for row in rows if row[c:] and is_number(row[c])])
    ]
    amounts = [column for column in numeric if column not in ranks]
    unclear = len(amounts) > 1 or (len(textual) > 1 and not numeric and delimiter != "\t")
    if not textual or (unclear and not told):
        raise LoadError(
            f"{document.name} has several columns and no header that says what they are. Add one, "
            "such as word,score. Or choose: --format csv (a word, then its score or definition), "
            "--format plain (each line is one phrase) or --format corpus (every word counts)."
        )
    number = next(iter(amounts + ranks), None)
    # A first row with words where the rest have numbers names the columns, in unknown terms.
    headed = number is not None and "".join(rows[0][number : number + 1]).isalpha()
    return Layout(
        delimiter,
        word=textual[0],
        number=number,
        scale="either" if amounts else "ranks" if ranks else None,
        definition=textual[1] if textual[1:] and not numeric else None,
        header=tuple(rows[0]) if headed else (),
        header_line=records[0][0] if headed else 0,
    )


def _unnamed_word_column(
    document: Document, cells: list[str], roles: list[str | None], numeric: list[int]
) -> int:
    """In a header that names other columns, the one left over that holds text."""
    others = [c for c, role in enumerate(roles) if role is None and cells[c] and c not in numeric]
    if len(others) != 1:
        raise LoadError(
            f"{document.name} has the columns {', '.join(cells)}, and none is named word. "
            "Give the column of words that name."
        )
    return others[0]


def _named_layout(
    delimiter: str, line: int, cells: list[str], roles: list[str | None], numeric: list[int]
) -> Layout:
    def column(role: str) -> int | None:
        return roles.index(role) if role in roles else None

    scale: Scale | None = next((role for role in NUMBER_ROLES if role in roles), None)
    number = column(scale) if scale else None
    unnamed = [c for c in numeric if c < len(roles) and cells[c] and roles[c] is None]
    if not scale and len(unnamed) == 1:
        scale, number = "either", unnamed[0]
    word = roles.index("word")
    return Layout(
        delimiter, word, number, scale, column("definition"), column("tags"), tuple(cells), line
    )


def _numeric_columns(rows: list[list[str]]) -> list[int]:
    numeric = []
    for column in range(max(map(len, rows), default=0)):
        cells = [row[column] for row in rows if row[column:] and row[column]]
        if 2 * sum(map(is_number, cells)) > len(cells):
            numeric.append(column)
    return numeric


def cells_of(
    document: Document, delimiter: str, strict: bool = True
) -> Iterator[tuple[int, list[str]]]:
    """Each record's first line number and its trimmed cells."""
    lines = document.raw_lines()
    for number, line in lines:
        if is_filler(line.strip()) and not line.startswith(delimiter):
            continue
        if '"' not in line:
            cells = line.split(delimiter)
        else:
            following = (later + "\n" for _, later in lines)
            cells = _quoted_cells(line, following, delimiter)
            if not cells and strict:
                raise LoadError(
                    f"{document.name} has a quote on line {number} that is never closed. "
                    "Mend it, or use --format plain, scored or definitions, which have no quoting."
                )
        if any(cells := [cell.strip() for cell in cells]):
            yield number, cells


def _quoted_cells(line: str, following: Iterator[str], delimiter: str) -> list[str]:
    """A quoted cell may run on over the next lines. Quotes that are just text stay in the cell."""
    opens = (
        re.search(rf'(?:^|{re.escape(delimiter)}) *"(?:[^"]|"")*$', line) and line.count('"') % 2
    )
    source = (
        chain([line + "\n"], following)
        if opens
        else [re.sub(rf'" +(?={re.escape(delimiter)}|$)', '"', line)]
    )
    try:
        return next(csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return [] if opens else line.split(delimiter)
