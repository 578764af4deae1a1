"""A dictionary's phrases, and the words that can fill the blank in one such as `___ cream`."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise


class PhraseText:
    """Phrases as one string, which a literal search crosses in about a millisecond."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._text = " \n ".join(["", *phrases, ""])

    def fillers(
        self, before: list[str], after: list[str], lengths: Collection[int]
    ) -> Iterator[tuple[str, int, str]]:
        """Each word standing where the blank does, how many neighbours agree, and its phrase."""
        text = self._text
        filler = rf"([^ \n]{{{min(lengths)},{max(lengths)}}})"
        # Each starts with a literal, for speed, so the word before one is found by looking back.
        for match in re.finditer(f" {re.escape(before[-1])} (?={filler} )", text) if before else ():
            yield self._around(match.start(1), match.end(1), before, after)
        for match in re.finditer(f" {re.escape(after[0])}(?= )", text) if after else ():
            start = text.rfind(" ", 0, match.start()) + 1
            if match.start() - start in lengths and text[start] != "\n":
                yield self._around(start, match.start(), before, after)

    def _around(
        self, start: int, end: int, before: list[str], after: list[str]
    ) -> tuple[str, int, str]:
        text = self._text
        first, last = text.rfind("\n", 0, start) + 2, text.find("\n", end) - 1
        left = _agreement(text[first:start].split()[::-1], before[::-1])
        return (text[start:end], left + _agreement(text[end:last].split(), after), text[first:last])


def _agreement(words: list[str], context: list[str]) -> int:
    pairs = list(zip(words, context, strict=False))
    return next((count for count, (a, b) in enumerate(pairs) if a != b), len(pairs))


class KnownPhrases:
    """A dictionary's entries of several words, as `ice cream`."""

    def __init__(self, phrases: Sequence[str], scores: Sequence[int]) -> None:
        self.whole = dict(zip(phrases, scores, strict=True))
        """Each phrase's score."""
        self.text = PhraseText(self.whole)
        self.pairs = Counter(
            # Most phrases are one pair, and sharing the string saves memory.
            phrase if len(words) == 2 else f"{a} {b}"
            for phrase in self.whole
            for words in [phrase.split()]
            for a, b in pairwise(words)
        )
        """How many phrases have each pair."""
