"""The signs of wordplay, which are found for all candidates at once, against one at a time."""

import random
from collections import Counter
from functools import cache
from itertools import combinations

import numpy as np
import pytest

from service.clues.cryptic.conventions import Tables
from service.clues.cryptic.pieces import Pieces
from service.clues.cryptic.prefilter import LETTER_WORTH, Prefilter
from service.clues.cryptic.tokens import ClueTokens
from tests.support.dictionaries import asking, load_words, random_words


def obvious_signs(word, pieces):
    def gain(letters):
        costs = [way.cost for way in pieces.by_letters.get(letters, ())]
        return LETTER_WORTH * len(letters) - 2 - min(costs, default=np.inf)

    @cache
    def covered(rest):
        cuts = range(1, len(rest) + 1)
        return max((max(gain(rest[:n]), 0) + covered(rest[n:]) for n in cuts), default=0)

    nested = [
        gain(word[a:b]) + gain(word[:a] + word[b:]) for a, b in combinations(range(1, len(word)), 2)
    ]
    jumbled = [
        1.6 * len(letters) - 1.1 * spare - 2 * bool(spare) - way.cost
        for letters, found in pieces.by_signature.items()
        if Counter(letters) <= Counter(word)
        for spare in [len(word) - len(letters)]
        for _, way in found
    ]
    return covered(word), max([0, *nested]), max([0, *jumbled])


@pytest.mark.parametrize("seed", [1, 2])
def test_signs_are_those_found_word_by_word(sqlite_url, seed):
    rng, tables, seen = random.Random(seed), Tables(), np.zeros(3)
    load_words(sqlite_url, random_words(rng, "abct", 300, range(3, 7), False))
    with asking(sqlite_url) as ask:
        shelves = ask.snapshot.shelves(range(3, 7))
        for _ in range(8):
            words = [each.letters for each in random_words(rng, "abctz", 4, range(1, 5), False)]
            words += ["holding", "ruined"]
            clue = ClueTokens(" ".join(rng.sample(words, len(words))), tables)
            substitutes = {
                run: {"".join(rng.choices("abct", k=rng.randint(1, 4))): rng.uniform(1, 4)}
                for run in clue.spans(2)
            }
            pieces = Pieces(clue, substitutes, range(3, 7))
            for shelf in shelves:
                rows = np.arange(shelf.size)
                expected = np.array([obvious_signs(str(w), pieces) for w in shelf.strings(rows)])
                found = Prefilter(pieces).signs(shelf, rows).T
                assert found == pytest.approx(expected, abs=1e-4)
                seen += (expected > 0).sum(axis=0)
    assert seen.min() > 10
