"""Scrambles a word so that it does not show."""

from collections.abc import Container
from itertools import pairwise
from random import Random

from service.make.slurs import Slurs
from service.make.words import Letters

_SHUFFLES = 60


def scrambled(
    letters: Letters, random: Random, slurs: Slurs, vowels: str, words: Container[str]
) -> str | None:
    """None if it has no other order. As in the newspaper, one that can be said is preferred.

    `words` are its anagrams, which would mislead.
    """
    pairs, backwards = set(pairwise(letters)), set(pairwise(reversed(letters)))

    def cost(order: Letters) -> float:
        in_place = [own == other for own, other in zip(letters, order, strict=True)]
        kinds = "".join("v" if letter in vowels else "c" for letter in order)
        return (
            100 * ("".join(order) in words or order == letters[::-1])
            + 10 * (sum(in_place) + in_place[0] + len(pairs.intersection(pairwise(order))))
            + 2 * max(len(backwards.intersection(pairwise(order))) - 1, 0)
            + 3 * (kinds.count("ccc") + kinds.count("vvv"))
            + kinds.startswith("cc")
        )

    orders = dict.fromkeys(tuple(random.sample(letters, len(letters))) for _ in range(_SHUFFLES))
    fit = [order for order in orders if order != letters and not any(slurs.spans(order))]
    return "".join(min(fit, key=cost)) if fit else None
