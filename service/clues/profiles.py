"""A shelf's profile: what scoring needs to know of its words, whatever the clue."""

from collections.abc import Mapping, Sequence

import numpy as np

from service.clues.bank_features import BankIndex
from service.clues.sense_index import SenseIndex
from service.words.arrays import Array, Arrays
from service.words.shelves import ALL_ROWS, Shelf
from service.words.terms import keys_of

ENDINGS = ("s", "ed", "ing", "er", "est", "ly")
# An ending, and what stands in its place in another form of the word. Earlier ones are preferred.
_OTHER_FORMS = (
    ("ies", "y"), ("ied", "y"), ("s", ""), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"),
    ("ing", ""), ("ier", "y"), ("iest", "y"), ("est", ""), ("", "s"),
)  # fmt: skip


def profile_of(
    shelf: Shelf, glossaries: Sequence[SenseIndex], banks: Mapping[str, BankIndex]
) -> Arrays:
    """The last axis of each array is the shelf's rows."""
    keys, english = keys_of(shelf.strings(ALL_ROWS)), shelf.alphabet.language == "en"
    order = np.argsort(keys)  # sorted, they search faster
    words = np.zeros((len(glossaries), shelf.size), np.int32)
    for own, index in zip(words, glossaries, strict=True):
        own[order] = index.words(keys[order])
    vowels = np.isin(np.arange(len(shelf.inventory)), list(shelf.coded(shelf.alphabet.vowels)))
    counts = np.bincount(shelf.codes.ravel()) + 1
    commonness = np.log(counts / counts.max(), dtype=np.float32)
    profile = {
        "commonness": commonness.take(shelf.codes).mean(axis=0),
        "keys": keys,
        "words": words,
        "endings": np.array([_ends_with(shelf, each) & english for each in ENDINGS]),
        "vowels": vowels.take(shelf.codes).mean(axis=0, dtype=np.float32),
    }
    for name, bank in banks.items():
        profile[f"{name} own"] = bank.answers(keys)
        profile[f"{name} kin"] = (
            _other_forms(shelf, keys, bank) if english else np.full(len(keys), -1)
        )
    return profile


def _ends_with(shelf: Shelf, ending: str) -> Array:
    ends = np.full(shelf.size, len(ending) <= shelf.length)
    for column, letter in zip(shelf.codes[::-1], ending[::-1], strict=False):
        ends &= column == shelf.inventory.find(letter)
    return ends


def _other_forms(shelf: Shelf, keys: Array, bank: BankIndex) -> Array:
    """For each word, its base form or its plural among the bank's answers, or -1."""
    kin = np.full(shelf.size, -1, np.int32)
    for ending, other in _OTHER_FORMS:
        if (stem := shelf.length - len(ending)) >= 3:
            rows = np.flatnonzero((kin < 0) & _ends_with(shelf, ending))
            # A key is a sum over the letters, so one ending can be swapped for another.
            swap = np.diff(keys_of(["a" * stem + ending, "a" * stem + other]))
            kin[rows] = bank.answers(keys[rows] + swap)
    return kin
