"""Weighs a clue's evidence into a likelihood for every word that fits."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from service.search.clues.blanks import PhraseText
from service.search.clues.evidence import (
    Candidates,
    Measures,
    Source,
    blank_measures,
    clue_vector,
    form_measures,
    sense_measures,
)
from service.search.clues.parsing import Clue
from service.words.letters import Alphabet
from service.words.shelves import Array, Shelf
from service.words.terms import keys_of
from service.words.vectors import embedder

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
"""A weight for each measure, for each method. benchmarks/fit_clue_weights.py writes it."""

# Words are embedded as they are needed, so only those that lead on all the other evidence.
_WORDS_EMBEDDED = 600

Fits = Sequence[tuple[Shelf, Array]]
"""Candidates, as rows on shelves. Arrays about them run through the shelves in turn."""


class Verdict(NamedTuple):
    measures: Measures
    likelihoods: Array
    """Logarithms. Their exponentials sum to 1."""
    sources: Array
    places: Array
    """Each candidate's best sense: which source has it, or -1, and its place among the word's."""


@dataclass(frozen=True)
class Judge:
    alphabet: Alphabet
    sources: Sequence[Source]
    phrases: PhraseText

    @property
    def method(self) -> str:
        return "embeddings" if any(each.vectors is not None for each in self.sources) else "text"

    def judge(self, clue: Clue, fits: Fits) -> Verdict:
        """Takes at least one candidate."""
        weights = _weights()[self.method]
        candidates = _candidates(clue, fits)
        count = len(candidates.keys)
        measures: Measures = {}
        inflections = np.zeros(count, np.uint8)
        strongest = np.full(count, -np.inf)
        sources, places = np.full(count, -1), np.zeros(count, int)

        def keep_best(name: str, values: Array) -> None:
            measures[name] = np.maximum(measures.get(name, 0), values)

        for number, source in enumerate(self.sources):
            words = source.index.words(candidates.keys)
            readings = source.index.readings(words)
            of_senses, described = sense_measures(clue, self.alphabet, source, readings)
            firsts = np.flatnonzero(readings.places == 0)
            defined = readings.owners[firsts]
            of_senses["defined"] = np.ones(len(readings.owners), np.float32)
            for name, values in of_senses.items():
                best = np.zeros(count, np.float32)
                best[defined] = np.maximum.reduceat(values, firsts)
                keep_best(name, best)
            keep_best("mentioned by a match", source.index.mentions(described**2, words))
            inflections[defined] |= np.bitwise_or.reduceat(readings.inflections, firsts)

            del of_senses["defined"]
            evidence = _weighed(of_senses, weights)
            best_readings = np.lexsort((-evidence, readings.owners))[firsts]
            better = evidence[best_readings] > strongest[defined]
            won, by = defined[better], best_readings[better]
            strongest[won], sources[won], places[won] = evidence[by], number, readings.places[by]

        # The last source is WordNet, if it is loaded, and only WordNet knows inflections.
        measures |= form_measures(
            clue, self.alphabet, candidates, inflections, self.sources[-1].index
        )
        measures |= blank_measures(clue, self.alphabet, candidates.keys, self.phrases)
        if self.method == "embeddings":
            measures |= self._word_cosines(
                clue, fits, _weighed(measures, weights), measures["defined"]
            )
        logits = _weighed(measures, weights)
        logits -= logits.max()
        return Verdict(measures, logits - np.log(np.exp(logits).sum()), sources, places)

    def _word_cosines(self, clue: Clue, fits: Fits, so_far: Array, defined: Array) -> Measures:
        leaders = np.sort(np.argsort(-so_far, kind="stable")[:_WORDS_EMBEDDED])
        spellings = [
            shelf.word(row) for shelf, rows in chosen(fits, leaders) for row in rows.tolist()
        ]
        cosine = np.zeros(len(so_far))
        cosine[leaders] = embedder().embed(spellings) @ clue_vector(clue, self.alphabet)
        cosine = np.maximum(cosine, 0)
        return {
            "word cosine": cosine,
            "high word cosine": np.maximum(cosine - 0.3, 0),
            "cosine of an undefined word": cosine * (1 - defined),
        }


def chosen(fits: Fits, ascending: Array) -> Fits:
    """Some of the candidates, by their places among them all."""
    picked, start = [], 0
    for shelf, rows in fits:
        own = ascending[slice(*ascending.searchsorted([start, start + len(rows)]))]
        picked.append((shelf, rows[own - start]))
        start += len(rows)
    return picked


def _candidates(clue: Clue, fits: Fits) -> Candidates:
    columns = []
    for shelf, rows in fits:
        anagrams = np.zeros(shelf.size, bool)
        for letters in {letters for letters in clue.fodder if len(letters) == shelf.length}:
            found = shelf.made_of(letters)
            anagrams[found[shelf.strings(found) != letters]] = True
        columns.append(
            (keys_of(shelf.strings(rows)), shelf.scores[rows], shelf.tags[rows], anagrams[rows])
        )
    return Candidates(*map(np.concatenate, zip(*columns, strict=True)))


def _weighed(measures: Measures, weights: dict[str, float]) -> Array:
    terms = (np.float32(weights.get(name, 0)) * values for name, values in measures.items())
    return np.asarray(sum(terms), float)


@cache
def _weights() -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return weights
