"""Finds the title or licence that stands above a list's words."""

import re
from itertools import groupby, islice

from loaders.reading.formats.rows import Document, is_filler, is_rule

_MAX_LINES = 400
_LEGAL = re.compile(
    r"©|\(c\)|copyright\W+\w|rights reserved|licen[cs]ed? (under|:)|permission is", re.I
)
_TITLE = re.compile(
    r"\b(word ?lists?|lists?|words|lexicon|dictionary|edition|version|report|export(ed)?|generated"
    r"|compiled|updated|created|source|author|licen[cs]e|v\d)\b|\((19|20)\d\d\)|\d{4}-\d\d-\d\d|://",
    re.IGNORECASE,
)
_DATA = re.compile(r"\S\t+\S|[;,|]\s*\"?\d+\"?\s*(;|$)|^[A-Z]+ +[a-z(\[<{]|^\d+\s+\S+$|^\S+\s+\d+$")


def find_preamble(document: Document) -> list[tuple[int, str]]:
    """Its lines, with their numbers. A list of phrases must not lose its first rows to this."""
    head = [(number, raw.strip()) for number, raw in islice(document.raw_lines(), _MAX_LINES)]
    head = [(n, line) for n, line in head if is_rule(line) or not (line[:1] in "#/" and line)]
    blocks = [list(run) for gap, run in groupby(head, lambda pair: is_filler(pair[1])) if not gap]
    if not blocks:
        return []
    later = document.sample[len(document.sample) // 2 :]
    one_word_rows = not any(" " in line for line in later)

    found: list[tuple[int, str]] = []
    for block in blocks[:-1]:
        lines = [line for _, line in block]
        legal = any(_LEGAL.search(line) for _, line in found + block)
        sentences = sum(len(line.split()) > 2 and not _is_data(line, later) for line in lines)
        underlined = not found and len(lines) == 1 and is_rule(dict(head).get(block[0][0] + 1, ""))
        titles = sum(_is_title(line, later, one_word_rows) for line in lines)
        if not (underlined or 2 * titles > len(lines) or (legal and 2 * sentences >= len(lines))):
            break
        found += block
    else:
        block = blocks[-1]

    # With no gap below it, a line has to say what it is.
    for number, line in block[:-1]:
        announced = _LEGAL.search(line) or _TITLE.search(line)
        if not (announced and _is_title(line, later, one_word_rows)):
            break
        found.append((number, line))
    return found


def _is_title(line: str, later: list[str], one_word_rows: bool) -> bool:
    line = line.rstrip(",;\t")
    if " " not in line or _is_data(line, later):
        return False
    if _LEGAL.search(line):
        return True
    if _TITLE.search(line):
        return not line.islower() or (one_word_rows and len(line.split()) > 2)
    return one_word_rows and line[0].isupper()


def _is_data(line: str, later: list[str]) -> bool:
    """Whether it has fields, as the rows further down do."""
    if 2 * sum(bool(_DATA.search(row)) for row in later) < len(later):
        return False
    separated = any(all(mark in row for row in (line, *later[:20])) for mark in ";,\t|")
    return separated or bool(_DATA.search(line))
