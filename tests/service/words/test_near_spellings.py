"""Near spellings, which are measured many at once after sifting, against one at a time."""

import random
from functools import cache

import pytest

from service.words import near_spellings
from service.words.vocabulary import Vocabulary
from tests.support.dictionaries import asking, load_words, random_words

LETTERS = "aeibchkst"


def obvious_cost(typed, word):
    @cache
    def cost(a, b):
        """Of typing typed[:a] for word[:b]."""
        ways = [] if a or b else [0]
        if a:
            extra = (
                near_spellings._VOWEL_PUT_IN if typed[a - 1] in "aeiou" else near_spellings._PUT_IN
            )
            doubled = a > 1 and typed[a - 1] == typed[a - 2]
            ways.append(cost(a - 1, b) + (near_spellings._DOUBLED if doubled else extra))
        if b:
            doubled = b > 1 and word[b - 1] == word[b - 2]
            ways.append(
                cost(a, b - 1)
                + (near_spellings._LEFT_SINGLE if doubled else near_spellings._LEFT_OUT)
            )
        if a and b:
            ways.append(
                cost(a - 1, b - 1) + near_spellings._change(typed[a - 1], word[b - 1], "aeiou")
            )
        if a > 1 and b > 1 and typed[a - 2 : a] == word[b - 2 : b][::-1]:
            ways.append(cost(a - 2, b - 2) + near_spellings._SWAP)
        if a and b > 1 and word[b - 2 : b] in near_spellings._DIGRAPHS.get(typed[a - 1], ()):
            ways.append(cost(a - 1, b - 2) + near_spellings._DIGRAPH)
        return min(ways)

    return cost(len(typed), len(word)) + near_spellings._FIRST_LETTER * (typed[0] != word[0])


def with_one_slip(rng, word):
    at, new = rng.randrange(len(word) - 1), rng.choice(LETTERS + "z")
    head, first, second, tail = word[:at], word[at], word[at + 1], word[at + 2 :]
    return head + rng.choice([second, new + second, second + first, first + new + second]) + tail


@pytest.mark.parametrize("prefix", [False, True])
def test_every_single_slip_is_found_and_every_cost_is_the_obvious_one(sqlite_url, prefix):
    rng = random.Random(1)
    words = random_words(rng, LETTERS, 2_000, range(2, 12), False)
    load_words(sqlite_url, words)
    with asking(sqlite_url) as ask:
        vocabulary = Vocabulary(ask.snapshot.shelves())
    heads = near_spellings.head_arrays(vocabulary)
    for meant in rng.sample(
        [w.letters for w in words if len(w.letters) >= (7 if prefix else 3)], 80
    ):
        typed = with_one_slip(rng, meant[:6] if prefix else meant)
        numbers, merits = (
            near_spellings.near_prefixes(vocabulary, heads, typed)
            if prefix
            else near_spellings.near_spellings(vocabulary, typed)
        )
        found = dict(zip(vocabulary.words(numbers), -merits, strict=True))
        assert meant in found, typed
        for word, cost in found.items():
            starts = [word[: n + 1] for n in range(len(typed) * 4 // 3)] if prefix else [word]
            assert cost == pytest.approx(min(obvious_cost(typed, each) for each in starts))
