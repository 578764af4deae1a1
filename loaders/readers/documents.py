"""Opens a job's files, and settles each one's encoding and format."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from loaders import job
from loaders.job import LoadError, Say
from loaders.readers.files import Input, Inputs
from loaders.readers.formats import detection
from loaders.readers.formats.corpus import Corpus
from loaders.readers.formats.decorations import undecorated
from loaders.readers.formats.headings import without_length_headings
from loaders.readers.formats.hunspell import declared_encoding, hunspell
from loaders.readers.formats.json_lists import json_list, looks_like_json
from loaders.readers.formats.preamble import find_preamble
from loaders.readers.formats.quotes import unbracketed
from loaders.readers.formats.rows import (
    Document,
    ParsedList,
    Scale,
    Skip,
    document_of,
    without_empty_column,
)
from loaders.readers.report import FileReport
from service.errors import BadInput
from service.text import decode
from service.words.letters import Alphabet


@dataclass(frozen=True)
class ReadOptions:
    format: str | None = None
    encoding: str | None = None
    numbers: Scale | None = None
    min_count: int = 1
    strict: bool = False
    any_language: bool = False
    """Whether an export may bring its own."""


def read_files(
    paths: Sequence[str], alphabet: Alphabet, options: ReadOptions, say: Say
) -> Iterator[tuple[ParsedList, FileReport]]:
    """A parsed list for each file; or one for them all, if they are a corpus."""
    corpus, encodings = Corpus(alphabet), set()
    for source in Inputs(say).read(paths):
        encoding = options.encoding or declared_encoding(source.affixes)
        document, encoding = open_document(source, encoding, alphabet.language)
        if options.format == "corpus":
            corpus.add(document)
            encodings.add(encoding)
        else:
            report = FileReport(source.name, encoding)
            yield _read_list(document, source, options.format, report), report
    if encodings:
        report = FileReport(", ".join(paths), ", ".join(sorted(encodings)))
        yield corpus.parsed(options.min_count), report


def open_document(source: Input, encoding: str | None, language: str) -> tuple[Document, str]:
    """Returns the document, and the name of its encoding."""
    try:
        text, encoding = decode(source.name, source.data, source.encoding or encoding, language)
    except BadInput as problem:
        raise LoadError(str(problem)) from None
    return document_of(source.name, text), encoding


def without_preamble(document: Document, report: FileReport) -> Document:
    if not (preamble := find_preamble(document)):
        return document
    for number, line in preamble:
        report.skip(Skip(number, "a title or licence", line, is_fault=False))
    return Document(document.name, document.text, preamble[-1][0] + 1)


def _read_list(
    document: Document, source: Input, name: str | None, report: FileReport
) -> ParsedList:
    if name in ("json", "jsonl") or (name is None and looks_like_json(document)):
        return json_list(document)
    if name is None:
        document = unbracketed(document)
    _check_limits(document)
    detection.refuse_markup(document)
    document = without_empty_column(undecorated(document))
    if not document.sample:
        raise LoadError(f"{document.name} is empty: it has no words.")
    if name == "hunspell" or (name is None and detection.is_hunspell(document, source.affixes)):
        return hunspell(document, source.affixes, report.encoding)
    document = without_preamble(document, report)
    parsed = detection.named(document, name) if name else detection.detected(document)
    return without_length_headings(parsed)


def _check_limits(document: Document) -> None:
    text = document.text
    # Counting line ends is instant. Only a file with too many is worth a closer look.
    if text.count("\n") >= job.MAX_ENTRIES and sum(1 for _ in document.lines()) > job.MAX_ENTRIES:
        raise LoadError(
            f"{document.name} has more rows than the limit of {job.MAX_ENTRIES:,} entries."
        )
    if long := re.search(rf"(?m)^.{{{job.MAX_LINE_CHARACTERS + 1}}}", text):
        number = text.count("\n", 0, long.start()) + 1
        raise LoadError(
            f"Line {number} of {document.name} is longer than the limit of "
            f"{job.MAX_LINE_CHARACTERS:,} characters. For running text, use --format corpus."
        )
