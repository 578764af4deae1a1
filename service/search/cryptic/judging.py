"""Ranks the words that fit by a cryptic clue, in three ever narrower passes.

Every candidate is sifted for signs of wordplay. The best few thousand are weighed against each
possible definition, and the best few hundred of those are parsed. benchmarks/fit_cryptic_weights.py
fits the weights that sum it all up.
"""

from typing import NamedTuple

import numpy as np

from service.search.budget import Budget
from service.search.clues.evidence import Measures
from service.search.clues.measuring import Fits
from service.search.clues.parsing import Clue
from service.search.clues.ranking import Judge, Verdict, chosen
from service.search.cryptic.definitions import Definitions, definition_measures, weigh_definitions
from service.search.cryptic.explaining import Explainer, Parse
from service.search.cryptic.meanings import Meanings
from service.search.cryptic.parsing import Parser
from service.search.cryptic.pieces import Pieces
from service.search.cryptic.sifting import SIGNS, Sifter
from service.search.cryptic.wording import Wording
from service.search.models import Models
from service.words import tags as marks
from service.words.arrays import Array
from service.words.wordplay import Wordplay

_DEFINED = 8_000
_PARSED = 300
_SECONDS_TO_JUDGE = 0.15  # once the clue's words have their meanings
_PARSED_KINDS = ("anagram", "hidden", "charade", "container", "deletion", "homophone")
_OF_DEFINITIONS = (
    "definition",
    "first words",
    "last words",
    "one word",
    "two words",
    "whole clue",
    "both definitions",
)
_OF_FORM = (
    "name",
    "abbreviation",
    "inflection",
    "standard",
    "in the clue",
    "has a clue's word",
    "length",
    "clue's size",
)
_OF_PARSE = (
    "parsed",
    "surprise",
    "cost",
    "pieces",
    "idle words",
    "no idle word",
    "one idle word",
    "parse's definition",
    *_PARSED_KINDS,
    "other kind",
)
MEASURES = (*SIGNS, "score", *_OF_DEFINITIONS, *_OF_FORM, *_OF_PARSE)
_WORDPLAY_WEIGHT = 0.7  # beside the definition, when choosing what to parse
_WORTH_A_POINT = 0.15  # of a word's score, when sifting
# A candidate that is sifted out is this much less likely than a middling one that is not.
_SIFTED_OUT = 2.0


class Examined(NamedTuple):
    """The candidates that passed the sifting."""

    places: Array
    """Among all the candidates."""
    words: Array
    measures: Measures
    definitions: Definitions
    explainer: Explainer


class CrypticJudge:
    """It can stand in for a `Judge`."""

    def __init__(self, plain: Judge, meanings: Meanings, models: Models) -> None:
        self._plain, self._meanings, self._pronouncer = plain, meanings, models.pronouncer
        self.weights = models.cryptic_weights

    def judge(self, clue: Clue, fits: Fits, budget: Budget, reserve: float = 0.0) -> Verdict:
        if not (examined := self.examine(clue, fits, budget, reserve)):
            return self._plain.judge(clue, fits, budget, reserve)._replace(wordplay=lambda _: None)
        places, words, measures, definitions, explainer = examined
        own = self.weights.logits(measures, len(places))
        scores = np.concatenate([shelf.scores[rows] for shelf, rows in fits])
        logits = np.median(own) - _SIFTED_OUT + 0.02 * (scores - 50.0)
        logits[places] = own
        logits -= logits.max()
        best = definitions.evidence.argmax(axis=0), np.arange(len(places))
        glossaries, senses = np.full(len(logits), -1, np.int8), np.zeros(len(logits), np.int32)
        glossaries[places], senses[places] = definitions.glossaries[best], definitions.places[best]

        def wordplay(answer: str) -> Wordplay | None:
            found = definitions.evidence[:, words == answer]
            return explainer.wordplay(answer, found[:, 0]) if found.size else None

        return Verdict(logits - np.log(np.exp(logits).sum()), glossaries, senses, wordplay)

    def examine(self, clue: Clue, fits: Fits, budget: Budget, reserve: float) -> Examined | None:
        """None if the clue has no words."""
        wording = Wording(clue.written, self._meanings.tables)
        if not wording.size:
            return None
        meanings = self._meanings.of(
            wording, lambda: budget.stop_if_late(reserve + _SECONDS_TO_JUDGE)
        )
        pieces = Pieces(wording, meanings, {shelf.length for shelf, _ in fits})
        signs = _sifted(Sifter(pieces), fits, budget, reserve)
        wordplay = np.max([signs[name] for name in SIGNS], axis=0)
        promise = wordplay + _WORTH_A_POINT * signs["score"]
        places = np.sort(np.argsort(-promise, kind="stable")[:_DEFINED])
        fits = chosen(fits, places)
        definitions = weigh_definitions(self._plain, wording, fits, budget, reserve)
        explainer = Explainer(wording, Parser(pieces, self._pronouncer), definitions.runs)
        words = np.concatenate([shelf.strings(rows) for shelf, rows in fits])
        measures = {name: each[places] for name, each in signs.items()}
        measures |= definition_measures(wording, definitions) | _form_measures(wording, fits, words)
        promise = measures["definition"] + _WORDPLAY_WEIGHT * wordplay[places]
        for place in np.argsort(-promise, kind="stable")[:_PARSED].tolist():
            if budget.stop_if_late(reserve):
                break
            answer = str(words[place])
            if parse := explainer.parse(answer, definitions.evidence[:, place]):
                for name, value in parse_measures(parse, len(answer)).items():
                    measures.setdefault(name, np.zeros(len(words)))[place] = value
        return Examined(places, words, measures, definitions, explainer)


def parse_measures(parse: Parse, length: int) -> dict[str, float]:
    way = parse.way
    return {
        "parsed": 1,
        "surprise": max(parse.surprise(length), 0),
        "cost": way.cost,
        "pieces": way.pieces,
        "idle words": min(parse.idle, 5),
        "no idle word": not parse.idle,
        "one idle word": parse.idle == 1,
        "parse's definition": parse.evidence,
        way.kind if way.kind in _PARSED_KINDS else "other kind": 1,
    }


def _sifted(sifter: Sifter, fits: Fits, budget: Budget, reserve: float) -> Measures:
    columns: list[Array] = []
    for shelf, rows in fits:
        late = columns and budget.stop_if_late(reserve + budget.seconds / 2)
        signs = np.zeros((len(SIGNS), len(rows))) if late else sifter.signs(shelf, rows)
        columns.append(np.vstack((signs, shelf.scores[rows])))
    return dict(zip((*SIGNS, "score"), np.hstack(columns), strict=True))


def _form_measures(clue: Wording, fits: Fits, words: Array) -> Measures:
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
