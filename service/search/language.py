"""How natural a run of words is. A cost is a negative logarithm of likelihood.

A cost is a weighted sum of features. benchmarks/fit_phrase_weights.py fits the English weights to
published Jumble answers.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from service.search.clues.blanks import PhraseText
from service.words.entries import ABBREVIATION, NAME
from service.words.frequencies import EnglishUsage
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


class PhraseWeights(NamedTuple):
    """What each feature adds to an English phrase's cost."""

    word: float
    rarity: float
    """For each Zipf unit by which a word is rarer than every word."""
    low_score: float
    """For each point that a word's score is under 100."""
    name_or_abbreviation: float
    known_phrase: float
    known_pair: float
    open_ending: float
    seen_pair: float
    pair_association: float
    """For each unit of pointwise mutual information between two words."""
    missing_pair: float
    """For each Zipf unit by which an unseen pair should have been seen."""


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

    def __init__(self, known: KnownPhrases, usage: EnglishUsage, weights: PhraseWeights) -> None:
        super().__init__(known)
        self._words, self._pairs = usage
        self._weights = weights

    def word_costs(self, words: Sequence[str], scores: Array, tags: Array) -> Array:
        weights = self._weights
        zipfs = np.array([self._words.get(word, _UNSEEN_WORD_ZIPF) for word in words])
        return np.asarray(
            weights.word
            + weights.rarity * (9 - zipfs)
            + weights.low_score * (100 - scores.astype(float))
            + weights.name_or_abbreviation * (tags & (NAME | ABBREVIATION) > 0)
        )

    def _whole_cost(self, words: Sequence[str]) -> float:
        known = self._weights.known_phrase * self._is_known_phrase(words)
        return known + self._weights.open_ending * (words[-1] in _OPENERS)

    def _is_known_phrase(self, words: Sequence[str]) -> bool:
        """`spelled out` and `baby steps` are known too, by their stems."""
        whole = self._known.whole
        if " ".join(words) in whole:
            return True
        for stem in _stems(words[0]):
            if " ".join((stem, *words[1:])) in whole:
                return True
        return any(" ".join((*words[:-1], stem)) in whole for stem in _stems(words[-1]))

    def _pair_cost(self, first: str, second: str) -> float:
        """A pair earns by being commoner than chance, and pays by being absent when it is due."""
        weights, pair = self._weights, f"{first} {second}"
        cost = weights.known_pair * (pair in self._known.pairs)
        by_chance = sum([self._words.get(word, _UNSEEN_WORD_ZIPF) for word in (first, second)]) - 9
        if seen := self._pairs.get(pair):
            return cost + weights.seen_pair + weights.pair_association * (seen - by_chance)
        return cost + weights.missing_pair * max(0, by_chance + 1 - _RAREST_PAIR_ZIPF)


def _stems(word: str) -> tuple[str, ...]:
    if len(word) < 5 or word[-1] not in "gds" or (stem := _INFLECTION.sub("", word)) == word:
        return ()
    return stem, stem + "e"
