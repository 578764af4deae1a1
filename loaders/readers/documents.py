"""Opens a job's files, and settles each one's encoding and format."""

import codecs
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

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
    tidied,
    without_empty_column,
)
from loaders.readers.report import FileReport
from loaders.readers.wiktionary.extract import Extract, is_extract
from loaders.readers.wiktionary.word_list import word_list
from service.errors import BadInput
from service.text import decode, encoding_of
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
    """A parsed list for each file; or one for them all, if they are a corpus or Wiktionary."""
    if options.format == "wiktionary" or (not options.format and all(map(is_extract, paths))):
        language = None if options.any_language else alphabet.language
        extract = Extract(paths, language, options.encoding, say)
        yield word_list(extract), replace(extract.report, loaded=0)
        return
    corpus, encodings = Corpus(alphabet), set()
    for source in Inputs(say).read(paths):
        encoding = options.encoding or declared_encoding(source.affixes)
        document, encoding = open_document(source, encoding, alphabet.language)
        if options.format == "corpus":
            corpus.add(document.whole())
            encodings.add(encoding)
        else:
            report = FileReport(source.name, encoding)
            yield _read_list(document, source, options.format, report), report
    if encodings:
        report = FileReport(", ".join(paths), ", ".join(sorted(encodings)))
        yield corpus.parsed(options.min_count), report


def open_document(source: Input, encoding: str | None, language: str) -> tuple[Document, str]:
    """Returns the document, and the name of its encoding."""
    encoding = source.encoding or encoding
    try:
        if source.size <= job.PIECE_BYTES:
            text, encoding = decode(source.name, source.head(), encoding, language)
            return Document(source.name, tidied(text)), encoding
        telling = next((each for each in source.pieces() if not each.isascii()), source.head())
        encoding = encoding_of(source.name, telling, encoding, language, is_whole=False)
    except BadInput as problem:
        raise LoadError(str(problem)) from None
    pieces = partial(_decoded_pieces, source, encoding)
    document = Document(source.name, next(pieces()), rest=lambda: islice(pieces(), 1, None))
    return document.changed(tidied), encoding.removesuffix("-sig")


def _decoded_pieces(source: Input, encoding: str) -> Iterator[str]:
    """Each ends with a line, unless it has no line end at all."""
    unfinished = ""
    try:
        for decoded in codecs.iterdecode(source.pieces(), encoding):
            text = unfinished + decoded
            end = text.rfind("\n") + 1 or text.rfind("\r") + 1 or len(text)
            unfinished = text[end:]
            yield text[:end]
    except ValueError:
        message = f"{source.name} is not all {encoding}. Name its encoding with --encoding."
        raise LoadError(message) from None
    if unfinished:
        yield unfinished


def without_preamble(document: Document, report: FileReport) -> Document:
    if not (preamble := find_preamble(document)):
        return document
    for number, line in preamble:
        report.skip(Skip(number, "a title or licence", line, is_fault=False))
    return replace(document, first_line=preamble[-1][0] + 1)


def _read_list(
    document: Document, source: Input, name: str | None, report: FileReport
) -> ParsedList:
    is_open = name in (None, "clued")
    if name in ("json", "jsonl") or (is_open and looks_like_json(document)):
        return json_list(document)
    if is_open:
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
    too_long, ends = re.compile(rf"(?m)^.{{{job.MAX_LINE_CHARACTERS + 1}}}"), 0
    for text in document.pieces():
        if long := too_long.search(text):
            number = ends + text.count("\n", 0, long.start()) + 1
            raise LoadError(
                f"Line {number} of {document.name} is longer than the limit of "
                f"{job.MAX_LINE_CHARACTERS:,} characters. For running text, use --format corpus."
            )
        # Counting line ends is instant. Only a file with too many is worth a closer look.
        before, ends = ends, ends + text.count("\n")
        if before < job.MAX_ENTRIES <= ends and any(
            islice(document.lines(), job.MAX_ENTRIES, None)
        ):
            raise LoadError(
                f"{document.name} has more rows than the limit of {job.MAX_ENTRIES:,} entries."
            )
