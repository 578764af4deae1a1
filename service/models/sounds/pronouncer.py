"""A word's pronunciations, in CMUdict's phones: wait is W EY1 T. A vowel's digit is its stress.

The list stays in memory as one sorted text, a few megabytes, and guide words lead to a word's page.
`python -m scripts.pronunciations` builds both files.
"""

import lzma
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np

from service.models.sounds.distance import chunk_sound
from service.models.sounds.guesser import Guesser

LISTED_FILE = Path(__file__).with_name("cmudict.tsv.xz")
"""A line is a word, a tab, and its letters' phones between bars: `wait`, then `W|EY1||T`."""
GUESSER_FILE = Path(__file__).with_name("guesser.npz")

Sounded = list[str]
"""The phones of each letter of a word, with spaces between them. A silent letter has none."""

_PAGE = 16  # the lines from one guide word to the next
_DIGIT = re.compile("[0-9]")
_SAYABLE = re.compile(r"[a-z']*[a-z][a-z']*")


class Pronouncer:
    def __init__(self) -> None:
        self._text = b"\n" + lzma.decompress(LISTED_FILE.read_bytes())
        breaks = np.flatnonzero(np.frombuffer(self._text, np.uint8) == ord("\n"))
        self._starts = (breaks + 1).astype(np.int32).data
        self._guides = [
            self._text[at : self._text.find(b"\t", at)] for at in self._starts[:-1:_PAGE]
        ]

    def listed(self, word: str) -> list[Sounded]:
        """CMUdict's pronunciations of one of `spoken_words`, the usual one first."""
        text, key = self._text, b"\n" + word.encode() + b"\t"
        line = max(bisect_left(self._guides, key[1:-1]) - 1, 0) * _PAGE
        first, last = self._starts[line], self._starts[min(line + _PAGE + 1, len(self._starts) - 1)]
        found, at = [], text.find(key, first - 1, last)
        while at >= 0 and text.startswith(key, at):
            start, at = at + len(key), text.find(b"\n", at + 1)
            found.append(text[start:at].decode().split("|"))
        return found

    def pronounced(self, words: Iterable[str]) -> dict[str, list[Sounded]]:
        """Each word's listed pronunciations, or else one guess."""
        found = {word: self.listed(word) for word in words}
        if unlisted := [word for word, sounds in found.items() if not sounds]:
            for word, guess in zip(unlisted, self._guesser.guess(unlisted), strict=True):
                found[word] = [guess]
        return found

    def said(self, texts: Sequence[str]) -> list[list[str]]:
        """Each text's pronunciations, as phones with spaces between them.

        Only its last word varies. It has none if it has a digit, or nothing from a to z.
        """
        spoken = [[] if _DIGIT.search(text) else spoken_words(text) for text in texts]
        known = self.pronounced({word for words in spoken for word in words})
        found = []
        for words in spoken:
            start = [chunk for word in words[:-1] for chunk in known[word][0]]
            endings = known[words[-1]] if words else []
            found.append(list(filter(None, (" ".join(phones(start + each)) for each in endings))))
        return found

    def every_listed(self) -> Iterator[tuple[str, list[str]]]:
        """Each word with each of its pronunciations' phones."""
        for start, end in pairwise(self._starts):
            word, *said = self._text[start:end].decode().replace("|", " ").split()
            yield word, said

    def sounds(self, words: Iterable[str]) -> dict[str, bytes]:
        """Each word's usual sound, in the form that distance.py compares."""
        said = self.pronounced(words)
        return {word: b"".join(map(chunk_sound, each[0])) for word, each in said.items()}

    @cached_property
    def _guesser(self) -> Guesser:
        with np.load(GUESSER_FILE) as stored:
            return Guesser(stored)


def spoken_words(text: str) -> list[str]:
    """The words of a text in lower case, with no accents. What is not a to z is passed over."""
    plain = unicodedata.normalize("NFKD", text.lower().replace("’", "'"))
    return _SAYABLE.findall(re.sub("[\u0300-\u036f]", "", plain))


def phones(sounded: Iterable[str]) -> list[str]:
    return " ".join(sounded).split()
