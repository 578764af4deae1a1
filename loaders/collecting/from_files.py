"""Turns the rows of a job's files into scored, tagged entries."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import PurePath

from loaders import limits
from loaders.collecting.collection import MAX_SPELLING_CHARACTERS, Collection
from loaders.collecting.scoring import TOP_SCORE, Usage, score_of_count, score_of_signed
from loaders.collecting.spelling import style_of
from loaders.errors import LoadError
from loaders.progress import Say
from loaders.reading.decoding import UNPRINTABLE
from loaders.reading.documents import ReadOptions, read_files
from loaders.reading.formats.numbers import parse_column, settle_scale
from loaders.reading.formats.rows import ParsedList, Row, Scale, Skip
from loaders.reading.report import FileReport
from service.words.letters import Alphabet
from service.words.limits import MAX_LETTERS
from service.words.merging import Spelt
from service.words.tags import UNSCORED

_GARBLED = re.compile("\ufffd|[ÃÂ][\xa1-\xbf]|â€")
_TOTALS = {"total", "totals", "grandtotal", "sum"}
_MARKUP = re.compile(r"</?[A-Za-z][^<>]*>|&#?\w+;")
_SCALE_NOTES = {
    "scores": "Its numbers are kept as scores.",
    "counts": "Its numbers are counts, mapped onto scores in order.",
    "ranks": "Its numbers are ranks, mapped onto scores with the lowest first.",
    "signed": "Some of its numbers are negative, so all are mapped onto scores in order.",
}


def gather(paths: Sequence[str], alphabet: Alphabet, options: ReadOptions, say: Say) -> Collection:
    """The entries of all the files. It reports on each, and fails if one is unfit."""
    gatherer = _Gatherer(alphabet)
    for parsed, report in read_files(paths, alphabet, options, say):
        gatherer.take(parsed, report)
        for line in report.lines():
            say(line)
        if report.faults > report.loaded + report.merged:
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

    def take(self, parsed: ParsedList, report: FileReport) -> None:
        report.format, report.notes = parsed.format, parsed.notes
        scale, values = _numbers(parsed)
        style, weights = style_of(parsed, self._alphabet), _weights(scale, values)
        own, earlier = Collection(self._alphabet), (self.collection.drafts, self._counted.drafts)
        room = limits.MAX_ENTRIES - sum(map(len, earlier))
        unscored, numerals, marked_up, running_sum = 0, 0, 0, 0.0
        for row in parsed.rows():
            if isinstance(row, Skip):
                report.skip(row)
                continue
            spelling = row.spelling
            if not (spelling.isascii() and spelling.isalnum()):
                spelling = unicodedata.normalize("NFC", " ".join(spelling.split()))
                marked_up += bool(_MARKUP.search(spelling))
            letters = self._alphabet.fold(spelling)
            if reason := _fault(spelling, letters) or _number_fault(row.number, scale, values):
                report.skip(Skip(row.line, reason, row.spelling))
                continue
            value = values.get(row.number)
            if letters in _TOTALS and value == running_sum and report.loaded > 2:
                report.skip(Skip(row.line, "the sum of the rows above", row.spelling))
                continue
            running_sum += value or 0
            if letters in own.drafts or letters in earlier[0] or letters in earlier[1]:
                report.merged += 1
            else:
                report.loaded += 1
            if report.loaded > room:
                raise LoadError(
                    f"The files hold more than the limit of {limits.MAX_ENTRIES:,} entries."
                )
            self._add(own, row, letters, style.read(spelling, letters, row.tags), weights)
            unscored += not row.number
            numerals += letters.isdecimal()
        if numerals and numerals == report.loaded + report.merged:
            raise LoadError(f"{report.name} has numbers but no words. Is a column missing?")
        report.notes += _notes(scale, unscored, marked_up)
        own.label_plainly()
        (self._counted if scale in ("counts", "ranks") else self.collection).absorb(own)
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
        return self.collection

    def _add(
        self, own: Collection, row: Row, letters: str, spelt: Spelt, weights: dict[str, float]
    ) -> None:
        tags, spelling = spelt
        if row.number:
            own.add(letters, spelling, weights[row.number], tags)
        else:
            own.add(letters, spelling, self._usage.score(spelling, letters), tags | UNSCORED)
        if row.definition and (definition := UNPRINTABLE.sub("", " ".join(row.definition.split()))):
            own.define(letters, definition[: limits.MAX_LINE_CHARACTERS])

    @cached_property
    def _usage(self) -> Usage:
        return Usage(self._alphabet)


def _numbers(parsed: ParsedList) -> tuple[Scale | None, dict[str, float]]:
    """A first pass: what the numbers mean depends on all of them."""
    if not parsed.scale:
        return None, {}
    uses = Counter(row.number for row in parsed.rows() if isinstance(row, Row))
    values = parse_column(uses, parsed.scale)
    scale = settle_scale(parsed.scale, values, uses)
    if scale in ("counts", "ranks"):
        return scale, parse_column(uses, scale)
    return scale, parse_column(uses, "scores") if scale == "signed" else values


def _weights(scale: Scale | None, values: dict[str, float]) -> dict[str, float]:
    """The higher, the better."""
    if scale == "ranks":
        return {text: 1 / (value + 1) for text, value in values.items() if value >= 0}
    if scale == "signed":
        highest, lowest = max(values.values()), min(values.values())
        return {text: score_of_signed(value, highest, lowest) for text, value in values.items()}
    return values


def _notes(scale: Scale | None, unscored: int, marked_up: int) -> Iterator[str]:
    if scale:
        yield _SCALE_NOTES[scale]
    if unscored:
        yield f"{unscored:,} rows have no score, and are ranked by how common they are."
    if marked_up:
        yield (
            f"Warning: {marked_up:,} rows hold HTML. It is kept as text, so the b of <b> counts as "
            "a letter. Take it out of the file if that is not what you meant."
        )


def _fault(spelling: str, letters: str) -> str | None:
    if not letters:
        return "no letters"
    if len(letters) > MAX_LETTERS:
        return f"more than {MAX_LETTERS} letters"
    if spelling == letters:
        return None
    if len(spelling) > MAX_SPELLING_CHARACTERS:
        return f"more than {MAX_SPELLING_CHARACTERS} characters"
    if UNPRINTABLE.search(spelling):
        return "a control character"
    return "garbled by a wrong encoding" if _GARBLED.search(spelling) else None


def _number_fault(text: str, scale: Scale | None, values: dict[str, float]) -> str | None:
    if not text:
        return None if scale in (None, "scores") else "no count"
    if text not in values:
        return f"{text[:20]!r} is not a number"
    if scale == "scores" and not 0 <= values[text] <= TOP_SCORE:
        return f"the score {text} is outside 0-100"
    return f"{text} is negative" if values[text] < 0 and scale != "signed" else None
