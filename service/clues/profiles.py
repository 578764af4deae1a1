"""A shelf's profile: what scoring needs to know of its words, whatever the clue."""

from collections.abc import Sequence

import numpy as np

from service.clues.bank_features import BankIndex
from service.clues.sense_index import SenseIndex
from service.models.embeddings import Embedder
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
    shelf: Shelf,
    glossaries: Sequence[SenseIndex],
    bank: BankIndex | None,
    embedder: Embedder | None,
) -> Arrays:
    """The last axis of each array is the shelf's rows."""
    strings, english = shelf.strings(ALL_ROWS), shelf.alphabet.language == "en"
    keys = keys_of(strings)
    vowels = np.isin(shelf.codes, list(shelf.coded(shelf.alphabet.vowels)))
    profile = {
        "keys": keys,
        "words": np.array([index.words(keys) for index in glossaries], np.int32).reshape(
            -1, len(keys)
        ),
        "endings": np.array([np.strings.endswith(strings, each) & english for each in ENDINGS]),
        "vowels": vowels.mean(axis=0, dtype=np.float32),
    }
    if bank:
        profile["own"] = bank.answers(keys)
        profile["kin"] = _other_forms(strings, bank) if english else np.full(len(keys), -1)
    if embedder:
        words = [shelf.word(row) for row in range(shelf.size)]
        profile["tokens"], profile["norms"] = embedder.tokenised(words)
    return profile


def _other_forms(strings: Array, bank: BankIndex) -> Array:
    """For each word, its base form or its plural among the bank's answers, or -1."""
    kin, length = np.full(len(strings), -1, np.int32), strings.itemsize // 4
    for ending, other in _OTHER_FORMS:
        if length - len(ending) >= 3:
            rows = np.flatnonzero((kin < 0) & np.strings.endswith(strings, ending))
            stems = strings[rows].astype(f"<U{length - len(ending)}")
            kin[rows] = bank.answers(keys_of(np.strings.add(stems, other)))
    return kin
