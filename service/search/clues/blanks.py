"""The words that can fill the blank in a clue such as `___ cream`."""

import re
from collections.abc import Collection, Iterable, Iterator

from service.search.clues.parsing import Clue


class PhraseText:
    """Phrases as one string, which a literal search crosses in about a millisecond."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._text = " \n ".join(["", *phrases, ""])

    def fillers(self, clue: Clue, lengths: Collection[int]) -> Iterator[tuple[str, int, str]]:
        """Each word standing where the blank does, how many neighbours agree, and its phrase."""
        text = self._text
        filler = rf"([^ \n]{{{min(lengths)},{max(lengths)}}})"
        # Each starts with a literal, for speed, so the word before one is found by looking back.
        for match in (
            re.finditer(f" {re.escape(clue.before[-1])} (?={filler} )", text) if clue.before else ()
        ):
            yield self._around(match.start(1), match.end(1), clue)
        for match in re.finditer(f" {re.escape(clue.after[0])}(?= )", text) if clue.after else ():
            start = text.rfind(" ", 0, match.start()) + 1
            if match.start() - start in lengths and text[start] != "\n":
                yield self._around(start, match.start(), clue)

    def _around(self, start: int, end: int, clue: Clue) -> tuple[str, int, str]:
        text = self._text
        first, last = text.rfind("\n", 0, start) + 2, text.find("\n", end) - 1
        left = _agreement(text[first:start].split()[::-1], clue.before[::-1])
        return (
            text[start:end],
            left + _agreement(text[end:last].split(), clue.after),
            text[first:last],
        )


def _agreement(words: list[str], context: list[str]) -> int:
    pairs = list(zip(words, context, strict=False))
    return next((count for count, (a, b) in enumerate(pairs) if a != b), len(pairs))
