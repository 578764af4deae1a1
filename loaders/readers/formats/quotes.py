"""Quotes around words, as spreadsheets and programs' source code put them."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from loaders.readers.formats.rows import Document

_STRING = r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\""""
_OPENING = re.compile(r"\s*(?:[\w .:\[\]<>$]+=\s*)?[\[({]")
_STRINGS = re.compile(rf"(?:\s*+(?:{_STRING})\s*+(?:,|(?=[\])}}])))++\s*[\])}}];?\s*")
_OPEN_CELL = re.compile(r'(?:^|[;\t]) *"(?:[^"]|"")*+$')
_CLOSED_CELL = re.compile(r'(?:[^"]|"")*+" *(?:[;,\t]|$)')
_QUOTATION = re.compile(r'"[^";<>]+"')
_MAX_CELL_LINES = 10


def unbracketed(document: Document) -> Document:
    """An array of strings from source code, such as `words = ['a', 'b']`, with a word a line."""
    if not (opening := _OPENING.match(document.text)):
        return document
    if not _STRINGS.fullmatch(text := document.whole().text, opening.end()):
        return document
    strings = re.compile(_STRING).findall(text, opening.end())
    return Document(document.name, ",\n".join([*strings, ""]))


def unquoted(cell: str, single_too: bool = False) -> str:
    """Single quotes may be apostrophes, as in 'n', so they go only if the caller knows better."""
    cell = cell.strip()
    if len(cell) > 1 and cell[0] == cell[-1] and cell[0] in '"' + "'" * single_too:
        quote, inside = cell[0], cell[1:-1]
        if quote == "'" or '"' not in re.sub(r'""|\\"', "", inside):
            return re.sub(rf"[\\{quote}]{quote}", quote, inside)
    return cell


def is_quotation(cell: str) -> bool:
    """Whether its quotes are part of it, as in "Hi". No spreadsheet would have needed them."""
    return bool(_QUOTATION.fullmatch(cell)) and cell[1].isupper() and not cell.isupper()


def quoted(cell: str) -> str:
    return '"{}"'.format(cell.replace('"', '""'))


def quoted_if_needed(spelling: str) -> str:
    """Quotes a spelling that a scored list would otherwise read back wrongly."""
    if unquoted(spelling) == spelling or is_quotation(spelling):
        return spelling
    return quoted(spelling)


def records(document: Document) -> Iterator[tuple[int, str]]:
    """The document's lines, with those that one quoted cell runs across joined into one."""
    lines = document.lines()
    if '"' not in document.text and not document.rest:
        yield from lines
        return
    ahead: list[tuple[int, str]] = []
    while pair := ahead.pop(0) if ahead else next(lines, None):
        number, line = pair
        if line.count('"') % 2 and _OPEN_CELL.search(line):
            ahead += islice(lines, _MAX_CELL_LINES - len(ahead))
            last = next((at for at, (_, later) in enumerate(ahead) if '"' in later), None)
            if last is not None and _CLOSED_CELL.match(ahead[last][1]):
                line = " ".join(chain([line], (later for _, later in ahead[: last + 1])))
                del ahead[: last + 1]
        yield number, line
