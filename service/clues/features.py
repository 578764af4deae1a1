"""Gathers all of one clue's features for a batch of candidates."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from service.clues.bank_features import BankIndex, BankMatch
from service.clues.book_features import BookMatch, rarest_words
from service.clues.clue import Clue
from service.clues.form_features import Candidates, FormMatch
from service.clues.network import Weights
from service.clues.sense_features import (
    Features,
    IndexedSenses,
    SenseMatch,
    blank_fillers,
    clue_vector,
    looked_up,
)
from service.clues.sense_index import SenseIndex, SenseRows
from service.models.embeddings import Embedder, unit, word_cosines
from service.models.frequencies import EnglishUsage
from service.words.arrays import Array, Arrays
from service.words.known_phrases import KnownPhrases
from service.words.letters import Alphabet
from service.words.merged_shelves import is_bank_only
from service.words.shelves import Shelf
from service.words.terms import content_words

BOOK, BANK = "book", "bank"
_USUAL_LENGTH = 7

Fits = Sequence[tuple[Shelf, Array]]
"""Candidates, as rows on shelves. Arrays about them run through the shelves in turn."""


class ClueData(NamedTuple):
    """What a snapshot has for scoring clues."""

    alphabet: Alphabet
    glossaries: Sequence[IndexedSenses]
    wordnet: SenseIndex | None
    phrases: KnownPhrases
    usage: EnglishUsage | None
    banks: Mapping[str, BankIndex]
    """The `BOOK` and the `BANK`, if they are loaded. Their features start with those names."""
    profile: Callable[[Shelf], Arrays]
    hides_offensive: bool


class ClueModels(NamedTuple):
    """The models that suit a snapshot."""

    weights: Weights
    embedder: Embedder | None


class Extracted(NamedTuple):
    features: Features
    glossaries: Array
    places: Array


class FeatureExtractor:
    """Prepares one clue once, and then extracts features for each batch of candidates."""

    def __init__(self, data: ClueData, models: ClueModels, clue: Clue, fits: Fits) -> None:
        lengths = {shelf.length for shelf, _ in fits}
        # The weights were fitted on one length at a time, so they cannot say which is likelier.
        self._length = min(lengths, key=lambda length: (abs(length - _USUAL_LENGTH), length))
        clue = clue.without_fodder(lengths)
        alphabet, glossaries, wordnet, phrases, usage, banks, self._profile, hides = data
        self._weights, self._clue, embedder = models.weights, clue, models.embedder
        self._vector = clue_vector(clue, alphabet, embedder) if embedder else None
        self._banks = {name: BankMatch(clue, alphabet, each, hides) for name, each in banks.items()}
        like = {name: match.like_answers for name, match in self._banks.items()}
        self._matches = [
            SenseMatch(clue, alphabet, each, self._vector, like) for each in glossaries
        ]
        self._forms = FormMatch(clue, alphabet, wordnet)
        self._fillers = blank_fillers(clue, lengths, phrases, usage)
        self._products: dict[str, Array] = {}
        """For each feature that is a word's cosine with something, every token's product."""
        self._book: BookMatch | None = None
        if embedder and self._vector is not None:
            queries = {"word cosine": self._vector} | {
                f"{name}: cosine of past answers": _mean_vector(answers, embedder)
                for name, answers in like.items()
                if answers
            }
            if (book := banks.get(BOOK)) and book.vectors is not None:
                words = rarest_words(content_words(clue.text, alphabet), book)
                products = embedder.token_products([*queries.values(), *embedder.embed([*words])])
                self._book = BookMatch(book, lengths, words, products[0], products[len(queries) :])
            else:
                tokens = [self._profile(shelf)["tokens"].take(rows, axis=1) for shelf, rows in fits]
                products = embedder.token_products([*queries.values()], np.hstack(tokens))
            self._products = dict(zip(queries, products, strict=False))

    def extract(self, fits: Fits) -> Extracted:
        candidates = self._candidates(fits)
        profile, count = candidates.profile, len(candidates.tags)
        features: Features = {"defined": np.zeros(count, np.float32)}
        inflections = np.zeros(count, np.uint8)
        strongest, strongest_hidden = np.full((2, count), -np.inf, np.float32)
        glossaries, places = np.full(count, -1), np.zeros(count, int)

        for number, (match, words) in enumerate(zip(self._matches, profile["words"], strict=True)):
            sense_rows = match.index.sense_rows(words)
            if match.hides_offensive and sense_rows.offensive.any():
                hidden = sense_rows.only(sense_rows.offensive)
                sense_rows = sense_rows.only(~sense_rows.offensive)
                np.maximum.at(
                    strongest_hidden, hidden.owners, self._senses(match, hidden, {}, count)
                )
            evidence = self._senses(match, sense_rows, features, count)
            firsts = np.flatnonzero(sense_rows.places == 0)
            defined = sense_rows.owners[firsts]
            features["defined"][defined] = 1
            mentions = match.mentions(words)
            features["mentioned by a match"] = np.maximum(
                features.get("mentioned by a match", 0), mentions
            )
            inflections[defined] |= np.bitwise_or.reduceat(sense_rows.inflections, firsts)

            before = strongest.copy()
            np.maximum.at(strongest, sense_rows.owners, evidence)
            wins = (evidence == strongest[sense_rows.owners]) & (
                evidence > before[sense_rows.owners]
            )
            by = np.flatnonzero(wins)[::-1]  # of equals, the commonest is written last
            glossaries[sense_rows.owners[by]] = number
            places[sense_rows.owners[by]] = sense_rows.places[by]

        features |= self._forms.features(candidates, inflections)
        features |= {name: looked_up(each, profile["keys"]) for name, each in self._fillers.items()}
        # A word's embedding holds all its senses, so it must not count if a hidden one suits best.
        innocent = strongest_hidden <= strongest
        features |= self._word_cosines(profile, features["defined"], innocent)
        for name, bank in self._banks.items():
            own, kin = profile[f"{name} own"], profile[f"{name} kin"]
            found = bank.features(profile["keys"], own, kin, self._vector)
            if name == BOOK and self._book:
                found |= self._book.features(own, kin)
            features |= {f"{name}: {feature}": values for feature, values in found.items()}
        return Extracted(features, glossaries, places)

    def _senses(
        self, match: SenseMatch, sense_rows: SenseRows, best: Features, count: int
    ) -> Array:
        """How well each row suits the clue. `best` is raised to each word's best features."""
        of_all, touched, of_touched = match.features(sense_rows)
        for owners, some in ((sense_rows.owners, of_all), (sense_rows.owners[touched], of_touched)):
            for name, values in some.items():
                np.maximum.at(best.setdefault(name, np.zeros(count, np.float32)), owners, values)
        evidence = self._weights.roughly(of_all)
        evidence[touched] += self._weights.roughly(of_touched)
        return evidence

    def _word_cosines(self, profile: Arrays, defined: Array, innocent: Array) -> Features:
        if not self._products:
            return {}
        found = word_cosines(self._products.values(), profile["tokens"], profile["norms"])
        cosines = dict(zip(self._products, np.maximum(found, 0) * innocent, strict=True))
        cosine = cosines["word cosine"]
        return cosines | {
            "high word cosine": np.maximum(cosine - 0.3, 0),
            "cosine of an undefined word": cosine * (1 - defined),
        }

    def _candidates(self, fits: Fits) -> Candidates:
        clue, profiles, columns = self._clue, [], []
        for shelf, rows in fits:
            anagrams, misfits = np.zeros((2, shelf.size), bool)
            for letters in {letters for letters in clue.fodder if len(letters) == shelf.length}:
                found = shelf.made_of(letters)
                anagrams[found[shelf.strings(found) != letters]] = True
            if sum(clue.enumeration) == shelf.length:
                misfits[rows] = True
                misfits[shelf.split_as(clue.enumeration, rows)] = False
            lengths = np.full(len(rows), self._length, np.uint8)
            bank_only = is_bank_only(shelf, rows)
            stored = shelf.scores[rows], shelf.tags[rows], shelf.knowledge[rows]
            columns.append((lengths, *stored, bank_only, anagrams[rows], misfits[rows]))
            profiles.append(
                {n: each.take(rows, axis=-1) for n, each in self._profile(shelf).items()}
            )
        profile = {n: np.concatenate([each[n] for each in profiles], axis=-1) for n in profiles[0]}
        return Candidates(profile, *map(np.concatenate, zip(*columns, strict=True)))


def _mean_vector(answers: Mapping[str, float], embedder: Embedder) -> Array:
    """Of these words, by their strengths. It is shorter if even the strongest is weak."""
    strengths = np.array(list(answers.values()), np.float32)
    return np.asarray(unit(strengths @ embedder.embed(list(answers))) * strengths.max() ** (1 / 3))
