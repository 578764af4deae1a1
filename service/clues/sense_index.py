"""A glossary's senses as arrays: what each word can mean, and what each sense's text holds."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from service.words.arrays import Array, Arrays, places_in, slices
from service.words.senses import Field
from service.words.terms import keys_of

# How much of a clue's term a sense has, by the best of the places where it has it.
_FIELD_WORTH = {
    Field.LEMMA: 1.0,
    Field.DEFINITION: 0.9,
    Field.NEIGHBOUR_LEMMA: 0.65,
    Field.EXAMPLE: 0.45,
    Field.NEIGHBOUR_DEFINITION: 0.45,
}
_WORTH = np.array(
    [max((w for f, w in _FIELD_WORTH.items() if bits & f), default=0) for bits in range(32)],
    np.float32,
)
_OWN_TEXT = int(Field.LEMMA | Field.DEFINITION | Field.EXAMPLE)
_SENSES_SEARCHED_FOR_MENTIONS = 200
_CHANCE_POSTINGS = 30  # so that one meeting with a rare term proves little


class SenseRows(NamedTuple):
    """Every sense of some words, grouped by word, the commonest first."""

    owners: Array
    senses: Array
    places: Array
    inflections: Array
    offensive: Array
    """Whether each row is offensive. A word's offensive senses come last."""

    def only(self, which: Array) -> "SenseRows":
        return SenseRows(*(column[which] for column in self))


class Overlap(NamedTuple):
    """For each sense, shares of a clue's terms, which are weighted by how rare they are."""

    anywhere: Array
    own_text: Array
    definition: Array
    """A cosine with the definition, so that a short one that says just this beats a long one."""


class SenseIndex:
    """An array `x_starts` cuts the arrays `x_*` into a slice for each word, term or sense."""

    def __init__(self, arrays: Arrays) -> None:
        self.size = len(arrays["definition_sizes"])
        self._arrays = arrays
        self.parts_of_speech = self._arrays["sense_parts"]
        innocent = self._arrays["form_senses"][~self._arrays["form_offensive"]]
        self.innocent = np.bincount(innocent, minlength=self.size) > 0
        """Whether each sense has a form that is not offensive."""
        self.terms = len(arrays["term_keys"])
        self._term_order = np.argsort(arrays["term_keys"])
        self._term_keys = arrays["term_keys"][self._term_order]

    def words(self, keys: Array) -> Array:
        """Each key's place in the vocabulary, or -1."""
        return places_in(self._arrays["word_keys"], keys)

    def sense_rows(self, words: Array) -> SenseRows:
        owners, places, slots = slices(self._arrays["form_starts"], words)
        senses, inflections = self._arrays["form_senses"], self._arrays["form_inflections"]
        offensive = self._arrays["form_offensive"].take(slots)
        return SenseRows(owners, senses.take(slots), places, inflections.take(slots), offensive)

    def overlap(self, stems: Sequence[str]) -> Overlap:
        shares = Overlap(*np.zeros((3, self.size), np.float32))
        starts, total = self._arrays["posting_starts"], 1e-9
        for place in places_in(self._term_keys, keys_of(sorted(set(stems)))).tolist():
            term = self._term_order[place] if place >= 0 else None
            postings = slice(0) if term is None else slice(starts[term], starts[term + 1])
            senses = self._arrays["posting_senses"][postings]
            fields = self._arrays["posting_fields"][postings]
            rarity = np.log(2 + self.size / (np.count_nonzero(fields & _OWN_TEXT) + 5))
            total += rarity
            shares.anywhere[senses] += rarity * _WORTH[fields]
            shares.own_text[senses] += rarity * _WORTH[fields & _OWN_TEXT]
            shares.definition[senses[fields & int(Field.DEFINITION) > 0]] += rarity
        brevity = np.sqrt(
            len(stems) / np.maximum(self._arrays["definition_sizes"], max(len(stems), 1))
        )
        return Overlap(
            shares.anywhere / total, shares.own_text / total, shares.definition * brevity / total
        )

    def neighbours(self, senses: Array) -> tuple[Array, Array]:
        """Pairs, as two arrays: an index into `senses`, and a closely related sense."""
        owners, _, slots = slices(self._arrays["neighbour_starts"], senses)
        return owners, self._arrays["neighbours"][slots]

    def spread(self, strengths: Array, relation: str = "neighbour") -> Array:
        """Each sense takes the strength of its strongest relation, less if that one has many."""
        strong = np.flatnonzero(strengths > 0)
        owners, _, slots = slices(self._arrays[f"{relation}_starts"], strong)
        crowding = np.maximum(np.bincount(owners, minlength=len(strong)), 1) ** -0.15
        spread = np.zeros(self.size, np.float32)
        np.maximum.at(
            spread, self._arrays[f"{relation}s"][slots], (strengths[strong] * crowding)[owners]
        )
        return spread

    def mentioned_terms(self, strengths: Array) -> Array:
        """For each term, the strongest of the senses whose text uses it."""
        strong = np.flatnonzero(strengths > 0)
        strong = strong[
            np.argsort(-strengths[strong], kind="stable")[:_SENSES_SEARCHED_FOR_MENTIONS]
        ]
        owners, _, slots = slices(self._arrays["text_starts"], strong)
        by_term = np.zeros(len(self._term_keys) + 1, np.float32)  # the last stands for no term
        np.maximum.at(by_term, self._arrays["text_terms"][slots], strengths[strong][owners])
        return by_term

    def companions(self, letters: str) -> tuple[Array, Array, Array]:
        """The terms of the senses that use a word: how many have each, and would by chance."""
        arrays, own = self._arrays, self.terms_of(self.words(keys_of([letters])))
        *_, slots = slices(arrays["posting_starts"], own)
        senses = arrays["posting_senses"][slots[arrays["posting_fields"][slots] & _OWN_TEXT > 0]]
        *_, slots = slices(arrays["text_starts"], senses[self.innocent[senses]])
        terms, counts = np.unique(arrays["text_terms"][slots], return_counts=True)
        terms, counts = terms[terms != own], counts[terms != own]
        sizes = arrays["posting_starts"][terms + 1] - arrays["posting_starts"][terms]
        return terms, counts, (sizes + _CHANCE_POSTINGS) * (len(senses) / self.size)

    def terms_of(self, words: Array) -> Array:
        """Each word's term, or -1."""
        return np.where(words >= 0, self._arrays["word_terms"][words], -1)
