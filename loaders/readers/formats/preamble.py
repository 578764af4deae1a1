"""Finds the title or licence that stands above a list's words."""

import re
from itertools import groupby, islice

from loaders.builtin.readings import builtin_spellings
from loaders.readers.formats.rows import Document, is_filler, is_rule
from service.words.letters import ENGLISH

_MAX_LINES = 400
_LEGAL = re.compile(
    r"©|\(c\)|copyright\W+\w|rights reserved|licen[cs]ed? (under|:)|permission is", re.I
)
_TITLE = re.compile(
    r"\b(word ?lists?|lists?|words|lexicon|dictionary|edition|version|report|export(ed)?|generated"
    r"|compiled|updated|created|source|author|licen[cs]e|v\d)\b|\((19|20)\d\d\)|\d{4}-\d\d-\d\d|://",
    re.IGNORECASE,
)
_SURELY_TITLE = re.compile(r"\bword ?lists?\b|\((19|20)\d\d\)|\d{4}-\d\d-\d\d|://|\w: ", re.I)
_DATA = re.compile(
    r"\S\t+\S|[;,|]\s*\"?\d+\"?\s*(;|$)|^[A-Z]+( +[-a-z(\[<{]|: )|^\d+\s+\S+$|^\S+\s+\d+$"
)


def find_preamble(document: Document) -> list[tuple[int, str]]:
    """The preamble's numbered lines. A list of phrases must not lose its first rows here."""
    head = [(number, raw.strip()) for number, raw in islice(document.raw_lines(), _MAX_LINES)]
    head = [(n, line) for n, line in head if is_rule(line) or not (line[:1] in "#/" and line)]
    blocks = [list(run) for gap, run in groupby(head, lambda pair: is_filler(pair[1])) if not gap]
    if not blocks:
        return []
    later = document.sample[len(document.sample) // 2 :]
    found: list[tuple[int, str]] = []
    for block in blocks[:-1]:
        lines = [line for _, line in block]
        legal = any(_LEGAL.search(line) for _, line in found + block)
        sentences = sum(len(line.split()) > 2 and not _is_data(line, later) for line in lines)
        underlined = not found and len(lines) == 1 and is_rule(dict(head).get(block[0][0] + 1, ""))
        titles = sum(_is_title(line, later, len(lines) == 1) for line in lines)
        if not (underlined or 2 * titles > len(lines) or (legal and 2 * sentences >= len(lines))):
            break
        found += block
    else:
        block = blocks[-1]

    # With no gap below it, a line has to say what it is.
    for number, line in block[:-1]:
        if not _is_title(line, later, False):
            break
        found.append((number, line))
    return found


def _is_title(line: str, later: list[str], stands_alone: bool) -> bool:
    """A line that could be an entry is one, unless it says otherwise or is unlike the rows."""
    line = line.rstrip(",;\t")
    if " " not in line or _is_data(line, later):
        return False
    announced = _TITLE.search(line)
    if _LEGAL.search(line) or (announced and _SURELY_TITLE.search(line) and not line.islower()):
        return True
    one_word_rows = not any(" " in row for row in later)
    unlike = _case(line) not in map(_case, later)
    if announced and line.islower():
        announced = announced if one_word_rows and len(line.split()) > 2 else None
    if announced:
        is_likely = stands_alone or unlike or line.islower() or _have_fields(later)
    else:
        is_likely = stands_alone and line[0].isupper() and (unlike or _have_fields(later))
        is_likely = is_likely and (one_word_rows or _have_fields(later))
    return is_likely and (_have_fields(later) or not builtin_spellings(ENGLISH.fold(line)))


def _case(line: str) -> tuple[bool, bool]:
    return line.isupper(), line[0].isupper()


def _have_fields(rows: list[str]) -> bool:
    return 2 * sum(bool(_DATA.search(row)) for row in rows) >= len(rows)


def _is_data(line: str, later: list[str]) -> bool:
    """Whether it has fields, as the rows further down do."""
    if not _have_fields(later):
        return False
    separated = any(all(mark in row for row in (line, *later[:20])) for mark in ";,\t|")
    return separated or bool(_DATA.search(line))
