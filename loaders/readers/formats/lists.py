"""Formats that have one row on each line, and need no quoting."""

import re
from collections.abc import Callable, Iterator

from loaders.readers.formats.numbers import NUMBER
from loaders.readers.formats.quotes import is_quotation, records, unquoted
from loaders.readers.formats.rows import Document, ParsedList, Row, Scale, Skip
from service.words.letters import signature

SCORED = re.compile(rf'(.*?)\s*;\s*"?({NUMBER})"?\s*(?:;.*|\s#.*)?')
# A colon or an equals sign can be part of an entry, so it takes most of a file to make it a mark.
ASSIGNED = re.compile(rf'(.*?[^\d\s])\s*[:=]\s*"?({NUMBER})"?\s*(?:[;:].*|,|\s#.*)?')
QUOTED = re.compile(r"""(['"]).*\1[,;]?""")
COUNT_LAST = re.compile(rf"(.+?)\s+({NUMBER})")
COUNT_FIRST = re.compile(rf"({NUMBER})[.)]?\s+(.+)")
CAPITALS_THEN_TEXT = re.compile(r"([^\sa-z]*[^\W\d_a-z][^\sa-z]*) +(.*[a-z\[(].*)")
TAGGED_DEFINITION = re.compile(r"[^\W\d_a-z]+ .*\[[a-z]+\b[^\[\]]*\]")
_WORD = r"[^\s<>\[\]{}(),;|]+"
WORD_THEN_MARK = re.compile(
    rf"({_WORD}(?: {_WORD}){{0,5}}?(?: \([\w.]+\))?)(?: *[:=](?!//) *| +[-\u2013\u2014] +)(.+)"
)
# More capitals go on the headword, as in ICE CREAM. They do not in a tournament list, whose rows
# end in brackets, nor if they are a cross-reference, as in AAHED AAH.
_CAPITALS_FIRST = re.compile(r"((\S\S)\S*(?: +(?!\2)[^\W\d_a-z]{2,}(?= .*[^\]]$))*|\S) +(.+)")
_TRAILING_COMMENT = re.compile(r"\s+(#|//)\s.*|[,;]+$")


def plain(document: Document) -> ParsedList:
    mostly_quoted = document.share(QUOTED.fullmatch) > 0.5

    def parse(number: int, line: str) -> Row:
        if line.isalpha():
            return Row(number, line)
        word, _, definition = _TRAILING_COMMENT.sub("", line).partition("\t")
        return Row(number, unquoted(word, mostly_quoted or line.endswith("',")), "", definition)

    return _by_line("plain", document, parse)


def scored(document: Document) -> ParsedList:
    shape = max((SCORED, ASSIGNED), key=lambda each: document.share(each.fullmatch))
    mostly_scored = document.share(shape.fullmatch) > 0.5
    mostly_quoted = document.share(re.compile(r"""(['"]).*\1""").match) > 0.5

    def parse(number: int, line: str) -> Row | Skip:
        if match := shape.fullmatch(line):
            spoken = is_quotation(match[1]) and not mostly_quoted
            return Row(number, match[1] if spoken else unquoted(match[1], mostly_quoted), match[2])
        if not mostly_scored:
            return Row(number, unquoted(line.rstrip(";")))
        word, *rest = re.split(";" if shape is SCORED else "[;:=]", line)
        if not rest and re.search(r"[\s,]", word):
            return Skip(number, "no score", line)
        return Row(number, unquoted(word, mostly_quoted), "".join(rest[:1]).strip())

    parsed = _by_line("scored", document, parse, "scores")
    if any(line.startswith("#") for line in document.sample):
        parsed.notes.append("Scored rows like #tag;50 are entries. A comment has a space after #.")
    return parsed


def frequency(document: Document, scale: Scale = "counts") -> ParsedList:
    first = document.share(COUNT_FIRST.fullmatch) > document.share(COUNT_LAST.fullmatch)
    shape, word, count = (COUNT_FIRST, 2, 1) if first else (COUNT_LAST, 1, 2)

    def parse(number: int, line: str) -> Row | Skip:
        match = shape.fullmatch(line)
        if not match:
            return Skip(number, "no count", line)
        return Row(number, unquoted(match[word]), match[count])

    numbers = [match[count] for match in map(shape.fullmatch, document.sample) if match]
    return _by_line("frequency", document, parse, "ranks" if counts_rows(numbers) else scale)


def definitions(document: Document) -> ParsedList:
    def marked(line: str) -> re.Match[str] | None:
        """In `AA a lava: rough`, the colon belongs to the definition."""
        match = WORD_THEN_MARK.fullmatch(line)
        return None if match and in_capitals and not _is_in_capitals(match[1]) else match

    in_capitals = document.share(lambda line: line.split()[0].isupper()) > 0.5
    shapes: list[Callable[[str], re.Match[str] | None]]
    shapes = [re.compile(r"(.+?)\t+(.+)").fullmatch, marked]
    shapes += [re.compile(r"([^\s,;]+)[,;]\s*(.+)").fullmatch]
    spaced = _CAPITALS_FIRST if in_capitals else re.compile(r"(\S+) +(.+)")
    shape = next((each for each in shapes if document.share(each) > 0.5), spaced.fullmatch)

    def parse(number: int, line: str) -> Row:
        match = shape(line)
        word, definition = (match[1], match.groups()[-1]) if match else (line, "")
        return Row(number, unquoted(word), definition=unquoted(definition))

    return _by_line("definitions", document, parse)


def _is_in_capitals(word: str) -> bool:
    return word.partition(" (")[0].isupper()


def signed(document: Document) -> ParsedList:
    """A signature, then one word (signed) or all its words (squashed)."""

    def rows() -> Iterator[Row | Skip]:
        for number, line in document.lines():
            if is_signed(line):
                yield from (Row(number, word) for word in line.split()[1:])
            else:
                yield Skip(number, "not a signature followed by its words", line)

    return ParsedList(
        "squashed" if document.share(lambda line: line.split()[2:]) else "signed", rows
    )


def is_signed(line: str) -> bool:
    key, *words = (re.sub(r"\W", "", token) for token in line.lower().split())
    return bool(words) and all(signature(word) == key for word in words)


def counts_rows(numbers: list[str]) -> bool:
    """Whether a column goes 1, 2, 3: then the lowest number is the best."""
    head = numbers[:20]
    return len(head) > 2 and any(head == [str(n + i) for i in range(len(head))] for n in (0, 1))


def _by_line(
    name: str,
    document: Document,
    parse: Callable[[int, str], Row | Skip],
    scale: Scale | None = None,
) -> ParsedList:
    return ParsedList(
        name, lambda: (parse(number, line) for number, line in records(document)), scale
    )
