"""Counts the clues of a job's files: tables of answers and clues, and puzzle files."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import PurePath
from typing import NamedTuple

from loaders import limits
from loaders.clue_banks.tally import Tally
from loaders.errors import LoadError
from loaders.progress import Say
from loaders.reading.decoding import decode
from loaders.reading.files import Input, Inputs
from loaders.reading.formats.rows import Document, Skip
from loaders.reading.formats.tables import DELIMITERS, cells_of
from loaders.reading.report import FileReport
from service.crosswords.files import is_puzzle_file, read_puzzle
from service.errors import BadInput
from service.words.past_clues import PastClue

_COLUMNS = {
    "answer": ("answer", "answers", "word", "entry", "solution", "fill"),
    "clue": ("clue", "clues", "hint", "definition"),
    "date": ("year", "date"),
    "publication": ("pubid", "publication", "publisher", "source", "pub"),
    "uses": ("uses", "count"),
}
_YEAR = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}(?![0-9])")
_ALL_QUOTED = re.compile(r'"[^"\n]*"\t"')
_TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".tab")
_SAMPLE = 200

Records = Iterable[tuple[int, list[str]]]


class _Use(NamedTuple):
    line: int
    answer: str
    past: PastClue


def gather(paths: Sequence[str], tally: Tally, encoding: str | None, say: Say) -> None:
    """It reports on each path, and fails if one has no clue to give."""
    inputs = Inputs(say, limits.MAX_CLUE_BYTES)
    for path in paths:
        puzzles, repeats, counted = FileReport(path, "", "puzzle files"), 0, 0
        for source in inputs.read([path]):
            digest = hashlib.sha256(source.data).digest()
            if digest in tally.files:
                repeats += 1
                continue
            tally.files.add(digest)
            if is_puzzle_file(source.name, source.data):
                _count(_in_puzzle(source, tally), tally, puzzles)
            elif source.name.startswith(f"{path.rstrip('/')}/") and not _may_be_table(source):
                puzzles.skip(Skip(0, "not a table or a puzzle", _short_name(source)))
            else:
                counted += _take_table(source, tally, encoding, say)
        if puzzles.loaded or puzzles.skipped:
            say("\n".join(puzzles.lines()))
        if repeats:
            say(f"{path}: {repeats:,} files are in the bank already, and were not counted again.")
        if counted + puzzles.loaded:
            tally.sources.append({"name": PurePath(path).name, "licence": None, "url": None})
        elif not repeats:
            raise LoadError(f"{path} has no clues with answers, so nothing was changed.")


def _short_name(source: Input) -> str:
    return PurePath(source.name).name


def _may_be_table(source: Input) -> bool:
    return source.name.lower().endswith(_TABLE_SUFFIXES)


def _count(uses: Iterable[_Use | Skip], tally: Tally, report: FileReport) -> None:
    for use in uses:
        if isinstance(use, Skip):
            report.skip(use)
        elif reason := tally.count(use.answer, use.past):
            report.skip(Skip(use.line, reason, f"{use.answer} {use.past.clue}"))
        else:
            report.loaded += 1


def _in_puzzle(source: Input, tally: Tally) -> Iterator[_Use | Skip]:
    try:
        file = read_puzzle(source.data, tally.alphabet)
    except BadInput as problem:
        yield Skip(0, str(problem).rstrip("."), _short_name(source))
        return
    if not file.answers:
        yield Skip(0, "its solution is locked or missing", _short_name(source))
    year = _year(f"{file.date} {file.title} {_short_name(source)}")
    for key, answer in file.answers.items():
        if clue := file.clues.get(key):
            yield _Use(0, answer, PastClue(clue, 1, year, file.publisher))


def _take_table(source: Input, tally: Tally, encoding: str | None, say: Say) -> int:
    name = source.name
    text, encoding = decode(name, source.data, source.encoding or encoding, tally.alphabet.language)
    document = Document(name, text)
    delimiter, columns, header_line = _layout(document)
    report = FileReport(name, encoding, "tsv" if delimiter == "\t" else "csv")
    _count(_in_table(_records(document, delimiter), columns, header_line), tally, report)
    say("\n".join(report.lines()))
    if report.faults > report.loaded:
        raise LoadError(f"Most rows of {name} were rejected, so nothing was changed.")
    return report.loaded


def _in_table(records: Records, columns: dict[str, int], header_line: int) -> Iterator[_Use | Skip]:
    places = [columns.get(role, -1) for role in _COLUMNS]
    needed, width = max(places[:2]), max(places)
    for line, cells in records:
        if line <= header_line:
            continue
        if len(cells) <= needed:
            yield Skip(line, "too few cells", " ".join(cells))
            continue
        cells.extend([""] * (width + 1))  # a column that is missing is the last of these
        answer, clue, date, publication, uses = (cells[place] for place in places)
        count = int(uses) if uses.isdecimal() and len(uses) < 7 else 1
        yield _Use(line, answer, PastClue(clue, max(count, 1), _year(date), publication))


def _year(text: str) -> int:
    found = _YEAR.search(text)
    return int(found[0]) if found else 0


def _records(document: Document, delimiter: str) -> Records:
    """Many clues are quotations, so with tabs a quote is text, unless a spreadsheet doubled it."""
    if delimiter != "\t" or '"""' in document.text[:100_000] or _ALL_QUOTED.match(document.text):
        return cells_of(document, delimiter, strict=False)
    lines = document.raw_lines()
    return ((number, line.split("\t")) for number, line in lines if line.strip())


def _layout(document: Document) -> tuple[str, dict[str, int], int]:
    """The delimiter, each role's column, and the header's line."""
    samples = {mark: list(islice(_records(document, mark), _SAMPLE)) for mark in DELIMITERS}
    for delimiter, records in samples.items():
        for line, cells in records[:10]:
            names = [cell.strip().lower() for cell in cells]
            columns = {
                role: names.index(found[0])
                for role, known in _COLUMNS.items()
                if (found := [name for name in known if name in names])
            }
            if {"answer", "clue"} <= columns.keys():
                return delimiter, columns, line
    for delimiter, records in samples.items():
        rows = [cells for _, cells in records]
        if columns := _unnamed_columns(rows):
            return delimiter, columns, 0
    raise LoadError(
        f"{document.name} is not a puzzle file, or a table with columns named answer and clue. "
        "Give it that header."
    )


def _unnamed_columns(rows: list[list[str]]) -> dict[str, int]:
    """An answer and a clue either way round, or the xd archive's four columns."""

    def most(flags: Iterable[bool]) -> bool:
        return 2 * sum(flags) > len(rows)

    if most(len(cells) == 4 and bool(_year(cells[1])) for cells in rows):
        return {"publication": 0, "date": 1, "answer": 2, "clue": 3}
    for answer, clue in ((0, 1), (1, 0)):
        pairs = [(cells[answer], cells[clue]) for cells in rows if len(cells) == 2]
        if most(a.isupper() > b.isupper() or (a.isalpha() and " " in b) for a, b in pairs):
            return {"answer": answer, "clue": clue}
    return {}
