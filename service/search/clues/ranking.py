"""Weighs a clue's evidence into a likelihood for every word that fits: a log-linear model."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from service.search.budget import Budget
from service.search.clues.blanks import PhraseText
from service.search.clues.evidence import (
    Candidates,
    IndexedSenses,
    Measures,
    SenseMatch,
    blank_fillers,
    clue_vector,
    form_measures,
    looked_up,
)
from service.search.clues.parsing import Clue
from service.search.models import Models
from service.words.letters import Alphabet
from service.words.shelves import Array, Shelf
from service.words.terms import keys_of, stemmer

# Candidates are weighed this many at a time, which bounds both memory and the overrun of a budget.
_BATCH = 10_000
# Words are embedded as they are needed, so only those that lead on all the other evidence.
_WORDS_EMBEDDED = 600
# The logit of a candidate that time left unweighed: behind all the rest, and with no confidence.
_UNWEIGHED = -100.0

Fits = Sequence[tuple[Shelf, Array]]
"""Candidates, as rows on shelves. Arrays about them run through the shelves in turn."""


class Verdict(NamedTuple):
    likelihoods: Array
    """Logarithms. Their exponentials sum to 1."""
    glossaries: Array
    places: Array
    """Each candidate's best sense: which glossary has it, or -1, and its place among the word's."""


class _Measured(NamedTuple):
    measures: Measures
    glossaries: Array
    places: Array
    slurs: Array
    """Whether a hidden sense suits the clue better than any other. A word's embedding holds all its
    senses, so that of such a word must not count."""


class Judge:
    def __init__(
        self,
        alphabet: Alphabet,
        glossaries: Sequence[IndexedSenses],
        phrases: PhraseText,
        models: Models,
    ) -> None:
        """Takes from `models` all that it will need, so that judging loads nothing."""
        self.alphabet, self.glossaries, self.phrases = alphabet, glossaries, phrases
        embeds = any(each.vectors is not None for each in glossaries)
        self.method = "embeddings" if embeds else "text"
        self._weights = models.clue_weights[self.method]
        self.embedder = models.embedder if embeds else None
        self.usage = (models.usage, models.common_pairs) if alphabet.language == "en" else None
        stemmer(alphabet.language)

    def judge(self, clue: Clue, fits: Fits, budget: Budget, reserve: float = 0.0) -> Verdict:
        """Takes at least one candidate. The commonest are weighed first, in case time runs out."""
        count = sum(len(rows) for _, rows in fits)
        logits, (defined, slurs) = np.full(count, _UNWEIGHED), np.zeros((2, count), bool)
        glossaries, places = np.full(count, -1, np.int8), np.zeros(count, np.int32)
        evidence = _Evidence(self, clue, fits)
        for number, batch in enumerate(_batches(fits)):
            if number and budget.stop_if_late(reserve):
                break
            found = evidence.measure(chosen(fits, batch))
            measures, glossaries[batch], places[batch], slurs[batch] = found
            logits[batch], defined[batch] = self.weighed(measures), measures["defined"]
        logits += self.weighed(evidence.word_cosines(fits, logits, defined, slurs))
        logits -= logits.max()
        return Verdict(logits - np.log(np.exp(logits).sum()), glossaries, places)

    def measures(self, clue: Clue, fits: Fits) -> Measures:
        """All the evidence, unweighed, for fitting the weights."""
        evidence = _Evidence(self, clue, fits)
        measures, _, _, slurs = evidence.measure(fits)
        so_far = self.weighed(measures)
        return measures | evidence.word_cosines(fits, so_far, measures["defined"], slurs)

    def weighed(self, measures: Measures) -> Array:
        terms = (np.float32(self._weights.get(name, 0)) * each for name, each in measures.items())
        return np.asarray(sum(terms), float)


class _Evidence:
    """What one clue says, worked out once for all the batches of candidates."""

    def __init__(self, judge: Judge, clue: Clue, fits: Fits) -> None:
        clue = clue.without_fodder({shelf.length for shelf, _ in fits})
        self._judge, self._clue, self.alphabet = judge, clue, judge.alphabet
        embedder = judge.embedder
        self._vector = clue_vector(clue, self.alphabet, embedder) if embedder else None
        self._matches = [
            SenseMatch(clue, self.alphabet, each, self._vector) for each in judge.glossaries
        ]
        self._fillers = blank_fillers(clue, judge.phrases, judge.usage)

    def measure(self, fits: Fits) -> _Measured:
        candidates = _candidates(self._clue, fits)
        count = len(candidates.keys)
        measures: Measures = {}
        inflections = np.zeros(count, np.uint8)
        strongest, strongest_hidden = np.full((2, count), -np.inf)
        glossaries, places = np.full(count, -1), np.zeros(count, int)

        def keep_best(name: str, values: Array) -> None:
            measures[name] = np.maximum(measures.get(name, 0), values)

        for number, match in enumerate(self._matches):
            words = match.index.words(candidates.keys)
            readings = match.index.readings(words)
            if match.hides_offensive:
                hidden = readings.only(readings.offensive)
                readings = readings.only(~readings.offensive)
                evidence = self._judge.weighed(match.measures(hidden))
                np.maximum.at(strongest_hidden, hidden.owners, evidence)
            of_senses = match.measures(readings)
            firsts = np.flatnonzero(readings.places == 0)
            defined = readings.owners[firsts]
            ones = np.ones(len(readings.owners), np.float32)
            for name, values in (of_senses | {"defined": ones}).items():
                best = np.zeros(count, np.float32)
                best[defined] = np.maximum.reduceat(values, firsts)
                keep_best(name, best)
            keep_best("mentioned by a match", match.mentions(words))
            inflections[defined] |= np.bitwise_or.reduceat(readings.inflections, firsts)

            evidence = self._judge.weighed(of_senses)
            best_readings = np.lexsort((-evidence, readings.owners))[firsts]
            better = evidence[best_readings] > strongest[defined]
            won, by = defined[better], best_readings[better]
            strongest[won], glossaries[won], places[won] = evidence[by], number, readings.places[by]

        # The last glossary is WordNet, if it is loaded, and only WordNet knows inflections.
        index = self._matches[-1].index
        measures |= form_measures(self._clue, self.alphabet, candidates, inflections, index)
        measures |= {name: looked_up(each, candidates.keys) for name, each in self._fillers.items()}
        return _Measured(measures, glossaries, places, strongest_hidden > strongest)

    def word_cosines(self, fits: Fits, so_far: Array, defined: Array, slurs: Array) -> Measures:
        if not self._judge.embedder:
            return {}
        leaders = np.sort(np.argsort(-so_far, kind="stable")[:_WORDS_EMBEDDED])
        spellings = [
            shelf.word(row) for shelf, rows in chosen(fits, leaders) for row in rows.tolist()
        ]
        cosine = np.zeros(len(so_far))
        cosine[leaders] = np.maximum(self._judge.embedder.embed(spellings) @ self._vector, 0)
        cosine[slurs] = 0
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
        if len(own):
            picked.append((shelf, rows[own - start]))
        start += len(rows)
    return picked


def _batches(fits: Fits) -> Iterator[Array]:
    rankings = np.concatenate([shelf.rankings[rows] for shelf, rows in fits])
    order = np.argsort(rankings, kind="stable")
    return (np.sort(order[start : start + _BATCH]) for start in range(0, len(order), _BATCH))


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
