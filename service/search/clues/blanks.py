"""The words that can fill the blank in a clue such as `___ cream`."""

import re
from collections.abc import Iterable, Iterator

from service.search.clues.parsing import Clue


class PhraseText:
    """Phrases as one string, which a literal search crosses in about a millisecond."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._text = " \n ".join(["", *phrases, ""])

    def fillers(self, clue: Clue) -> Iterator[tuple[str, int, str]]:
        """Each word standing where the blank does, how many neighbours agree, and its phrase."""
        for word, step in ((clue.before[-1:], +1), (clue.after[:1], -1)):
            for phrase in self._holding(word[0]) if word else ():
                words = phrase.split()
                for at in (i + step for i, each in enumerate(words) if each == word[0]):
                    if 0 <= at < len(words):
                        left = _agreement(words[:at][::-1], clue.before[::-1])
                        yield words[at], left + _agreement(words[at + 1 :], clue.after), phrase

    def _holding(self, word: str) -> Iterator[str]:
        text = self._text
        for match in re.finditer(re.escape(f" {word} "), text):
            yield text[text.rfind("\n", 0, match.start()) + 2 : text.find("\n", match.end()) - 1]


def _agreement(words: list[str], context: list[str]) -> int:
    pairs = list(zip(words, context, strict=False))
    return next((count for count, (a, b) in enumerate(pairs) if a != b), len(pairs))
