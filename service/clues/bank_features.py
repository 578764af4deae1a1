"""Features from the clue bank: how like this clue each answer's past clues are.

A clue's terms are its stemmed words, its pairs of words and its whole wording. Rare terms count
for more (TF-IDF).
"""

from typing import NamedTuple

import numpy as np

from service.clues.clue import Clue
from service.clues.sense_features import Features
from service.models.embeddings import cosines, unit
from service.words import past_clues
from service.words.arrays import Array, Arrays, places_in, slices
from service.words.letters import Alphabet
from service.words.terms import keys_of, stemmer, stop_words

_MAX_WORDS = 40
_SMOOTHING = 30.0  # as if each answer had this many more clues, drawn from the whole bank
_LIKE_CLUES = 100
_LIKE_ANSWERS = 12


class BankIndex:
    """Clues are numbered answer by answer.

    `posting_terms` is sorted, and `posting_clues` has the clue that holds each. `word_starts` cuts
    `word_keys` into each clue's own words. Arrays `answer_*` and `clue_*` have an item for each.
    """

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.vectors = arrays.get("answer_vectors")
        self.size, self.clues = len(arrays["answer_keys"]), len(arrays["clue_answers"])
        self.total_uses = float(arrays["answer_uses"].sum())
        self._order = np.argsort(arrays["answer_keys"]).astype(np.int32)
        self._keys = arrays["answer_keys"][self._order]
        self._letters = arrays["answer_letters"].tobytes()
        self._ends = np.flatnonzero(arrays["answer_letters"] == ord("\n"))
        self.centre = None if self.vectors is None else unit(self.vectors.mean(0, np.float32))
        """What all clues have in common, and so says nothing of any."""

    def answers(self, keys: Array) -> Array:
        """The number of the answer that has each key, or -1."""
        places = places_in(self._keys, keys)
        return np.where(places >= 0, self._order[places], -1).astype(np.int32)

    def letters(self, answer: int) -> str:
        return self._letters[
            self._ends[answer - 1] + 1 if answer else 0 : self._ends[answer]
        ].decode()

    def holding(self, terms: Array) -> list[Array]:
        """The clues that have each term."""
        starts, ends = self._ranges(terms)
        return [
            self.arrays["posting_clues"][slice(*span)] for span in zip(starts, ends, strict=True)
        ]

    def counts(self, terms: Array) -> Array:
        known, order = self.arrays["posting_terms"], np.argsort(terms)  # sorted, they search faster
        some = order[places_in(known, terms[order]) >= 0]
        starts, ends = self._ranges(terms[some])
        counts = np.zeros(len(terms), np.float32)
        counts[some] = ends - starts
        return counts

    def _ranges(self, terms: Array) -> tuple[Array, Array]:
        known = self.arrays["posting_terms"]
        return known.searchsorted(terms), known.searchsorted(terms, "right")


class _Like(NamedTuple):
    """The past clues that share a term with this one, in order."""

    clues: Array
    cosines: Array


class BankMatch:
    """How well one clue matches every answer of the bank."""

    def __init__(self, clue: Clue, alphabet: Alphabet, index: BankIndex, hides: bool) -> None:
        self._index, self._arrays = index, index.arrays
        # A last column stands for a word that is not in the bank.
        self._of_answers = np.zeros((6, index.size + 1), np.float32)
        best, mass, coverage, wording, repeats, parts = self._of_answers
        owners, uses = self._arrays["clue_answers"], self._arrays["clue_uses"]

        words = past_clues.clue_words(clue.written, alphabet)
        wholes = [
            "".join(words),
            *("".join(past_clues.clue_words(part, alphabet)) for part in clue.parts),
        ]
        words, stops = words[:_MAX_WORDS], stop_words(alphabet) | {past_clues.BLANK}
        stems = keys_of(list(map(stemmer(alphabet.language), words)))
        singles = index.holding(
            np.unique(past_clues.short(stems[[word not in stops for word in words]]))
        )
        pairs = index.holding(np.unique(past_clues.pair_terms(stems[:-1], stems[1:])))
        like = self._like(singles, pairs)
        np.maximum.at(best, owners[like.clues], like.cosines)
        np.add.at(mass, owners[like.clues], like.cosines**4 * uses[like.clues])

        rarities = past_clues.rarity(np.array([len(clues) for clues in singles]), index.clues)
        for clues, share in zip(singles, rarities / max(rarities.sum(), 1), strict=True):
            answers, counts = _sums(owners[clues], uses[clues])
            coverage[answers] += share
            expected = _SMOOTHING * counts.sum() / index.total_uses
            wording[answers] += np.log1p(counts / max(expected, 1e-9)) / len(singles)
        repeated, *in_part = index.holding(past_clues.whole_terms(wholes))
        np.add.at(repeats, owners[repeated], uses[repeated])
        for clues in in_part:
            parts[owners[clues]] += 1 / len(in_part)

        named = index.answers(keys_of(list(dict.fromkeys(wholes))))
        self._mentions = self._words_of(like.clues, like.cosines)
        self._clue_words = self._words_for(named[named >= 0])
        self._beside = self._beside_blank(words, stems)
        self._shown = strengths = best[:-1] * ~(self._arrays["answer_offensive"] & hides)
        leaders = _highest(
            strengths + 1e-3 * np.minimum(mass[:-1], 10) * (strengths > 0), _LIKE_ANSWERS
        )
        self._leaders, self._strengths = leaders, strengths[leaders] ** 3
        self.like_answers = dict(
            zip(map(index.letters, leaders), self._strengths.tolist(), strict=True)
        )
        """The answers, of any length, whose past clues are most like this one."""

    def likest(self, most: int) -> dict[str, float]:
        """Answers of any length, each with the cosine of its clue that is most like this one."""
        return {self._index.letters(n): float(self._shown[n]) for n in _highest(self._shown, most)}

    def nearest(self, own: Array) -> Array:
        """For each of these answers, the cosine of its clue that is most like this one."""
        return np.asarray(self._of_answers[0].take(own))

    def features(self, keys: Array, own: Array, kin: Array, vector: Array | None) -> Features:
        """`own` are the candidates' answers in the bank, and `kin` those of their other forms."""
        best, mass, coverage, wording, repeats, parts = self._of_answers.take(own, axis=1)
        known = own >= 0
        uses, recent = (self._arrays[f"answer_{name}"][own] * known for name in ("uses", "recent"))
        # Counts are scaled to a bank of a million, so that the weights suit one of any size.
        scale = np.float32(1e6 / max(self._index.total_uses, 1e6))
        terms = past_clues.short(keys)
        features = {
            "in the bank": known,
            "uses": np.log1p(uses * scale) / 5,
            "recent uses": np.log1p(recent * scale) / 3,
            "past clue": best,
            "close past clue": best * best * best,
            "past clues": np.log1p(mass),
            "past coverage": coverage,
            "full past coverage": coverage * coverage * coverage,
            "past wording": wording / 5,
            "repeat": repeats > 0,
            "repeats": np.log1p(repeats),
            "part repeated": parts,
            "past clue of another form": self._of_answers[0].take(kin),
            "past coverage of another form": self._of_answers[2].take(kin),
            "in a like clue": _looked_up(*self._mentions, terms),
            "in a clue for the clue": _looked_up(*self._clue_words, terms),
            "beside the blank": np.log1p(self._pairs_beside_blank(keys)) / 2,
        }
        if vector is not None:
            features |= self._cosines(own, kin, vector)
        return features

    def _cosines(self, own: Array, kin: Array, vector: Array) -> Features:
        stored, centre = self._index.vectors, self._index.centre
        if stored is None or centre is None:
            return {}
        queries = np.array([vector, self._strengths @ stored[self._leaders].astype(np.float32)])
        queries = unit(queries - np.outer(queries @ centre, centre))
        answers = np.where(own >= 0, own, kin)
        found = np.zeros((len(answers), 2), np.float32)
        found[answers >= 0] = np.maximum(cosines(stored, answers[answers >= 0], queries.T), 0)
        sureness = self._strengths.max(initial=0) ** (1 / 3)
        return {"past cosine": found[:, 0], "cosine of like clues": found[:, 1] * sureness}

    def _like(self, singles: list[Array], pairs: list[Array]) -> _Like:
        sizes = np.array([len(clues) for clues in singles + pairs], int)
        weights = past_clues.rarity(sizes, self._index.clues) ** 2
        weights[len(singles) :] *= past_clues.PAIR_WEIGHT**2
        every = np.concatenate([np.zeros(0, np.uint32), *singles, *pairs])
        order = np.argsort(every, kind="stable")
        clues, products = _sums(every[order], np.repeat(weights, sizes)[order])
        norms = self._arrays["clue_norms"][clues] * np.float32(max(weights.sum(), 1) ** 0.5)
        return _Like(clues, np.minimum(products / norms, 1))

    def _words_of(self, clues: Array, strengths: Array) -> tuple[Array, Array]:
        """The sorted words of the strongest of these clues, each with its best strength."""
        strongest = _highest(strengths, _LIKE_CLUES)
        owners, _, slots = slices(self._arrays["word_starts"], clues[strongest].astype(int))
        keys, firsts = np.unique(self._arrays["word_keys"][slots], return_index=True)
        return keys, strengths[strongest][owners[firsts]]

    def _words_for(self, answers: Array) -> tuple[Array, Array]:
        """If the clue has itself been an answer, the words of its clues. Short clues count most."""
        owners, starts = self._arrays["clue_answers"], self._arrays["word_starts"]
        spans = (owners.searchsorted(np.array([each, each + 1], np.int32)) for each in answers)
        clues = np.concatenate([np.zeros(0, int), *(np.arange(*span) for span in spans)])
        return self._words_of(clues, 1 / np.maximum(starts[clues + 1] - starts[clues], 1))

    @staticmethod
    def _beside_blank(words: list[str], stems: Array) -> tuple[Array, Array]:
        at = words.index(past_clues.BLANK) if past_clues.BLANK in words else len(words) + 1
        return stems[at - 1 : at], stems[at + 1 : at + 2]

    def _pairs_beside_blank(self, keys: Array) -> Array:
        """How many past clues have each word next to the blank's neighbours."""
        before, after = self._beside
        terms = [past_clues.pair_terms(before, keys)] if len(before) else []
        terms += [past_clues.pair_terms(keys, after)] if len(after) else []
        return np.asarray(sum(map(self._index.counts, terms), np.zeros(len(keys), np.float32)))


def _sums(ascending: Array, values: Array) -> tuple[Array, Array]:
    """Each distinct item, and the sum of its values."""
    firsts = np.flatnonzero(np.diff(ascending, prepend=~ascending[:1]))
    return ascending[firsts], np.add.reduceat(values, firsts, dtype=np.float32)


def _highest(values: Array, most: int) -> Array:
    """The places of the highest values above zero, highest first."""
    places = np.flatnonzero(values > 0)
    if len(places) > most:
        places = places[values[places] >= np.partition(values[places], -most)[-most]]
    return places[np.argsort(-values[places], kind="stable")[:most]]


def _looked_up(ascending: Array, values: Array, keys: Array) -> Array:
    sieve, found = np.zeros(1 << 16, bool), np.zeros(len(keys), np.float32)
    sieve[ascending >> 16] = True  # most keys are absent, and this is quicker than a search
    some = np.flatnonzero(sieve.take(keys >> 16))
    found[some] = np.append(values, 0)[places_in(ascending, keys[some])]
    return found
