"""Ranks the words that fit by a cryptic clue, in three ever narrower passes.

Every candidate is checked for signs of wordplay. The best few thousand are weighed against each
possible definition, and the best few hundred of those are parsed. benchmarks/fit_cryptic_weights.py
fits the weights that sum it all up.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from service.clues.clue import Clue
from service.clues.cryptic.definitions import Definitions, definition_features, weigh_definitions
from service.clues.cryptic.explainer import Explainer, Parse
from service.clues.cryptic.parser import Parser
from service.clues.cryptic.pieces import Pieces
from service.clues.cryptic.prefilter import SIGNS, Prefilter
from service.clues.cryptic.substitutes import Substitutes
from service.clues.cryptic.tokens import ClueTokens
from service.clues.features import Fits
from service.clues.network import Weights
from service.clues.scorer import Prediction, Scorer, chosen
from service.clues.sense_features import Features
from service.models.registry import Models
from service.questions.budget import Budget
from service.questions.results import Wordplay
from service.words import tags as marks
from service.words.arrays import Array

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

_DEFINED = 8_000
_PARSED = 300
_SECONDS_TO_SCORE = 0.15  # once the clue's words have their meanings
_PARSED_KINDS = ("anagram", "hidden", "charade", "container", "deletion", "homophone")
FEATURES = (
    *SIGNS, "score", "definition", "first words", "last words", "one word", "two words",
    "whole clue", "both definitions", "name", "abbreviation", "inflection", "standard",
    "in the clue", "has a clue's word", "length", "clue's size", "parsed", "surprise", "cost",
    "pieces", "idle words", "no idle word", "one idle word", "parse's definition", *_PARSED_KINDS,
    "other kind",
)  # fmt: skip
_WORDPLAY_WEIGHT = 0.7  # beside the definition, when choosing what to parse
_WORTH_PER_POINT = 0.15  # of a word's score, in the prefilter
# A candidate that the prefilter drops is this much less likely than a middling one that is not.
_FILTERED_OUT = 2.0


class Examined(NamedTuple):
    """The candidates that passed the prefilter."""

    places: Array
    """Their indexes among all the candidates."""
    words: Array
    features: Features
    definitions: Definitions
    explainer: Explainer


class CrypticScorer:
    """A `Scorer` for cryptic clues."""

    def __init__(self, plain: Scorer, substitutes: Substitutes, models: Models) -> None:
        self._plain, self._substitutes, self._pronouncer = plain, substitutes, models.pronouncer
        self.weights = _weights()

    def score(self, clue: Clue, fits: Fits, budget: Budget, reserve: float = 0.0) -> Prediction:
        if not (examined := self.examine(clue, fits, budget, reserve)):
            return self._plain.score(clue, fits, budget, reserve)._replace(wordplay=lambda _: None)
        places, words, features, definitions, explainer = examined
        own = self.weights.logits(features, len(places))
        scores = np.concatenate([shelf.scores[rows] for shelf, rows in fits])
        logits = np.median(own) - _FILTERED_OUT + 0.02 * (scores - 50.0)
        logits[places] = own
        logits -= logits.max()
        best = definitions.evidence.argmax(axis=0), np.arange(len(places))
        glossaries, senses = np.full(len(logits), -1, np.int8), np.zeros(len(logits), np.int32)
        glossaries[places], senses[places] = definitions.glossaries[best], definitions.places[best]

        def wordplay(answer: str) -> Wordplay | None:
            found = definitions.evidence[:, words == answer]
            return explainer.wordplay(answer, found[:, 0]) if found.size else None

        return Prediction(logits - np.log(np.exp(logits).sum()), glossaries, senses, wordplay)

    def examine(self, clue: Clue, fits: Fits, budget: Budget, reserve: float) -> Examined | None:
        """Extracts the features of the best candidates. Returns None if the clue has no words."""
        tokens = ClueTokens(clue.written, self._substitutes.tables)
        if not tokens.size:
            return None
        substitutes = self._substitutes.of(
            tokens, lambda: budget.stop_if_late(reserve + _SECONDS_TO_SCORE)
        )
        pieces = Pieces(tokens, substitutes, {shelf.length for shelf, _ in fits})
        signs = _prefiltered(Prefilter(pieces), fits, budget, reserve)
        wordplay = np.max([signs[name] for name in SIGNS], axis=0)
        promise = wordplay + _WORTH_PER_POINT * signs["score"]
        places = np.sort(np.argsort(-promise, kind="stable")[:_DEFINED])
        fits = chosen(fits, places)
        definitions = weigh_definitions(self._plain, tokens, fits, budget, reserve)
        explainer = Explainer(tokens, Parser(pieces, self._pronouncer), definitions.runs)
        words = np.concatenate([shelf.strings(rows) for shelf, rows in fits])
        features = {name: each[places] for name, each in signs.items()}
        features |= definition_features(tokens, definitions) | _form_features(tokens, fits, words)
        promise = features["definition"] + _WORDPLAY_WEIGHT * wordplay[places]
        for place in np.argsort(-promise, kind="stable")[:_PARSED].tolist():
            if budget.stop_if_late(reserve):
                break
            answer = str(words[place])
            if parse := explainer.parse(answer, definitions.evidence[:, place]):
                for name, value in parse_features(parse, len(answer)).items():
                    features.setdefault(name, np.zeros(len(words)))[place] = value
        return Examined(places, words, features, definitions, explainer)


def parse_features(parse: Parse, length: int) -> dict[str, float]:
    derivation = parse.derivation
    return {
        "parsed": 1,
        "surprise": max(parse.surprise(length), 0),
        "cost": derivation.cost,
        "pieces": derivation.pieces,
        "idle words": min(parse.idle, 5),
        "no idle word": not parse.idle,
        "one idle word": parse.idle == 1,
        "parse's definition": parse.evidence,
        derivation.kind if derivation.kind in _PARSED_KINDS else "other kind": 1,
    }


def _prefiltered(prefilter: Prefilter, fits: Fits, budget: Budget, reserve: float) -> Features:
    columns: list[Array] = []
    for shelf, rows in fits:
        late = columns and budget.stop_if_late(reserve + budget.seconds / 2)
        signs = np.zeros((len(SIGNS), len(rows))) if late else prefilter.signs(shelf, rows)
        columns.append(np.vstack((signs, shelf.scores[rows])))
    return dict(zip((*SIGNS, "score"), np.hstack(columns), strict=True))


def _form_features(clue: ClueTokens, fits: Fits, words: Array) -> Features:
    tags = np.concatenate([shelf.tags[rows] for shelf, rows in fits])
    own = [word for word in clue.bare if len(word) > 3]
    echoes = [np.zeros(len(words), bool), *(np.strings.find(words, word[:6]) >= 0 for word in own)]
    return {
        "name": tags & marks.NAME > 0,
        "abbreviation": tags & marks.ABBREVIATION > 0,
        "inflection": tags & marks.INFLECTION > 0,
        "standard": tags & marks.STANDARD > 0,
        "in the clue": np.isin(words, clue.letters + clue.bare),
        "has a clue's word": np.any(echoes, axis=0),
        "length": np.minimum(np.strings.str_len(words), 15),
        "clue's size": np.full(len(words), min(clue.size, 12)),
    }


@cache
def _weights() -> Weights:
    return Weights(json.loads(WEIGHTS_FILE.read_bytes()))
