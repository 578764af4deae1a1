"""Scores every word that fits a slot by how likely it is to answer a clue."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from service.clues.bank_features import BankMatch
from service.clues.clue import Clue
from service.clues.features import ClueData, ClueModels, FeatureExtractor, Fits
from service.clues.network import clue_weights
from service.clues.sense_features import Features
from service.models.registry import Models
from service.questions.budget import Budget
from service.questions.results import Explain
from service.words.arrays import Array
from service.words.terms import stemmer

# Candidates are weighed this many at a time, which bounds both memory and the overrun of a budget.
_BATCH = 10_000
# The logit of a candidate that time left unweighed: behind all the rest, and with no confidence.
_UNWEIGHED = -200.0


class Prediction(NamedTuple):
    likelihoods: Array
    """Each candidate's log-probability."""
    glossaries: Array
    places: Array
    """Each candidate's best sense: which glossary has it, or -1, and its place among the word's."""
    wordplay: Explain | None = None
    """Set only if the clue was read as cryptic."""


class Scorer:
    def __init__(self, data: ClueData, embeds: bool, models: Models) -> None:
        """Loads every model that it needs, so that scoring loads nothing."""
        self.data, language = data, data.alphabet.language
        self.method = ", ".join(["embeddings" if embeds else "text", *data.banks])
        self.weights = clue_weights()[self.method]
        self._models = ClueModels(self.weights, models.embedder if embeds else None)
        stemmer(language)

    def score(self, clue: Clue, fits: Fits, budget: Budget, reserve: float = 0.0) -> Prediction:
        """Needs at least one candidate. The commonest are scored first, in case time runs out."""
        count = sum(len(rows) for _, rows in fits)
        logits = np.full(count, -np.inf)
        glossaries, places = np.full(count, -1, np.int8), np.zeros(count, np.int32)
        evidence = FeatureExtractor(self.data, self._models, clue, fits)
        for number, batch in enumerate(_batches(fits)):
            if number and budget.stop_if_late(reserve):
                break
            features, glossaries[batch], places[batch] = evidence.extract(chosen(fits, batch))
            logits[batch] = self.weights.logits(features, len(batch))
        logits = np.where(logits > -np.inf, logits - logits.max(), _UNWEIGHED)
        return Prediction(logits - np.log(np.exp(logits).sum()), glossaries, places)

    def echoes(self, clue: Clue, fits: Fits) -> list[Array]:
        """How like this clue each word's own clues are. A longer answer may hold such a word."""
        data, found = self.data, [np.zeros(len(rows), np.float32) for _, rows in fits]
        for name, bank in data.banks.items():
            match = BankMatch(clue, data.alphabet, bank, data.hides_offensive)
            for best, (shelf, rows) in zip(found, fits, strict=True):
                np.maximum(best, match.nearest(data.profile(shelf)[f"{name} own"][rows]), out=best)
        return found

    def features(self, clue: Clue, fits: Fits) -> Features:
        """All the evidence, unweighed, for fitting the weights."""
        return FeatureExtractor(self.data, self._models, clue, fits).extract(fits).features


def signs_of_unknown(clue: Clue, length: int, likeliest: float) -> dict[str, float]:
    """What suggests that no list has a slot's answer. `likeliest` is a logarithm."""
    return {
        "always": 1,
        "length": np.log(min(length, 15) / 5),
        "long": length > 8,
        "doubt": min(-likeliest, 6),
        "one word": len(clue.enumeration) == 1,
        "several words": len(clue.enumeration) > 1,
        "question": clue.written.endswith("?"),
        "clue's size": np.log1p(min(len(clue.text.split()), 15)),
    }


def chosen(fits: Fits, ascending: Array) -> Fits:
    """Some of the candidates, by their places among them all."""
    picked, start = [], 0
    for shelf, rows in fits:
        own = ascending[slice(*ascending.searchsorted([start, start + len(rows)]))]
        if len(own):
            picked.append((shelf, rows[own - start]))
        start += len(rows)
    return picked


def _batches(fits: Fits) -> Iterator[Array]:
    rankings = np.concatenate([shelf.rankings[rows] for shelf, rows in fits])
    order = np.argsort(rankings, kind="stable")
    return (np.sort(order[start : start + _BATCH]) for start in range(0, len(order), _BATCH))
