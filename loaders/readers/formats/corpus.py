"""Running text, plain or tagged as word/TAG. Its words are ranked by how often they occur."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

import regex

from loaders.readers.formats.rows import Document, ParsedList, Row
from service.words.letters import Alphabet

_TOKEN = regex.compile(r"[\p{L}\p{M}\p{N}]+(?:['\u2019-][\p{L}\p{M}\p{N}]+)*")
_TAG = re.compile(r"(?<=\S)/[^\s/]+(?!\S)")


def is_tagged(document: Document) -> bool:
    tokens = document.text[:10_000].split()
    return sum(bool(_TAG.search(token)) for token in tokens) > 0.8 * len(tokens)


class Corpus:
    """Counts words over any number of documents."""

    def __init__(self, alphabet: Alphabet) -> None:
        self._alphabet = alphabet
        self._counts: Counter[str] = Counter()

    def add(self, document: Document) -> None:
        tagged = is_tagged(document)
        for _, line in document.raw_lines():
            tokens = _TOKEN.finditer(_TAG.sub("", line) if tagged else line)
            self._counts.update(token[0] for token in tokens)

    def parsed(self, min_count: int) -> ParsedList:
        spellings: dict[str, list[str]] = defaultdict(list)
        for token, _ in self._counts.most_common():
            if any(character.isalpha() for character in token):
                spellings[self._alphabet.fold(token)].append(token)
        totals = {
            key: sum(self._counts[token] for token in tokens) for key, tokens in spellings.items()
        }

        def rows() -> Iterator[Row]:
            for letters, tokens in spellings.items():
                if totals[letters] >= min_count:
                    # A capital may only mean the start of a sentence.
                    shown = (t.lower() if t.lower() in self._counts else t for t in tokens)
                    yield from (Row(0, each, str(totals[letters])) for each in dict.fromkeys(shown))

        parsed = ParsedList("corpus", rows, "counts")
        if rare := sum(total < min_count for total in totals.values()):
            parsed.notes.append(f"{rare:,} words occur fewer than {min_count} times; left out.")
        return parsed
