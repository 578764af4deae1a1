"""How natural a run of words is. A cost is a negative logarithm of likelihood.

A cost is a weighted sum of features. benchmarks/fit_phrase_weights.py fits the English weights to
published Jumble answers.
"""

import json
import math
import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from service.models.frequencies import EnglishUsage
from service.snapshot.indexes import known_phrases
from service.snapshot.library import Snapshot
from service.words.arrays import Array
from service.words.known_phrases import KnownPhrases
from service.words.tags import ABBREVIATION, CONTRACTION, INFLECTION, NAME, SENSITIVE, STANDARD

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


_KNOWN_PHRASE = -2.4
_KNOWN_PAIR = -1.5
_INFLECTION = re.compile(r"(ing|ed|es|s)$")
# Words that leave the reader waiting for another.
_OPENERS = set("the a an of and or but nor my your our their its than as if i we he".split())
_OPENERS |= set("she they from with very into at every".split())
# Words that seldom begin a phrase.
_FOLLOWERS = set("and or but nor than is are was were has am me him them us it its".split())
_SHORT_WORDS = set("a i ad ah am an as at ax be by do ex go ha he hi id if im in is it ma".split())
_SHORT_WORDS |= set("me mr my no of oh ok on or ox pa so to tv up us we".split())
_SENSITIVE_COST = 6.0
_UNSEEN_WORD_ZIPF = 1.0
_RAREST_PAIR_ZIPF = 2.0


class PhraseWeights(NamedTuple):
    """What each feature adds to an English phrase's cost."""

    word: float
    rarity: float
    """The cost of each Zipf unit by which a word is rare."""
    low_score: float
    """The cost of each point that a word's score is under 100."""
    name: float
    abbreviation: float
    nonstandard: float
    scrap: float
    """The cost of a word of one or two letters that is not in everyday use, such as r or Cl."""
    inflection: float
    known_phrase: float
    known_phrase_score: float
    known_pair: float
    known_pair_count: float
    """It multiplies the logarithm of the number of known phrases that have a pair."""
    closed_opening: float
    open_ending: float
    seen_pair: float
    pair_association: float
    """It multiplies the pointwise mutual information between two words."""
    missing_pair: float
    """The cost of each Zipf unit by which an unseen pair should have been seen."""


class PhraseModel:
    """For any language: a word costs what its score says, and only known phrases have an order."""

    def __init__(self, known: KnownPhrases) -> None:
        self._known = known
        self._pair_costs: dict[tuple[str, str], float] = {}

    def word_costs(self, words: Sequence[str], scores: Array, tags: Array) -> Array:
        unfit = tags & SENSITIVE > 0
        return np.asarray(self._likelihood_costs(words, scores, tags) + _SENSITIVE_COST * unfit)

    def _likelihood_costs(self, words: Sequence[str], scores: Array, tags: Array) -> Array:
        return np.asarray(3 + 0.12 * (100 - scores.astype(float)))

    def order_cost(self, words: Sequence[str]) -> float:
        """What this order adds to its words' costs, or saves."""
        cost = self._whole_cost(words)
        for pair in pairwise(words):
            if pair not in self._pair_costs:
                self._pair_costs[pair] = self.pair_cost(*pair)
            cost += self._pair_costs[pair]
        return cost

    def _whole_cost(self, words: Sequence[str]) -> float:
        return _KNOWN_PHRASE if " ".join(words) in self._known.whole else 0.0

    def pair_cost(self, first: str, second: str) -> float:
        return _KNOWN_PAIR if f"{first} {second}" in self._known.pairs else 0.0


class EnglishPhraseModel(PhraseModel):
    """Adds how often each word, and each pair, is used."""

    def __init__(self, known: KnownPhrases, usage: EnglishUsage, weights: PhraseWeights) -> None:
        super().__init__(known)
        self._words, self._pairs = usage
        self._weights = weights

    def _likelihood_costs(self, words: Sequence[str], scores: Array, tags: Array) -> Array:
        weights = self._weights
        zipfs = np.array([self._words.get(word, _UNSEEN_WORD_ZIPF) for word in words])
        return np.asarray(
            weights.word
            + weights.rarity * (9 - zipfs)
            + weights.low_score * (100 - scores.astype(float))
            + weights.name * (tags & NAME > 0)
            + weights.abbreviation * (tags & ABBREVIATION > 0)
            + weights.nonstandard * (tags & (STANDARD | CONTRACTION) == 0)
            + weights.inflection * (tags & INFLECTION > 0)
            + weights.scrap * np.array([len(w) < 3 and w not in _SHORT_WORDS for w in words])
        )

    def _whole_cost(self, words: Sequence[str]) -> float:
        weights = self._weights
        cost = weights.open_ending * (words[-1] in _OPENERS)
        cost += weights.closed_opening * (words[0] in _FOLLOWERS)
        if (score := self._known_score(words)) is not None:
            cost += weights.known_phrase + weights.known_phrase_score * score
        return cost

    def _known_score(self, words: Sequence[str]) -> int | None:
        """`spelled out` and `baby steps` are known too, by their stems."""
        whole = self._known.whole
        if (score := whole.get(" ".join(words))) is not None:
            return score
        variants = [" ".join((stem, *words[1:])) for stem in _stems(words[0])]
        variants += [" ".join((*words[:-1], stem)) for stem in _stems(words[-1])]
        return next((whole[each] for each in variants if each in whole), None)

    def pair_cost(self, first: str, second: str) -> float:
        """A pair earns by being commoner than chance, and pays by being absent when it is due."""
        weights, pair = self._weights, f"{first} {second}"
        count = self._known.pairs.get(pair)
        cost = weights.known_pair + weights.known_pair_count * math.log(count) if count else 0.0
        by_chance = sum([self._words.get(word, _UNSEEN_WORD_ZIPF) for word in (first, second)]) - 9
        if seen := self._pairs.get(pair):
            return cost + weights.seen_pair + weights.pair_association * (seen - by_chance)
        return cost + weights.missing_pair * max(0, by_chance + 1 - _RAREST_PAIR_ZIPF)


def _stems(word: str) -> tuple[str, ...]:
    if len(word) < 5 or word[-1] not in "gds" or (stem := _INFLECTION.sub("", word)) == word:
        return ()
    return stem, stem + "e"


def phrase_model(snapshot: Snapshot) -> PhraseModel:
    """A model for one search: it remembers every pair that it has priced."""
    if snapshot.language != "en":
        return PhraseModel(known_phrases(snapshot))
    return EnglishPhraseModel(known_phrases(snapshot), snapshot.models.usage, phrase_weights())


@cache
def phrase_weights() -> PhraseWeights:
    return PhraseWeights(**json.loads(WEIGHTS_FILE.read_bytes()))
