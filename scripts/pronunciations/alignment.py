"""Gives each letter of a word its phones: none, one or two. It learns which by Viterbi training."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from service.models.sounds.guesser import LETTERS
from service.words.arrays import Array

Listed = tuple[str, list[str]]
"""A word and its phones."""

_ROUNDS = 6


def aligned(listed: Sequence[Listed]) -> list[list[str] | None]:
    """Each letter's phones, with spaces between; None if there are too many, as for `w`."""
    names = sorted({phone.rstrip("012") for _, phones in listed for phone in phones})
    by_size = defaultdict(list)
    for n, (word, phones) in enumerate(listed):
        if len(phones) <= 2 * len(word):
            by_size[len(word), len(phones)].append(n)
    groups = [
        (
            np.array([[LETTERS.index(letter) for letter in listed[n][0]] for n in members]),
            np.array([[names.index(p.rstrip("012")) + 1 for p in listed[n][1]] for n in members]),
        )
        for members in by_size.values()
    ]
    # [letter, first phone, second phone], where 0 is no phone.
    counts = np.full((len(LETTERS), len(names) + 1, len(names) + 1), 0.01)
    for letters, codes in groups:
        if letters.shape == codes.shape:
            np.add.at(counts, (letters, codes, 0 * codes), 1)
    counts[:, 0, 0] = 0.2 * counts.sum(axis=(1, 2))
    for _ in range(_ROUNDS):
        costs = -np.log(counts / counts.sum(axis=(1, 2), keepdims=True))
        sizes = [_best_sizes(letters, codes, costs) for letters, codes in groups]
        counts[:] = 0.01
        for (letters, codes), size in zip(groups, sizes, strict=True):
            padded, starts = np.pad(codes, ((0, 0), (0, 2))), size.cumsum(axis=1) - size
            chunk = [np.take_along_axis(padded, starts + k, 1) * (size > k) for k in range(2)]
            np.add.at(counts, (letters, *chunk), 1)
    chunks: list[list[str] | None] = [None] * len(listed)
    for members, size in zip(by_size.values(), sizes, strict=True):
        for n, taken in zip(members, size.tolist(), strict=True):
            rest = iter(listed[n][1])
            chunks[n] = [" ".join(next(rest) for _ in range(count)) for count in taken]
    return chunks


def _best_sizes(letters: Array, phones: Array, costs: Array) -> Array:
    """[word, letter]: how many phones it takes. Of a double letter, the first takes them."""
    words, count = phones.shape
    best = np.full((words, count + 1), np.inf)
    best[:, 0] = 0
    choices = []
    for letter in letters.T[:, :, None]:
        ways = np.full((3, words, count + 1), np.inf)
        ways[0] = best + costs[letter, 0, 0]
        ways[1, :, 1:] = best[:, :-1] + costs[letter, phones, 0]
        ways[2, :, 2:] = best[:, :-2] + costs[letter, phones[:, :-1], phones[:, 1:]]
        choices.append(ways.round(6).argmin(axis=0))
        best = ways.min(axis=0)
    sizes, left = [], np.full(words, count)
    for choice in reversed(choices):
        sizes.append(choice[np.arange(words), left])
        left -= sizes[-1]
    return np.array(sizes[::-1]).T
