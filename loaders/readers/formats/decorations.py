"""What people put around a word that is not part of it: markup, a bullet, a length or a note."""

import html
import re
from itertools import accumulate, pairwise

from loaders.readers.formats.rows import Document

_INLINE_TAG = r"</?(?:[abisu]|em|strong|span|font|code|mark|small)(?:\s[^<>\n]*)?>"
_BLOCK_TAGS = r"(?:</?(?:li|[ou]l|p|div|br|t[dhr]|h\d|option)(?:\s[^<>\n]*)?/?>[ \t]*)+"
# A block tag between two words parts them, so only those at the ends of a line can go.
_MARKUP = re.compile(rf"{_INLINE_TAG}|^[ \t]*{_BLOCK_TAGS}|{_BLOCK_TAGS}$", re.I | re.M)
_MARKED_LINE = re.compile(r'(?m)^[ \t"]*<.*')
_ENTITY = re.compile(r"&#?\w+;")
_ENUMERATED = re.compile(
    r"(?m)\b(\w+)([!?.']*) ?\(([1-9]\d?(?: ?[-,] ?[1-9]\d?)+)\)(?=[ \t]*(?:[\t;,|:\"]|$))"
)
_BULLET = re.compile(r"^[-*\u2022\u00b7\u2013] +")
_PARTS_OF_SPEECH = "n|v|vt|vi|adj|adv|prep|pron|conj|interj"
_NOTE = re.compile(
    rf"(?<=\S)(?: +\((?:[^A-Z()]+|[a-z][^()]*)\)| *\((?:{_PARTS_OF_SPEECH}|\d+)\.?\)| +\[[^\[\]]*\]"
    rf"|,? +(?:{_PARTS_OF_SPEECH})\.)+$"
)


def undecorated(document: Document) -> Document:
    """Takes out what would be mistaken for a delimiter: tags, `&eacute;` and the comma of (3,5)."""

    def change(text: str) -> str:
        text = _MARKED_LINE.sub(lambda line: _MARKUP.sub("", line[0]), text)
        text = _ENTITY.sub(_letter, text)
        return _ENUMERATED.sub(_spaced, text) if ")" in text else text

    return document.changed(change)


def bare(spelling: str) -> str:
    """`<b>cat</b>`, `- cat`, `cat (3)` and `cat (n)` are all cat."""
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _MARKUP.sub("", spelling))
    return _NOTE.sub("", _BULLET.sub("", " ".join(text.split())))


def _letter(entity: re.Match[str]) -> str:
    character = html.unescape(entity[0])
    return character if character.isalpha() or character in "&'\u2019\u00a0" else entity[0]


def _spaced(found: re.Match[str]) -> str:
    """ICECREAM (3,5) is ICE CREAM."""
    word, ends = found[1], list(accumulate(map(int, re.findall(r"\d+", found[3]))))
    if len(word) != ends[-1]:
        return word + found[2]
    return " ".join(word[start:end] for start, end in pairwise([0, *ends])) + found[2]
