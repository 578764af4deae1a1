"""From words to their senses, along WordNet's relations, and back to entries."""

from collections.abc import Sequence

import numpy as np

from service.clues.sense_index import SenseIndex, SenseRows
from service.words.arrays import Array, Arrays, slices, starts_of
from service.words.senses import PARTS_OF_SPEECH
from service.words.tags import ABBREVIATION, INFLECTION, NAME
from service.words.terms import keys_of
from service.words.vocabulary import MERIT_PER_POINT, Related, Vocabulary

# Of a sense's place among those of the word asked about, and among those of the word found.
_RARE_SENSE, _RARE_SENSE_FOUND = 1.8, 1.4
_SIMILAR = 1.5
_LEAST_COMPANION_SCORE = 22


def sense_arrays(vocabulary: Vocabulary, index: SenseIndex) -> Arrays:
    """The entries of each sense, and the commonest entry of each term."""
    words = index.words(vocabulary.keys())
    sense_rows = index.sense_rows(words)
    parts = np.zeros(len(words), np.uint8)
    usual = sense_rows.only(sense_rows.places == 0)
    parts[usual.owners] = index.parts_of_speech[usual.senses]
    sense_rows = sense_rows.only(np.argsort(sense_rows.senses, kind="stable"))
    terms, tags = index.terms_of(words), vocabulary.tags
    fit = np.flatnonzero((terms >= 0) & (parts > 0) & (vocabulary.scores >= _LEAST_COMPANION_SCORE))
    commonness = vocabulary.scores[fit] - 8.0 * (tags[fit] & (INFLECTION | ABBREVIATION | NAME) > 0)
    fit = fit[np.argsort(commonness, kind="stable")]
    by_term = np.full(index.terms, -1, np.int32)
    by_term[terms[fit]] = fit  # the commonest is written last
    return {
        "starts": starts_of(np.bincount(sense_rows.senses, minlength=index.size)),
        "numbers": sense_rows.owners.astype(np.int32),
        "places": np.minimum(sense_rows.places, 255).astype(np.uint8),
        "inflections": sense_rows.inflections,
        "offensive": sense_rows.offensive,
        "parts": parts,
        "by_term": by_term,
        # An entry's score says less here than which of its senses is meant.
        "discounts": (0.4 * MERIT_PER_POINT * vocabulary.scores).astype(np.float16),
    }


class Senses:
    def __init__(self, index: SenseIndex, arrays: Arrays, hides_offensive: bool) -> None:
        self.index, self._arrays, self._hides = index, arrays, hides_offensive

    def of_words(self, words: Sequence[str]) -> SenseRows:
        sense_rows = self.index.sense_rows(self.index.words(keys_of(words)))
        return sense_rows.only(~sense_rows.offensive) if self._hides else sense_rows

    def entries(self, senses: Array, merits: Array, inflections: Array | None = None) -> Related:
        """The entries that have these senses, in these inflections if any are given."""
        arrays = self._arrays
        of, _, slots = slices(arrays["starts"], senses)
        kept = ~(arrays["offensive"][slots] & self._hides)
        if inflections is not None:
            kept &= arrays["inflections"][slots] == inflections[of]
        of, slots = of[kept], slots[kept]
        numbers, rarity = arrays["numbers"][slots], np.log1p(arrays["places"][slots].astype(float))
        return Related.of(
            numbers, merits[of] - _RARE_SENSE_FOUND * rarity - arrays["discounts"][numbers]
        )

    def synonyms(self, letters: str, relations: Arrays) -> Related:
        """An adjective's include those that WordNet calls similar."""
        own = self.of_words([letters])
        same = self.entries(own.senses, -_RARE_SENSE * np.log1p(own.places), own.inflections)
        similar = self.along(letters, relations, "similar")
        return same.either(Related(similar.numbers, similar.merits - _SIMILAR))

    def along(self, letters: str, relations: Arrays, name: str) -> Related:
        """The entries that one WordNet relation leads to, in the word's own number and tense."""
        own, starts = self.of_words([letters]), relations[f"{name}_starts"]
        # The senses of function words come after WordNet's, and have no relations.
        own = own.only(own.senses < len(starts) - 1)
        of, _, slots = slices(starts, own.senses)
        merits = -_RARE_SENSE * np.log1p(own.places[of])
        return self.entries(relations[name][slots], merits, own.inflections[of])

    def mostly(self, part_of_speech: str, found: Related) -> Related:
        """Keeps the entries whose commonest sense is this part of speech."""
        part = PARTS_OF_SPEECH.index(part_of_speech) + 1
        return found.where(self._arrays["parts"][found.numbers] == part)

    def companions(self, letters: str) -> Related:
        """The words that the definitions use beside it, more than they do by chance."""
        terms, counts, chances = self.index.companions(letters)
        merits = 1.5 * np.log(counts) + 0.7 * np.log(counts / chances)
        found = Related.of(self._arrays["by_term"][terms], merits)
        return found.plus(-1.5 * self._arrays["discounts"][found.numbers])
