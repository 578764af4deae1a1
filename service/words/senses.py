"""A sense is one meaning of a word. It goes with its own spelling: who is not the WHO."""

from collections.abc import Sequence
from enum import IntFlag
from typing import NamedTuple

from typing_extensions import TypedDict

from service.words.letters import WORD_BREAKS
from service.words.tags import has_apostrophe

PARTS_OF_SPEECH = ("noun", "verb", "adjective", "adverb")
"""The clue index stores a sense's as its place here, counting from 1; any other is 0."""


class Sense(TypedDict):
    """One meaning. `lemma` is the word that it defines: goose, for geese."""

    lemma: str
    part_of_speech: str | None
    definition: str


class StoredSense(NamedTuple):
    lemmas: Sequence[str]
    """The spellings of its lemma."""
    part_of_speech: str
    definition: str
    own: bool
    """Whether it came with the dictionary, and so belongs to its entry whatever the spelling."""

    def shown(self, lemma: str) -> Sense:
        return {
            "lemma": lemma,
            "part_of_speech": self.part_of_speech or None,
            "definition": self.definition,
        }


class FormFlag(IntFlag):
    """Stored in `forms.flags`."""

    OFFENSIVE = 1
    LEADS = 2
    """It is the commonest sense for some style of spelling, so `define` may need it."""


class Style(NamedTuple):
    """All that can differ between a spelling and its lemma's, apart from accents and inflection."""

    capitals: int
    """0 for none to start with, 1 as in a name, and 2 for all."""
    apostrophe: bool
    words: int


_PLAIN = Style(0, False, 1)


def style_of(spelling: str) -> Style:
    if spelling.isalpha() and spelling.islower():
        return _PLAIN
    words = WORD_BREAKS.split(spelling)
    upper = words[0].removesuffix("s").isupper() and len(words[0].removesuffix("s")) > 1
    capitals = 2 if upper and len(words) == 1 else int(spelling[0].isupper())
    return Style(capitals, has_apostrophe(spelling), len(words))


def senses_for(spelling: str, stored: Sequence[StoredSense], cased: bool) -> list[Sense]:
    """The senses that go with a spelling. `cased` is whether its list tells names by capitals.

    If none is spelt as it is, those spelt with other word breaks will do, as light bulb does for
    lightbulb; and, in a list with no capitals, those of names.
    """
    style = style_of(spelling)
    own = [each.shown(each.lemmas[0]) for each in stored if each.own]
    spelt = [(each, lemma) for each in stored if not each.own for lemma in each.lemmas]
    fitting = [pair for pair in spelt if style_of(pair[1]) == style] or [
        pair for pair in spelt if _will_do(style_of(pair[1]), spelling, cased)
    ]
    shown: dict[str, Sense] = {}
    for each, lemma in fitting:
        shown.setdefault(each.definition, each.shown(lemma))
    return [*own, *shown.values()]


def _will_do(lemma: Style, spelling: str, cased: bool) -> bool:
    style = style_of(spelling)
    # Short words run together by chance: go on is no goon.
    by_chance = style.words > lemma.words and min(map(len, WORD_BREAKS.split(spelling))) < 3
    if by_chance or style.apostrophe > lemma.apostrophe:
        return False
    if not cased or min(style.words, lemma.words) > 1:
        return lemma.capitals < 2
    return lemma.apostrophe == style.apostrophe and lemma.capitals == style.capitals


class Inflection(IntFlag):
    """How a form differs from its lemma. Stored in the clue index."""

    NONE = 0
    PLURAL = 1
    THIRD_PERSON = 2
    PAST = 4
    PARTICIPLE = 8
    COMPARED = 16


class Field(IntFlag):
    """Where a sense has a term. Stored in the clue index."""

    LEMMA = 1
    DEFINITION = 2
    EXAMPLE = 4
    NEIGHBOUR_LEMMA = 8
    NEIGHBOUR_DEFINITION = 16
