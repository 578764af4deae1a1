"""Tells which format a document has. Where two would both fit, it stops and names the flag."""

import re
from dataclasses import replace
from statistics import median

from loaders.job import LoadError
from loaders.readers.formats import lists
from loaders.readers.formats.clued import clued
from loaders.readers.formats.corpus import is_tagged
from loaders.readers.formats.rows import Document, ParsedList
from loaders.readers.formats.tables import find_delimiter
from loaders.readers.formats.word_tables import by_content, by_header, word_table

_MOST = 0.6
_IN_CAPITALS = re.compile(r"[^\sa-z]+( |$)").match
_MARKUP = re.compile(r"\s*(<\?xml|<!doctype|<html|\{\\rtf|%PDF)", re.IGNORECASE)


def is_hunspell(document: Document, affixes: bytes | None) -> bool:
    counted = re.match(r"\d+[ \t]*(#.*)?\n", document.text)
    flagged = document.share(re.compile(r"\S+/\S").match)
    is_dic = document.name.endswith(".dic")
    return (
        affixes is not None
        or bool(counted and (is_dic or flagged > 0.2))
        or (is_dic and flagged > 0.2)
    )


def named(document: Document, name: str) -> ParsedList:
    """Reads the document in the format that --format names."""
    if name in ("csv", "tsv"):
        delimiter = "\t" if name == "tsv" else find_delimiter(document) or ","
        table = by_header(document, lone_column=True)
        return word_table(table or by_content(document, delimiter, True))
    if name == "frequency":
        if document.share(re.compile(r".*[^\W\d]\s*[,;|:=]\s*\"?\d").match) > _MOST:
            return replace(detected(document), scale="counts")
        return lists.frequency(document)
    readers = {"scored": lists.scored, "definitions": lists.definitions}
    readers |= {"plain": lists.plain, "signed": lists.signed, "squashed": lists.signed}
    readers["clued"] = clued  # no load takes it
    return readers[name](document)


def refuse_markup(document: Document) -> None:
    if _MARKUP.match(document.text):
        raise LoadError(f"{document.name} is a marked-up document. Save it as text or CSV.")


def detected(document: Document) -> ParsedList:
    spreadsheet = document.name.lower().endswith((".csv", ".tsv"))
    if table := by_header(document, lone_column=spreadsheet):
        return word_table(table)
    delimiter = find_delimiter(document)
    quoted = document.share(lambda line: line.startswith('"')) > _MOST
    if not quoted and document.share(lists.SCORED.fullmatch) > (_MOST if delimiter else 0):
        return lists.scored(document)
    if not quoted and document.share(lists.TAGGED_DEFINITION.fullmatch) > _MOST:
        return lists.definitions(document)
    if document.share(lists.ASSIGNED.fullmatch) > _MOST:
        return lists.scored(document)
    if document.share(lists.is_signed) > _MOST:
        return lists.signed(document)
    if delimiter == "\t":
        table = by_content(document, delimiter, False)
        if "definition" in table.columns and not quoted:
            return lists.definitions(document)
        return word_table(table)
    counted = max(
        document.share(shape.fullmatch) for shape in (lists.COUNT_LAST, lists.COUNT_FIRST)
    )
    if counted > _MOST and document.share(re.compile(r".*[^\W\d]\s*[,;|]\s*\d").match) < _MOST:
        return _frequency(document)
    if _has_definitions(document):
        return lists.definitions(document)
    _refuse_prose(document)
    if delimiter:
        return word_table(by_content(document, delimiter, False))
    return lists.plain(document)


def _frequency(document: Document) -> ParsedList:
    if (
        document.share(re.compile(r"(\S+\s+)?[\d.]+\s+[\d.]+$|[\d.]+\s+\S+\s+[\d.]+$").match)
        > _MOST
    ):
        spaced = document.changed(lambda text: re.sub(r" +", "\t", text))
        table = by_header(spaced, lone_column=False)
        return word_table(table or by_content(spaced, "\t", False))
    return lists.frequency(document, "either")


def _has_definitions(document: Document) -> bool:
    # Prose in capitals has neither one-word headings nor a different one on each line.
    headwords = {line.split()[0] for line in document.sample}
    return len(headwords) > 0.5 * len(document.sample) and (
        document.share(lists.CAPITALS_THEN_TEXT.fullmatch) > 0.5
        or document.share(lists.WORD_THEN_MARK.fullmatch) > _MOST
        or (
            document.share(lists.TAGGED_DEFINITION.fullmatch) > 0
            and document.share(_IN_CAPITALS) > 0.9
        )
    )


def _refuse_prose(document: Document) -> None:
    lines = [line.split() for line in document.sample]
    firsts = [words[0].lower() for words in lines]
    long = median(map(len, lines))
    headed = len(lines) >= 10 and long >= 4 and firsts == sorted(set(firsts))
    if long >= 7 or headed or is_tagged(document):
        raise LoadError(
            f"{document.name} has many words on each line. Say what they are: --format corpus "
            "(running text), --format definitions (a word, then its meaning) or --format plain "
            "(each line is one phrase)."
        )
