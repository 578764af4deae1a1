"""What a clue says for each candidate, as named measures. `ranking` weighs them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from service.search.clues.blanks import PhraseText
from service.search.clues.index import ClueIndex, Readings
from service.search.clues.parsing import Clue
from service.words.frequencies import EnglishUsage
from service.words.letters import Alphabet
from service.words.senses import PARTS_OF_SPEECH, Inflection
from service.words.shelves import Array
from service.words.tags import ABBREVIATION, NAME, PHRASE
from service.words.terms import content_words, keys_of, stemmer, tokens
from service.words.vectors import Embedder, cosines

Measures = dict[str, Array]

_ENDS_IN_S = int(Inflection.PLURAL | Inflection.THIRD_PERSON)
_LEADING_FILLER = {"a", "an", "the", "to", "be"}


class Candidates(NamedTuple):
    keys: Array
    scores: Array
    tags: Array
    anagrams: Array
    """Whether each is an anagram of part of the clue."""


@dataclass(frozen=True)
class IndexedSenses:
    """One glossary, as arrays."""

    index: ClueIndex
    vectors: Array | None
    hides_offensive: bool


class SenseMatch:
    """How one clue bears on every sense of one glossary."""

    def __init__(
        self, clue: Clue, alphabet: Alphabet, glossary: IndexedSenses, vector: Array | None
    ) -> None:
        self.index = index = glossary.index
        self.hides_offensive = glossary.hides_offensive
        self._alphabet, self._vectors, self._clue_vector = alphabet, glossary.vectors, vector
        stem, content = stemmer(alphabet.language), content_words(clue.text, alphabet)
        words = tokens(clue.text, alphabet)
        partly_named, _ = self._named_senses([*content, *map(str.__add__, words, words[1:])])
        self._overlap = index.overlap([stem(word) for word in content])
        self._named, self._named_as = self._senses_of_headwords([clue.text, *clue.parts])
        self._near = index.spread(self._named)
        self._second_near = index.spread(self._near)
        self._near_a_word = index.spread(partly_named)
        shown = index.innocent if self.hides_offensive else True
        self._mentioned = index.mentioned_terms(self._overlap.own_text**2 * shown)
        self._opposite, self._negation = map(self._opposites, (clue.opposed, clue.negated))
        # How strongly the clue can be read as each part of speech, if it is itself a word.
        self._parts = np.zeros(len(PARTS_OF_SPEECH) + 1, np.float32)
        named = np.flatnonzero(self._named)
        np.maximum.at(self._parts, index.parts_of_speech[named], self._named[named] ** 5)

    def measures(self, readings: Readings) -> Measures:
        senses, overlap = readings.senses, self._overlap
        commonness = (1 + readings.places.astype(np.float32)) ** -0.12
        same_form = self._named_as[senses] == readings.inflections
        measures = {
            "synonym": self._named[senses],
            "synonym in the same form": self._named[senses] * same_form,
            "close synonym": self._named[senses] ** 4 * same_form * commonness**6,
            "opposite": self._opposite[senses] * commonness**3,
            "negation": self._negation[senses] * commonness,
            "same part of speech": self._parts[self.index.parts_of_speech[senses]] * commonness**6,
            "neighbour": self._near[senses],
            "second neighbour": self._second_near[senses],
            "neighbour of a word": self._near_a_word[senses],
            "overlap": overlap.anywhere[senses] * commonness,
            "strong overlap": overlap.anywhere[senses] ** 2 * commonness,
            "definition overlap": overlap.definition[senses],
        }
        if self._vectors is not None and self._clue_vector is not None:
            similar = cosines(self._vectors, senses, self._clue_vector)
            measures["sense cosine"] = np.maximum(similar, 0) * commonness
        return measures

    def mentions(self, words: Array) -> Array:
        """For each word, how well the clue describes the best sense whose text uses it."""
        return np.asarray(self._mentioned[self.index.terms_of(words)])

    def _senses_of_headwords(self, texts: Sequence[str]) -> tuple[Array, Array]:
        return self._named_senses(
            [_headword(text, self._alphabet) for text in dict.fromkeys(texts)]
        )

    def _named_senses(self, words: Sequence[str]) -> tuple[Array, Array]:
        """How strongly these words have each sense, commoner ones more, and in which inflection."""
        readings = self.index.readings(self.index.words(keys_of(words)))
        if self.hides_offensive:
            readings = readings.only(~readings.offensive)
        strengths = np.zeros(self.index.size, np.float32)
        np.maximum.at(strengths, readings.senses, (1 + readings.places) ** -0.2)
        inflections = np.zeros(self.index.size, np.uint8)
        inflections[readings.senses] = readings.inflections
        return strengths, inflections

    def _opposites(self, texts: Sequence[str]) -> Array:
        """Antonyms; and, more weakly, the antonyms of neighbours and the neighbours of antonyms."""
        index = self.index
        if not texts:
            return np.zeros(index.size, np.float32)
        named, _ = self._senses_of_headwords(texts)
        direct = index.spread(named, "antonym")
        antonyms = np.maximum(direct, 0.5 * index.spread(index.spread(named), "antonym"))
        return np.asarray(np.maximum(antonyms, 0.5 * index.spread(direct)))


def clue_vector(clue: Clue, alphabet: Alphabet, embedder: Embedder) -> Array:
    """Between the clue as it is written and its content words alone."""
    texts = [clue.text, " ".join(content_words(clue.text, alphabet))]
    return np.asarray(embedder.embed(texts).mean(axis=0))


def form_measures(
    clue: Clue, alphabet: Alphabet, candidates: Candidates, inflections: Array, index: ClueIndex
) -> Measures:
    """Measures that need no meaning: commonness, tags, and agreement in number and tense."""
    words = tokens(clue.text, alphabet)
    lead = tokens((clue.opposed or clue.parts)[0], alphabet) if clue.parts else []
    readings = index.readings(index.words(keys_of(lead)))
    kinds = np.zeros(len(lead) + 1, np.uint8)
    np.bitwise_or.at(kinds, readings.owners, readings.inflections)
    first, last, any_word = (
        int(kinds[0]),
        int(kinds[len(lead) - 1]),
        int(np.bitwise_or.reduce(kinds)),
    )
    plural, past = inflections & _ENDS_IN_S > 0, inflections & int(Inflection.PAST) > 0
    participle = inflections & int(Inflection.PARTICIPLE) > 0
    abbreviation, name = candidates.tags & ABBREVIATION > 0, candidates.tags & NAME > 0
    stems = keys_of([form for w in words for form in (w, w + "s", w.removesuffix("s"))])
    return {
        "score": candidates.scores / 100,
        "high score": np.maximum(candidates.scores / 100 - 0.45, 0),
        "in the clue": np.isin(candidates.keys, stems),
        # With nothing else to go on, the commonest anagram leads.
        "anagram": candidates.anagrams * (1 + candidates.scores / 1000),
        "phrase": candidates.tags & PHRASE > 0,
        "name asked": name & clue.names_something,
        "abbreviation": abbreviation,
        "abbreviation asked": abbreviation & clue.shortened,
        "abbreviation hinted": abbreviation & clue.hints_at_shortening,
        "plural": plural,
        "plural first word": plural & bool(first & _ENDS_IN_S),
        "plural last word": plural & bool(last & _ENDS_IN_S),
        "plural any word": plural & bool(any_word & _ENDS_IN_S or {"and", "they"} & set(words)),
        "past": past,
        "past first word": past & bool(first & Inflection.PAST),
        "participle": participle,
        "participle first word": participle & bool(first & Inflection.PARTICIPLE),
    }


def blank_fillers(
    clue: Clue, phrases: PhraseText, english: tuple[EnglishUsage, PhraseText] | None
) -> dict[str, Mapping[str, float]]:
    """For each measure of a fill-in-the-blank clue, the words that have it and their values."""
    if not (clue.before or clue.after):
        return {}
    known: dict[str, float] = defaultdict(float)
    for word, agreeing, phrase in phrases.fillers(clue):
        whole = agreeing == phrase.count(" ")
        known[word] = max(known[word], min(agreeing, 3) / 2 + whole / 2)
    usual: dict[str, float] = defaultdict(float)
    if english:
        (zipfs, pairs), common_pairs = english
        for word, _, pair in common_pairs.fillers(clue):
            by_chance = sum([zipfs.get(each, 1) for each in pair.split()]) - 9
            usual[word] += max(pairs[pair] - by_chance + 0.5, 0) / 3
    return {"known phrase": known, "usual pair": usual}


def looked_up(values: Mapping[str, float], keys: Array) -> Array:
    if not values:
        return np.zeros(len(keys))
    order = np.argsort(known := keys_of(list(values)))
    found = order.take(known[order].searchsorted(keys), mode="clip")
    return np.where(known[found] == keys, np.array(list(values.values()))[found], 0)


def _headword(text: str, alphabet: Alphabet) -> str:
    words = tokens(text, alphabet)
    return "".join(words[len(words) > 1 and words[0] in _LEADING_FILLER :])
