"""Features from meanings: how well a clue matches each candidate's senses and phrases."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from service.clues.clue import Clue
from service.clues.sense_index import SenseIndex, SenseRows
from service.models.embeddings import Embedder, cosines
from service.models.frequencies import EnglishUsage
from service.words.arrays import Array
from service.words.key_tables import run_keys
from service.words.known_phrases import KnownPhrases
from service.words.letters import Alphabet
from service.words.senses import PARTS_OF_SPEECH
from service.words.terms import content_words, keys_of, stemmer, tokens

Features = dict[str, Array]

_COMMONNESS = (1 + np.arange(256, dtype=np.float32)) ** -0.12  # by a sense's place
_LEADING_FILLER = {"a", "an", "the", "to", "be"}


@dataclass(frozen=True)
class IndexedSenses:
    """One glossary, as arrays."""

    index: SenseIndex
    vectors: Array | None
    hides_offensive: bool


class SenseMatch:
    """How well one clue matches every sense of one glossary."""

    def __init__(
        self,
        clue: Clue,
        alphabet: Alphabet,
        glossary: IndexedSenses,
        vector: Array | None,
        like_answers: Mapping[str, Mapping[str, float]],
    ) -> None:
        """`like_answers` has, for each bank, the answers with clues like this one, and how like."""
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
        self._of_like_answers = {
            bank: self._weighted_senses(words) for bank, words in like_answers.items() if words
        }
        signs = [self._named, self._near, self._second_near, self._near_a_word]
        signs.append(self._overlap.anywhere)
        shown = index.innocent if self.hides_offensive else True
        self._mentioned = index.mentioned_terms(self._overlap.own_text**2 * shown)
        self._opposite, self._negation = map(self._opposites, (clue.opposed, clue.negated))
        opposed, opposed_as = self._senses_of_headwords(clue.opposed)
        self._opposed_forms = opposed_as[opposed > 0]
        signs += [self._opposite, self._negation] * bool(clue.opposed or clue.negated)
        signs += self._of_like_answers.values()
        self._touched = np.any([each > 0 for each in signs], axis=0)
        # How strongly the clue can be read as each part of speech, if it is itself a word.
        self._parts = np.zeros(len(PARTS_OF_SPEECH) + 1, np.float32)
        named = np.flatnonzero(self._named > 0)
        np.maximum.at(self._parts, index.parts_of_speech[named], self._named[named] ** 5)

    def features(self, sense_rows: SenseRows) -> tuple[Features, Array, Features]:
        """Features of every row; the few rows that the clue's text touches; and theirs."""
        commonness = _COMMONNESS.take(sense_rows.places, mode="clip")
        parts = self._parts.take(self.index.parts_of_speech.take(sense_rows.senses))
        of_all = {"same part of speech": parts * (commonness * commonness * commonness) ** 2}
        if self._vectors is not None and self._clue_vector is not None:
            similar = cosines(self._vectors, sense_rows.senses, self._clue_vector)
            of_all["sense cosine"] = np.maximum(similar, 0) * commonness
        touched = np.flatnonzero(self._touched.take(sense_rows.senses))
        return of_all, touched, self._text_features(sense_rows.only(touched), commonness[touched])

    def _text_features(self, sense_rows: SenseRows, commonness: Array) -> Features:
        senses, overlap = sense_rows.senses.astype(np.intp), self._overlap
        named, anywhere = self._named[senses], overlap.anywhere[senses]
        same_form = self._named_as[senses] == sense_rows.inflections
        agrees = np.isin(sense_rows.inflections, self._opposed_forms)
        features = {
            "synonym": named,
            "synonym in the same form": named * same_form,
            "close synonym": named**4 * same_form * commonness**6,
            "opposite": self._opposite[senses] * commonness**3 * (0.7 + 0.3 * agrees),
            "negation": self._negation[senses] * commonness,
            "neighbour": self._near[senses],
            "second neighbour": self._second_near[senses],
            "neighbour of a word": self._near_a_word[senses],
            "overlap": anywhere * commonness,
            "strong overlap": anywhere**2 * commonness,
            "definition overlap": overlap.definition[senses],
        }
        for bank, strengths in self._of_like_answers.items():
            features[f"{bank}: synonym of a past answer"] = strengths[senses] * commonness
        return features

    def mentions(self, words: Array) -> Array:
        """For each word, how well the clue describes the best sense whose text uses it."""
        return np.asarray(self._mentioned[self.index.terms_of(words)])

    def _senses_of_headwords(self, texts: Sequence[str]) -> tuple[Array, Array]:
        return self._named_senses(
            [_headword(text, self._alphabet) for text in dict.fromkeys(texts)]
        )

    def _named_senses(self, words: Sequence[str]) -> tuple[Array, Array]:
        """How strongly these words have each sense, commoner ones more, and in which inflection."""
        sense_rows = self.index.sense_rows(self.index.words(keys_of(words)))
        if self.hides_offensive:
            sense_rows = sense_rows.only(~sense_rows.offensive)
        strengths = np.zeros(self.index.size, np.float32)
        np.maximum.at(strengths, sense_rows.senses, (1 + sense_rows.places) ** -0.2)
        inflections = np.zeros(self.index.size, np.uint8)
        inflections[sense_rows.senses] = sense_rows.inflections
        return strengths, inflections

    def _weighted_senses(self, words: Mapping[str, float]) -> Array:
        sense_rows = self.index.sense_rows(self.index.words(keys_of(list(words))))
        weights = np.array(list(words.values()))[sense_rows.owners] * ~sense_rows.offensive
        strengths = np.zeros(self.index.size, np.float32)
        np.maximum.at(
            strengths, sense_rows.senses, np.float32(weights * (1 + sense_rows.places) ** -0.3)
        )
        return np.asarray(np.maximum(strengths, 0.4 * self.index.spread(strengths)))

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
    """The mean of two embeddings: of the whole clue, and of its content words."""
    texts = [clue.text, " ".join(content_words(clue.text, alphabet))]
    return np.asarray(embedder.embed(texts).mean(axis=0))


def blank_fillers(
    clue: Clue,
    lengths: Collection[int],
    phrases: KnownPhrases,
    usage: EnglishUsage | None,
) -> dict[str, Mapping[str, float]]:
    """For each feature of a fill-in-the-blank clue, the words that have it and their values."""
    if not (clue.before or clue.after):
        return {}
    known: dict[str, float] = defaultdict(float)
    for word, agreeing, phrase in phrases.text.fillers(clue.before, clue.after, lengths):
        whole = agreeing == phrase.count(" ")
        known[word] = max(known[word], min(agreeing, 3) / 2 + whole / 2)
    usual: dict[str, float] = defaultdict(float)
    if usage and (found := list(usage.pair_text.fillers(clue.before, clue.after, lengths))):
        pairs = keys_of([word for *_, pair in found for word in pair.split()])
        by_chance = usage.words.get(pairs, 1).reshape(-1, 2).sum(axis=1) - 9
        surplus = usage.pairs.get(run_keys(pairs.reshape(-1, 2)), 0) - by_chance
        for (word, *_), each in zip(found, surplus.tolist(), strict=True):
            usual[word] += max(each + 0.5, 0) / 3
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
