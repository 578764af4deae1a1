"""Lists that are grouped by length, under headings such as `3` or `4-letter words`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from loaders.readers.formats.rows import ParsedList, Row, Skip

_HEADING = re.compile(r"([1-9][0-9]?)([- ]*letters?(?: words?)?)?[:.]?", re.IGNORECASE)


def without_length_headings(parsed: ParsedList) -> ParsedList:
    """A bare number is a heading if a word of that length follows it, or an earlier one."""

    def rows() -> Iterator[Row | Skip]:
        waiting: list[Row] = []
        length, grouped = 0, False

        def settled() -> list[Row | Skip]:
            return [
                Skip(each.line, "a length heading", each.spelling, is_fault=False)
                if grouped
                else each
                for each in waiting
            ]

        for row in parsed.rows():
            if isinstance(row, Row):
                bare = row.spelling[:1].isdigit() and not (row.number or row.definition)
                if bare and (heading := _HEADING.fullmatch(row.spelling)):
                    waiting.append(row)
                    length, grouped = int(heading[1]), grouped or bool(heading[2])
                    continue
                if waiting:
                    grouped = grouped or length == sum(map(str.isalnum, row.spelling))
                    yield from settled()
                    waiting.clear()
            yield row
        yield from settled()

    return replace(parsed, rows=rows)
