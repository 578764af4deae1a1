"""A puzzle's words as people type them: some with a clue and some without, perhaps numbered."""

import re
from collections import Counter
from collections.abc import Iterator

from loaders.readers.formats import lists
from loaders.readers.formats.numbers import is_number
from loaders.readers.formats.quotes import unquoted
from loaders.readers.formats.rows import Document, ParsedList, Row
from loaders.readers.formats.tables import Table
from loaders.readers.formats.word_tables import by_header, word_table

_NUMBERING = re.compile(r"(?m)^[ \t]*[0-9]{1,3}(?:[.)] *(?=[^\W\d])|[.)]?[ \t]*[\t,;] *)")
_MARK = re.compile(r"[\t,;|:=]| [-\u2013\u2014] |\u2014")
_IN_QUOTES = re.compile(r'"[^"]*"')

Records = list[tuple[int, list[str]]]


def clued(document: Document) -> ParsedList:
    """A word ends at the mark that most lines have first. Lines of many words are a list."""
    if table := by_header(document, lone_column=True):
        return word_table(table)
    document = document.changed(lambda text: _NUMBERING.sub("", text))
    firsts = (_MARK.search(_IN_QUOTES.sub("", line)) for line in document.sample)
    if not (marks := Counter(found[0] for found in firsts if found)):
        return lists.plain(document)
    [(mark, _)] = marks.most_common(1)
    records = (
        Table(document, mark).sample()
        if len(mark) == 1
        else [(n, [line]) for n, line in document.lines()]
    )
    if _is_a_list([list(filter(None, cells)) for _, cells in records]):
        rows = [Row(line, cell) for line, cells in records for cell in cells if cell]
    else:
        rows = _oriented(list(_pairs(records, dict(document.lines()), mark)))
    return ParsedList("clued", rows.__iter__)


def _pairs(records: Records, lines: dict[int, str], mark: str) -> Iterator[Row]:
    """A spreadsheet's later columns are not read, but a typed clue may hold the mark itself."""
    is_typed = len({len(cells) for _, cells in records}) > 1 or any(
        f"{mark} " in _IN_QUOTES.sub("", e) for e in lines.values()
    )
    for line, cells in records:
        parts = cells if any(cells[1:]) else _MARK.split(cells[0], maxsplit=1)
        word, clue, rest = parts[0], "".join(parts[1:2]), parts[2:]
        if is_typed and any(rest) and mark != "\t":
            clue = lines.get(line, "").partition(mark)[2].strip(f" {mark}")
        is_score = mark == ";" and is_number(clue)
        yield Row(line, unquoted(word), definition="" if is_score else unquoted(clue))


def _oriented(rows: list[Row]) -> list[Row]:
    """The clues come first, if most of the first cells are long and the second ones short."""
    swapped = sum(
        len(row.definition.split()) == 1 and len(row.spelling.split()) > 2 for row in rows
    )
    if 2 * swapped <= len(rows):
        return rows
    return [Row(row.line, row.definition, definition=row.spelling) for row in rows]


def _is_a_list(rows: list[list[str]]) -> bool:
    """Whether each line has several words, and no clues. The last may have fewer."""
    cells = [cell for row in rows for cell in row]
    are_words = all(len(cell.split()) <= 3 and not is_number(cell) for cell in cells)
    lone = sum(" " not in cell for cell in cells)
    return (
        are_words and 3 * lone > 2 * len(cells) and all(len(row) > 2 for row in rows[:-1] or rows)
    )
