"""Turns the rows of a job's files into scored, tagged entries."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from pathlib import PurePath

from loaders import limits
from loaders.collecting.collection import MAX_SPELLING_CHARACTERS, Collection
from loaders.collecting.scoring import TOP_SCORE, Usage, score_of_count
from loaders.errors import LoadError
from loaders.progress import Say
from loaders.reading.documents import ReadOptions, read_files
from loaders.reading.formats.numbers import parse_column, settle_scale
from loaders.reading.formats.rows import Reading, Row, Scale, Skip
from loaders.reading.report import FileReport
from service.words.letters import Alphabet
from service.words.limits import MAX_LETTERS
from service.words.tags import ABBREVIATION, NAME, PHRASE

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_GARBLED = re.compile("\ufffd|[ÃÂ][\xa1-\xbf]|â€")
_TOTALS = {"total", "totals", "grandtotal", "sum"}
_CASE_SAMPLE = 200_000
_SCALE_NOTES = {
    "scores": "Its numbers are kept as scores.",
    "counts": "Its numbers are counts, mapped onto scores in order.",
    "ranks": "Its numbers are ranks, mapped onto scores with the lowest first.",
}


def gather(paths: Sequence[str], alphabet: Alphabet, options: ReadOptions, say: Say) -> Collection:
    """The entries of all the files. It reports on each, and fails if one is unfit."""
    gatherer = _Gatherer(alphabet)
    for reading, report in read_files(paths, alphabet, options, say):
        preamble = report.skipped
        gatherer.take(reading, report)
        for line in report.lines():
            say(line)
        if report.skipped - preamble > report.loaded + report.merged:
            raise LoadError(
                f"Most rows of {report.name} were rejected, so nothing was changed. "
                "If its format or encoding was misread, name it with --format or --encoding."
            )
        if not report.loaded + report.merged:
            raise LoadError(f"{report.name} has no words to load, so nothing was changed.")
        if options.strict and report.skipped:
            raise LoadError(
                f"--strict allows no skipped row, and {report.name} has {report.skipped}."
            )
    if not gatherer.collection.sources:
        raise LoadError("None of the files is a word list.")
    return gatherer.finish()


class _Gatherer:
    def __init__(self, alphabet: Alphabet) -> None:
        self.collection = Collection(alphabet)
        self._alphabet = alphabet
        # Weighted by raw counts until the last file is in, so that they all share one scale.
        self._counted = Collection(alphabet)

    def take(self, reading: Reading, report: FileReport) -> None:
        report.format, report.notes = reading.format, reading.notes
        scale, values = self._numbers(reading)
        cased = _case_means_something(reading)
        unscored, numerals, running_sum = 0, 0, 0.0
        for row in reading.rows():
            if isinstance(row, Skip):
                report.skip(row)
                continue
            spelling = row.spelling
            if not (spelling.isascii() and spelling.isalnum()):
                spelling = unicodedata.normalize("NFC", " ".join(spelling.split()))
            letters = self._alphabet.fold(spelling)
            if reason := _fault(spelling, letters) or _number_fault(row.number, scale, values):
                report.skip(Skip(row.line, reason, row.spelling))
                continue
            value = values.get(row.number)
            if letters in _TOTALS and value == running_sum and report.loaded > 2:
                report.skip(Skip(row.line, "the sum of the rows above", row.spelling))
                continue
            running_sum += value or 0
            if letters in self.collection.drafts or letters in self._counted.drafts:
                report.merged += 1
            else:
                report.loaded += 1
            spelling = spelling if cased else self._lower(spelling, letters)
            self._add(row, spelling, letters, scale, value)
            unscored += not row.number
            numerals += letters.isdecimal()
        if numerals and numerals == report.loaded + report.merged:
            raise LoadError(f"{report.name} has numbers but no words. Is a column missing?")
        if scale:
            report.notes.append(_SCALE_NOTES[scale])
        if unscored:
            report.notes.append(
                f"{unscored:,} rows have no score, and are ranked by how common they are."
            )
        self.collection.sources.append(
            {"name": PurePath(report.name).name, "licence": None, "url": None}
        )

    def finish(self) -> Collection:
        drafts = self._counted.drafts
        counts = [draft.weight for draft in drafts.values() if draft.weight] or [1]
        highest, lowest = max(counts), min(counts)
        for letters, draft in drafts.items():
            drafts[letters] = draft._replace(weight=score_of_count(draft.weight, highest, lowest))
        self.collection.absorb(self._counted)
        self.collection.label_plainly()
        return self.collection

    def _add(
        self, row: Row, spelling: str, letters: str, scale: Scale | None, value: float | None
    ) -> None:
        tags = row.tags | self._tags(spelling)
        if value is None:
            self.collection.add(letters, spelling, self._usage.score(spelling, letters), tags)
        elif scale == "scores":
            self.collection.add(letters, spelling, value, tags)
        else:
            self._counted.add(
                letters, spelling, 1 / (value + 1) if scale == "ranks" else value, tags
            )
        if row.definition and (definition := _CONTROL.sub("", " ".join(row.definition.split()))):
            self.collection.define(letters, definition[: limits.MAX_LINE_CHARACTERS])
        if len(self.collection.drafts) + len(self._counted.drafts) > limits.MAX_ENTRIES:
            raise LoadError(
                f"The files hold more than the limit of {limits.MAX_ENTRIES:,} entries."
            )

    @cached_property
    def _usage(self) -> Usage:
        return Usage(self._alphabet)

    def _numbers(self, reading: Reading) -> tuple[Scale | None, dict[str, float]]:
        """A first pass: what the numbers mean depends on all of them."""
        if not reading.scale:
            return None, {}
        uses = Counter(row.number for row in reading.rows() if isinstance(row, Row))
        values = parse_column(uses, reading.scale)
        scale = settle_scale(reading.scale, values, uses)
        return scale, values if scale == "scores" else parse_column(uses, scale)

    def _lower(self, spelling: str, letters: str) -> str:
        lower = spelling.lower()
        return lower if lower == letters or self._alphabet.fold(lower) == letters else spelling

    def _tags(self, spelling: str) -> int:
        tags = PHRASE if not spelling.isalnum() and self._alphabet.words(spelling)[1:] else 0
        if spelling.isupper():
            return tags | (ABBREVIATION if len(spelling) > 1 and not tags else 0)
        # German gives every noun a capital.
        return tags | (NAME if spelling[0].isupper() and self._alphabet.language != "de" else 0)


def _case_means_something(reading: Reading) -> bool:
    """In a list written in capitals, a capital marks no name."""
    rows = islice(reading.rows(), _CASE_SAMPLE)
    cases = Counter(row.spelling.isupper() for row in rows if isinstance(row, Row))
    return cases[True] <= cases[False]


def _fault(spelling: str, letters: str) -> str | None:
    if not letters:
        return "no letters"
    if len(letters) > MAX_LETTERS:
        return f"more than {MAX_LETTERS} letters"
    if spelling == letters:
        return None
    if len(spelling) > MAX_SPELLING_CHARACTERS:
        return f"more than {MAX_SPELLING_CHARACTERS} characters"
    if _CONTROL.search(spelling):
        return "a control character"
    return "garbled by a wrong encoding" if _GARBLED.search(spelling) else None


def _number_fault(text: str, scale: Scale | None, values: dict[str, float]) -> str | None:
    if not text:
        return None if scale in (None, "scores") else "no count"
    if text not in values:
        return f"{text[:20]!r} is not a number"
    if scale == "scores" and not 0 <= values[text] <= TOP_SCORE:
        return f"the score {text} is outside 0-100"
    return f"{text} is negative" if values[text] < 0 else None
