"""Features that need no meaning: commonness, tags, and agreement in number and tense."""

import re
from typing import NamedTuple

import numpy as np

from service.clues.clue import Clue
from service.clues.profiles import ENDINGS
from service.clues.sense_index import SenseIndex
from service.words import tags as marks
from service.words.arrays import Array, Arrays
from service.words.letters import Alphabet
from service.words.senses import Inflection
from service.words.terms import keys_of, tokens

_ENDS_IN_S = int(Inflection.PLURAL | Inflection.THIRD_PERSON)


class Candidates(NamedTuple):
    profile: Arrays
    lengths: Array
    scores: Array
    tags: Array
    knowledge: Array
    bank_only: Array
    """Whether each is known only to the clue bank."""
    anagrams: Array
    """Whether each is an anagram of part of the clue."""
    misfits: Array
    """Whether each has no spelling that the clue's enumeration allows."""


class FormMatch:
    def __init__(self, clue: Clue, alphabet: Alphabet, index: SenseIndex | None) -> None:
        """`index` is WordNet's, which knows inflections."""
        self._clue, self._words = clue, tokens(clue.text, alphabet)
        self._lead = lead = tokens((clue.opposed or clue.parts)[0], alphabet) if clue.parts else []
        self._kinds = np.zeros(len(lead) + 1, np.uint8)
        if index:
            sense_rows = index.sense_rows(index.words(keys_of(lead)))
            np.bitwise_or.at(self._kinds, sense_rows.owners, sense_rows.inflections)
        self._stems = keys_of([f for w in self._words for f in (w, w + "s", w.removesuffix("s"))])

    def features(self, candidates: Candidates, inflections: Array) -> dict[str, Array]:
        clue, tags, scores = self._clue, candidates.tags, candidates.scores / np.float32(100)
        abbreviation, name = tags & marks.ABBREVIATION > 0, tags & marks.NAME > 0
        return {
            "score": scores,
            "high score": np.maximum(scores - 0.45, 0),
            "length": np.minimum(candidates.lengths, 15) / np.float32(10),
            "vowels": candidates.profile["vowels"],
            "common letters": candidates.profile["commonness"],
            "untried": candidates.knowledge & marks.UNTRIED >> 8 > 0,
            "lively": candidates.knowledge & marks.LIVELY >> 8 > 0,
            "no entry": candidates.bank_only,
            "in the clue": np.isin(candidates.profile["keys"], self._stems),
            # With nothing else to go on, the commonest anagram leads.
            "anagram": candidates.anagrams * (1 + scores / (10 if self._words else 1)),
            "other enumeration": candidates.misfits & ~candidates.bank_only,
            "standard": (tags & marks.STANDARD > 0),
            "phrase": tags & marks.PHRASE > 0,
            "name": name,
            "name asked": name & clue.names_something,
            "abbreviation": abbreviation,
            "abbreviation asked": abbreviation & clue.shortened,
            "abbreviation hinted": abbreviation & clue.hints_at_shortening,
            **self._agreement(candidates, inflections),
            **{
                name: np.full(len(tags), value, np.float32) for name, value in self._style().items()
            },
        }

    def _agreement(self, candidates: Candidates, inflections: Array) -> dict[str, Array]:
        first, last = int(self._kinds[0]), int(self._kinds[len(self._lead) - 1])
        any_word = int(np.bitwise_or.reduce(self._kinds))
        several = bool(any_word & _ENDS_IN_S or {"and", "they"} & set(self._words))
        plural, past = inflections & _ENDS_IN_S > 0, inflections & int(Inflection.PAST) > 0
        participle = inflections & int(Inflection.PARTICIPLE) > 0
        endings = dict(zip(ENDINGS, candidates.profile["endings"], strict=True))
        lead = self._lead[:2] + self._lead[-1:]
        compared = {"er": "more", "est": "most"}
        return {
            "plural": plural,
            "plural first word": plural & bool(first & _ENDS_IN_S),
            "plural last word": plural & bool(last & _ENDS_IN_S),
            "plural any word": plural & several,
            "past": past,
            "past first word": past & bool(first & Inflection.PAST),
            "participle": participle,
            "participle first word": participle & bool(first & Inflection.PARTICIPLE),
            "ends in s": endings["s"],
            "ends in s, as asked": endings["s"] & several,
            "ends otherwise": np.any([endings[each] for each in ENDINGS[1:]], axis=0),
            "ends as the clue does": np.any(
                [
                    found & any(w.endswith(ending) or w == compared.get(ending) for w in lead)
                    for ending, found in endings.items()
                ],
                axis=0,
            ),
        }

    def _style(self) -> dict[str, float]:
        """Features of the clue alone, which tell the hidden layer what kind of clue it is."""
        clue = self._clue
        return {
            "clue's size": float(np.log1p(min(len(self._words), 15))) / 2,
            "clue has a blank": bool(clue.before or clue.after),
            "clue has an enumeration": bool(clue.enumeration),
            "clue has parts": len(clue.parts) > 1,
            "clue has a name": clue.names_something,
            "clue is a question": clue.written.endswith("?"),
            "clue is speech": bool(re.fullmatch(r'["\u201c][^"\u201c]*["\u201d]', clue.written)),
        }
