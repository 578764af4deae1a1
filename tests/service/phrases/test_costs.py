"""The costs of orders, which are worked out in arrays, against those of one phrase at a time."""

import math
import random
import re
from collections import Counter
from itertools import pairwise, permutations

import pytest

from service.models.frequencies import pair_zipfs, word_zipfs
from service.phrases import costs
from service.phrases.costs import by_size, phrase_model, phrase_weights
from service.phrases.search import _best_orders
from tests.support.dictionaries import asking, load_text

PHRASES = {"ice cream": 55, "spell out": 40, "baby step": 30, "out of the blue": 50, "bake out": 9}
WORDS = "ice cream spelled spell out baby steps step of the blue and baking zzqx".split()


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    url = f"sqlite:///{tmp_path_factory.mktemp('costs')}/anagrid.db"
    load_text(url, "".join(f"{phrase};{score}\n" for phrase, score in PHRASES.items()))
    with asking(url) as ask:
        return phrase_model(ask.snapshot)


def obvious_cost(order, zipfs, pairs):
    weights, known = phrase_weights(), Counter(p for e in PHRASES for p in pairwise(e.split()))
    cost = weights.open_ending * (order[-1] in costs._OPENERS)
    cost += weights.closed_opening * (order[0] in costs._FOLLOWERS)
    variants = [list(order)]
    for place in (0, len(order) - 1):
        if len(order[place]) > 4 and (found := re.fullmatch("(.*?)(ing|ed|es|s)", order[place])):
            variants += [[*order[:place], found[1] + e, *order[place + 1 :]] for e in ("", "e")]
    if scores := [PHRASES[text] for text in map(" ".join, variants) if text in PHRASES]:
        cost += weights.known_phrase + weights.known_phrase_score * scores[0]
    for pair in pairwise(order):
        if known[pair]:
            cost += weights.known_pair + weights.known_pair_count * math.log(known[pair])
        by_chance = sum(zipfs.get(word, 1) for word in pair) - 9
        if seen := pairs.get(" ".join(pair)):
            cost += weights.seen_pair + weights.pair_association * (seen - by_chance)
        else:
            cost += weights.missing_pair * max(0, by_chance - 1)
    return cost


def test_orders_cost_what_each_does_alone(model):
    rng, usage = random.Random(0), (word_zipfs("en"), pair_zipfs())
    orders = [rng.choices(WORDS, k=rng.choice([1, 2, 2, 2, 3, 6])) for _ in range(2_000)]
    orders += [phrase.split() for phrase in PHRASES]
    assert model.costs_of(orders) == pytest.approx([obvious_cost(each, *usage) for each in orders])


def test_a_set_of_up_to_four_gets_its_best_order_and_a_larger_one_keeps_its_words(model):
    rng = random.Random(0)
    sets = [rng.choices(WORDS, k=rng.randint(1, 7)) for _ in range(200)]
    for places, words, runs in by_size(sets):
        for place, (order, cost) in zip(places, _best_orders(model, words, runs), strict=True):
            assert sorted(order) == sorted(sets[place])
            rivals = list(permutations(order)) if len(order) <= 4 else [order]
            assert cost == pytest.approx(model.costs_of(rivals).min())
