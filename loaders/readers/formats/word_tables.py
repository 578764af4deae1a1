"""A table as a word list. Its columns are found by their names, or else by what they hold."""

from collections.abc import Iterator
from dataclasses import replace

from loaders.job import LoadError
from loaders.readers.formats.columns import NUMBER_ROLES, WORD_ROLES
from loaders.readers.formats.lists import counts_rows
from loaders.readers.formats.numbers import is_number
from loaders.readers.formats.rows import Document, ParsedList, Row, Scale, Skip
from loaders.readers.formats.tables import Table, numeric_columns, with_header

_SCALES: dict[str, Scale] = {role: role for role in NUMBER_ROLES} | {"unnamed numbers": "either"}


def word_table(table: Table) -> ParsedList:
    number = next((role for role in _SCALES if role in table.columns), "")
    used = {r: c for r, c in table.columns.items() if r == number or r not in _SCALES}
    table = replace(table, columns=used)

    def rows() -> Iterator[Row | Skip]:
        for row in table.rows(prose="definition"):
            yield row if isinstance(row, Skip) else parse(*row)

    def parse(line: int, fields: dict[str, str]) -> Row | Skip:
        word, value = fields["word"], fields.get(number, "")
        if word.count("\n") > 2:  # a wrapped phrase is one entry, but not so long a one
            return Skip(line, "the word's cell has several lines", word)
        if number and not value and " " in word and is_number(word.split()[-1].strip(",;")):
            return Skip(line, "too few cells", word)
        return Row(line, word, value, fields.get("definition", ""), fields.get("tags", ""))

    return ParsedList(table.format, rows, _SCALES.get(number), table.unread_columns())


def by_header(document: Document, lone_column: bool) -> Table | None:
    if table := with_header(document, WORD_ROLES, ("word",)):
        return table
    for line, cells in Table(document, ",").sample()[:1] if lone_column else ():
        if WORD_ROLES.of(cells[0]) == "word" and not any(cells[1:]):
            return Table(document, ",", {"word": 0}, tuple(cells), line)
    return None


def by_content(document: Document, delimiter: str, told: bool) -> Table:
    """Guesses the columns of a table with no header. `told` is whether --format chose it."""
    records = Table(document, delimiter).sample()
    rows = [cells for _, cells in records]
    numeric = numeric_columns(rows)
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
    if not numeric:
        return Table(document, delimiter, dict(zip(("word", "definition"), textual, strict=False)))
    number = (amounts + ranks)[0]
    columns = {"word": textual[0], "unnamed numbers" if amounts else "ranks": number}
    # A first row with words where the rest have numbers names the columns, in unknown terms.
    if "".join(rows[0][number : number + 1]).isalpha():
        return Table(document, delimiter, columns, tuple(rows[0]), records[0][0])
    return Table(document, delimiter, columns)
