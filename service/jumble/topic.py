"""A caption as prose that stops where the answer begins, and how well a word suits its topic."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from service.models.embeddings import Embedder
from service.words.letters import ENGLISH
from service.words.terms import content_words, stemmer, stop_words

_MARKS = str.maketrans(dict.fromkeys("‘’‚‛`´", "'") | dict.fromkeys("“”„‟«»", '"'))
# The last word and the marks that close it. Dashes, dots and blanks after it stand for the answer.
_UP_TO_THE_ANSWER = re.compile(r""".*[^\W_]["')%]*(?:[,;:?!]|\.(?!\.))?["')]*""")
_SENTENCE_START = re.compile(r"""(?:^|(?<!\.[a-z])[.?!]"? )"?[a-z]|\bi\b(?!\.)|\b(?:[a-z]\.){2,}""")


class Relevance(NamedTuple):
    whole: float = 0.0
    """The cosine to the whole caption."""
    nearest: float = 0.0
    """The best cosine to one of its words."""
    repeats: bool = False
    """Whether the caption has the word. Setters avoid that, so it earns no cosine."""


class Topic:
    def __init__(self, caption: str, embedder: Embedder | None) -> None:
        """With no embedder, only repeats are noticed."""
        words = content_words(caption, ENGLISH)
        self._embedder = embedder if words else None
        self._stems = set(map(stemmer("en"), words))
        if self._embedder:
            self._vectors = self._embedder.embed([" ".join(words), *words])

    def relevance(self, words: Iterable[str]) -> dict[str, Relevance]:
        found = dict.fromkeys(words, Relevance())
        telling = [word for word in found if len(word) > 2 and word not in stop_words(ENGLISH)]
        cosines = np.zeros((len(telling), 2))
        if self._embedder:
            cosines = self._embedder.embed(telling) @ self._vectors.T
        starts = {stem[:2] for stem in self._stems}  # stemming every word would be slow
        for word, row in zip(telling, cosines.tolist(), strict=True):
            repeats = word[:2] in starts and stemmer("en")(word) in self._stems
            found[word] = Relevance(repeats=True) if repeats else Relevance(row[0], max(row[1:]))
        return found


def as_prose(typed: str) -> str:
    """The caption in sentence case, since a language model reads capitals badly."""
    text = " ".join(unicodedata.normalize("NFKC", typed.translate(_MARKS)).split())
    text = found[0] if (found := _UP_TO_THE_ANSWER.match(text)) else ""
    if sum(map(str.isupper, text)) > sum(map(str.islower, text)):
        text = text.lower()
    return _SENTENCE_START.sub(lambda start: start[0].upper(), text)
