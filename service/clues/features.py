"""Gathers all of one clue's features for a batch of candidates."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from service.clues.bank_features import BankIndex, BankMatch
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
from service.words.known_phrases import PhraseText
from service.words.letters import Alphabet
from service.words.merged_shelves import is_bank_only
from service.words.shelves import Shelf

Fits = Sequence[tuple[Shelf, Array]]
"""Candidates, as rows on shelves. Arrays about them run through the shelves in turn."""


class ClueData(NamedTuple):
    """What a snapshot has for scoring clues."""

    alphabet: Alphabet
    glossaries: Sequence[IndexedSenses]
    wordnet: SenseIndex | None
    phrases: PhraseText
    bank: BankIndex | None
    profile: Callable[[Shelf], Arrays]
    hides_offensive: bool


class ClueModels(NamedTuple):
    """The models that suit a snapshot."""

    weights: Weights
    embedder: Embedder | None
    usage: tuple[EnglishUsage, PhraseText] | None


class Extracted(NamedTuple):
    features: Features
    glossaries: Array
    places: Array


class FeatureExtractor:
    """Prepares one clue once, and then extracts features for each batch of candidates."""

    def __init__(self, data: ClueData, models: ClueModels, clue: Clue, fits: Fits) -> None:
        lengths = {shelf.length for shelf, _ in fits}
        clue = clue.without_fodder(lengths)
        alphabet, glossaries, wordnet, phrases, bank, self._profile, hides = data
        self._weights, self._clue, embedder = models.weights, clue, models.embedder
        self._vector = clue_vector(clue, alphabet, embedder) if embedder else None
        self._bank = BankMatch(clue, alphabet, bank, hides) if bank else None
        like = self._bank.like_answers if self._bank else {}
        self._matches = [
            SenseMatch(clue, alphabet, each, self._vector, like) for each in glossaries
        ]
        self._forms = FormMatch(clue, alphabet, wordnet)
        self._fillers = blank_fillers(clue, lengths, phrases, models.usage)
        self._products = None
        if embedder and self._vector is not None:
            queries = [self._vector]
            if like:
                strengths = np.array(list(like.values()), np.float32)
                mean = unit(strengths @ embedder.embed(list(like)))
                queries.append(mean * strengths.max() ** (1 / 3))
            tokens = [self._profile(shelf)["tokens"].take(rows, axis=1) for shelf, rows in fits]
            self._products = embedder.token_products(np.concatenate(tokens, axis=1), queries)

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
        if self._bank:
            features |= self._bank.features(
                profile["keys"], profile["own"], profile["kin"], self._vector
            )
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
        if self._products is None:
            return {}
        found = word_cosines(self._products, profile["tokens"], profile["norms"])
        cosine, *of_like_answers = np.maximum(found, 0) * innocent
        return {
            "word cosine": cosine,
            "high word cosine": np.maximum(cosine - 0.3, 0),
            "cosine of an undefined word": cosine * (1 - defined),
        } | ({"cosine of past answers": of_like_answers[0]} if of_like_answers else {})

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
            lengths = np.full(len(rows), shelf.length, np.uint8)
            bank_only = is_bank_only(shelf, rows)
            scores, tags = shelf.scores[rows], shelf.tags[rows]
            columns.append((lengths, scores, tags, bank_only, anagrams[rows], misfits[rows]))
            profiles.append(
                {n: each.take(rows, axis=-1) for n, each in self._profile(shelf).items()}
            )
        profile = {n: np.concatenate([each[n] for each in profiles], axis=-1) for n in profiles[0]}
        return Candidates(profile, *map(np.concatenate, zip(*columns, strict=True)))
