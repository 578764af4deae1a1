"""Ranks Wordle guesses by how many more the game should take.

A guess splits the answers into parts, by the marks that each would give it. A part costs two more
guesses, less one if its likeliest word is right, and a little more as it grows. So the number of
parts counts most, which plays better than their entropy. With many answers, only the guesses whose
letters split them most evenly are tried.

Words are arrays of [position, word].
"""

import numpy as np

from service.words.arrays import Array

_MOST_ANSWERS, _ANSWER_BITS = 2_500, 12
_PAIRS = 2_000_000  # of a guess and an answer, to weigh for one reply
_COST_PER_DOUBLING = 0.05


def most_answers(length: int) -> int:
    """How many can be weighed. Longer words cost more, and split more easily."""
    return int(_MOST_ANSWERS / max(length / 5, 1) ** 2)


def ranked(guesses: Array, answers: Array, weights: Array, own: Array) -> tuple[Array, Array]:
    """Places among the guesses, best first, and the marks of each for every answer.

    The answers come likeliest first. `own` is each guess's weight as an answer.
    """
    tried = _promising(guesses, answers, weights, own)
    marks = marks_of(guesses[:, tried], answers)
    order = np.argsort((_costs(marks, weights) - own[tried]).round(6), kind="stable")
    return tried[order], marks[order]


def marks_of(guesses: Array, answers: Array) -> Array:
    """[guess, answer], as a number with a digit in base 3 for each letter.

    A letter's marks depend only on the places that it has in the guess. Few such cases occur, so
    each is worked out once for all the answers.
    """
    length = len(guesses)
    same = guesses[:, None] == guesses
    places = (same * (1 << np.arange(length))[:, None]).sum(axis=1)
    is_first = places & -places == 1 << np.arange(length)[:, None]
    cases, which = np.unique(
        (guesses.astype(np.int64) << length | places) * is_first, return_inverse=True
    )
    holds = answers[:, None] == (cases >> length)[:, None]
    used = (cases >> np.arange(length)[:, None] & 1).astype(bool)[..., None]
    spare = (holds & ~used).sum(axis=0, dtype=np.int8)
    table = np.zeros(spare.shape, np.min_scalar_type(3**length << _ANSWER_BITS))
    for place in range(length):
        is_yellow = used[place] & ~holds[place] & (spare > 0)
        spare -= is_yellow
        table += (is_yellow + np.uint8(2) * (used[place] & holds[place])) * table.dtype.type(
            3**place
        )
    return np.asarray(sum(table[each] for each in which.reshape(guesses.shape)))


def _costs(marks: Array, weights: Array) -> Array:
    """For each guess, its parts' costs times their weights."""
    count = len(weights)
    keys = np.sort(marks << _ANSWER_BITS | np.arange(count, dtype=marks.dtype), axis=1).ravel()
    is_start = np.ones(len(keys), bool)
    is_start[1:] = keys[1:] >> _ANSWER_BITS != keys[:-1] >> _ANSWER_BITS
    is_start[::count] = True
    starts, each = np.flatnonzero(is_start), weights.take(keys & (1 << _ANSWER_BITS) - 1)
    whole, likeliest = np.add.reduceat(each, starts), each[starts]
    extra = _COST_PER_DOUBLING * np.log2(np.maximum(whole / likeliest / 2, 1))
    return np.bincount(starts // count, whole * (2 + extra) - likeliest)


def _promising(guesses: Array, answers: Array, weights: Array, own: Array) -> Array:
    """As many as there is time for, chosen by the entropy of each letter's mark alone."""
    most, letters = (
        _PAIRS // len(weights) // max(len(guesses) // 5, 1),
        int(max(guesses.max(), answers.max())) + 1,
    )
    if guesses.shape[1] <= most:
        return np.arange(guesses.shape[1])
    chances = weights / weights.sum()
    greens = np.array([np.bincount(column, chances, letters) for column in answers])
    present = sum(
        np.bincount(column, chances * (column != answers[:place]).all(axis=0), letters)
        for place, column in enumerate(answers)
    )
    shares = np.array([greens, present - greens, np.broadcast_to(1 - present, greens.shape)]).clip(
        1e-9
    )
    entropies = -(shares * np.log(shares))
    merits = own / weights.sum()
    for place, column in enumerate(guesses):
        is_new = (column != guesses[:place]).all(axis=0)
        merits += np.where(
            is_new, entropies.sum(axis=0)[place, column], entropies[0, place, column]
        )
    return np.sort(np.argpartition(-merits, most)[:most])
