"""A sense is one meaning of a word."""

from enum import IntFlag

from typing_extensions import TypedDict


class Sense(TypedDict):
    """One meaning. `lemma` is the word that it defines: goose, for geese."""

    lemma: str
    part_of_speech: str | None
    definition: str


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
