"""How natural a run of words is. A cost is a negative logarithm of likelihood.

The English weights are a log-linear fit to published Jumble answers, rounded.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise

import numpy as np

from service.search.clues.blanks import PhraseText
from service.words.entries import ABBREVIATION, NAME
from service.words.frequencies import pair_zipfs, word_zipfs
from service.words.shelves import Array

_KNOWN_PHRASE = -2.4
_KNOWN_PAIR = -1.5
_INFLECTION = re.compile(r"(ing|ed|es|s)$")
# Words that leave the reader waiting for another.
_OPENERS = frozenset(
    re.findall(
        r"\w+",
        "the a an of and or but nor my your our their its than as if i we he she they from with"
        " very into at every",
    )
)
_UNSEEN_WORD_ZIPF = 1.0
_RAREST_PAIR_ZIPF = 2.0


class KnownPhrases:
    """A dictionary's entries of several words, as `ice cream`."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self.whole = set(phrases)
        self.text = PhraseText(self.whole)
        self.pairs = {f"{a} {b}" for phrase in self.whole for a, b in pairwise(phrase.split())}


class LanguageModel:
    """For any language: a word costs what its score says, and only known phrases have an order."""

    def __init__(self, known: KnownPhrases) -> None:
        self._known = known
        self._pair_costs: dict[tuple[str, str], float] = {}

    def word_costs(self, words: Sequence[str], scores: Array, tags: Array) -> Array:
        return np.asarray(3 + 0.12 * (100 - scores.astype(float)))

    def order_cost(self, words: Sequence[str]) -> float:
        """What this order adds to its words' costs, or saves."""
        cost = self._whole_cost(words)
        for pair in pairwise(words):
            if pair not in self._pair_costs:
                self._pair_costs[pair] = self._pair_cost(*pair)
            cost += self._pair_costs[pair]
        return cost

    def _whole_cost(self, words: Sequence[str]) -> float:
        return _KNOWN_PHRASE if " ".join(words) in self._known.whole else 0.0

    def _pair_cost(self, first: str, second: str) -> float:
        return _KNOWN_PAIR if f"{first} {second}" in self._known.pairs else 0.0


class English(LanguageModel):
    """Adds how often each word, and each pair, is used."""

    def __init__(self, known: KnownPhrases) -> None:
        super().__init__(known)
        self._words, self._pairs = english_usage()

    def word_costs(self, words: Sequence[str], scores: Array, tags: Array) -> Array:
        zipfs = np.array([self._words.get(word, _UNSEEN_WORD_ZIPF) for word in words])
        marked = tags & (NAME | ABBREVIATION) > 0
        return np.asarray(
            1 + 0.7 * (9 - zipfs) + 0.08 * (100 - scores.astype(float)) + 1.1 * marked
        )

    def _whole_cost(self, words: Sequence[str]) -> float:
        cost = super()._whole_cost(words)
        if not cost and len(words) > 1:  # `spelled out` and `baby steps` are known phrases too
            head, tail = " ".join(words[:-1]), " ".join(words[1:])
            for stem in _stems(words[0]):
                cost = cost or _KNOWN_PHRASE * (f"{stem} {tail}" in self._known.whole)
            for stem in _stems(words[-1]):
                cost = cost or _KNOWN_PHRASE * (f"{head} {stem}" in self._known.whole)
        return cost + 1.6 * (words[-1] in _OPENERS)

    def _pair_cost(self, first: str, second: str) -> float:
        """A pair earns by being commoner than chance, and pays by being absent when it is due."""
        cost = super()._pair_cost(first, second)
        by_chance = sum([self._words.get(word, _UNSEEN_WORD_ZIPF) for word in (first, second)]) - 9
        if seen := self._pairs.get(f"{first} {second}"):
            return cost - 1.7 - 1.05 * (seen - by_chance)
        return cost + 0.7 * max(0, by_chance + 1 - _RAREST_PAIR_ZIPF)


def language_model(language: str, known: KnownPhrases) -> LanguageModel:
    """A model for one search: it remembers every pair that it has priced."""
    return English(known) if language == "en" else LanguageModel(known)


@cache
def english_usage() -> tuple[dict[str, float], dict[str, float]]:
    """Takes about a second, once for each process."""
    return word_zipfs("en"), pair_zipfs()


def _stems(word: str) -> tuple[str, ...]:
    if len(word) < 5 or word[-1] not in "gds" or (stem := _INFLECTION.sub("", word)) == word:
        return ()
    return stem, stem + "e"
