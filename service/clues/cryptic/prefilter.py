"""Quick signs of wordplay in every candidate at once. They choose which are worth parsing.

They also count where no whole parse is found, as when one synonym is not known.
"""

from collections import Counter, defaultdict
from itertools import combinations

import numpy as np

from service.clues.cryptic.pieces import Pieces
from service.words.arrays import Array
from service.words.shelves import Shelf

SIGNS = ("covered", "nested", "jumbled")
LETTER_WORTH = 2.3
"""How unlikely it is, as a logarithm, that a letter fits by chance."""
_PLACING_COST = 2.0
_MULTIPLIER = 0x01000193
_LAST_BITS = (1 << 14) - 1


class Prefilter:
    def __init__(self, pieces: Pieces) -> None:
        clue = pieces.clue
        self._contains = clue.indicators["around"] or clue.indicators["inside"]
        self._gains: dict[int, dict[str, float]] = defaultdict(dict)
        for letters, derivations in pieces.by_letters.items():
            self._offer(letters, min(derivation.cost for derivation in derivations))
            for derivation in derivations if clue.indicators["reversal"] else ():
                if any(clue.beside("reversal", derivation.extent)):
                    self._offer(letters[::-1], derivation.cost + 1)
        self._fodders = {
            letters: min(derivation.cost for _, derivation in found)
            for letters, found in pieces.by_signature.items()
        }

    def signs(self, shelf: Shelf, rows: Array) -> Array:
        """[sign, candidate]"""
        codes = shelf.codes.take(rows, axis=1).astype(np.uint32) + np.uint32(1)
        sizes = range(1, shelf.length + 1)
        tables = {size: _Gains(self._gains[size], shelf.inventory) for size in sizes}
        keys = [np.zeros((shelf.length + 1, len(rows)), np.uint32)]
        for size in sizes:
            keys.append(keys[-1][:-1] * np.uint32(_MULTIPLIER) + codes[size - 1 :])
        gains = {size: tables[size].of(keys[size]) for size in sizes}
        nested = _nested(keys, gains, tables) if self._contains else np.zeros(len(rows))
        return np.vstack((_covered(gains), nested, self._jumbled(shelf, rows)))

    def _jumbled(self, shelf: Shelf, rows: Array) -> Array:
        """The worth of the best anagram whose letters each word has, wherever they are."""
        best, masks = np.zeros(len(rows), np.float32), shelf.masks[rows]
        for letters, cost in self._fodders.items():
            spare = shelf.length - len(letters)
            gain = 1.6 * len(letters) - 1.1 * spare - 2 * bool(spare) - cost
            if spare >= 0 and gain > 0:
                places = np.flatnonzero(~masks & shelf.mask(letters) == 0)
                for letter, count in Counter(letters).items():
                    if len(places) and (count > 1 or letter not in shelf.inventory):
                        found = shelf.codes[:, rows[places]] == shelf.inventory.find(letter)
                        places = places[found.sum(axis=0) >= count]
                best[places] = np.maximum(best[places], gain)
        return best

    def _offer(self, letters: str, cost: float) -> None:
        gains, gain = self._gains[len(letters)], LETTER_WORTH * len(letters) - _PLACING_COST - cost
        gains[letters] = max(gain, gains.get(letters, gain))


class _Gains:
    """What the pieces of one size are worth, by their keys. A key is a polynomial of letters."""

    def __init__(self, gains: dict[str, float], inventory: str) -> None:
        keys = np.zeros(len(gains), np.uint32)
        for column in zip(*gains, strict=True):
            codes = np.array([inventory.find(letter) + 1 for letter in column], np.uint32)
            keys = keys * np.uint32(_MULTIPLIER) + codes
        order = np.argsort(keys)
        self._keys, self._gains = keys[order], np.array(list(gains.values()), np.float32)[order]
        self._possible = np.zeros(_LAST_BITS + 1, bool)
        self._possible[keys & _LAST_BITS] = True

    def of(self, keys: Array) -> Array:
        """Most keys are ruled out by a small table of their last bits, before any search."""
        found = np.full(keys.size, -np.inf, np.float32)
        hits = np.flatnonzero(self._possible.take(keys & _LAST_BITS))
        wanted = keys.take(hits)
        places = np.minimum(self._keys.searchsorted(wanted), len(self._keys) - 1)
        found[hits] = np.where(self._keys[places] == wanted, self._gains[places], -np.inf)
        return found.reshape(keys.shape)


def _covered(gains: dict[int, Array]) -> Array:
    """The most that pieces, laid side by side, are worth. `gains` are [size][start, candidate]."""
    best = np.zeros((len(gains) + 1, gains[1].shape[1]), np.float32)
    for end in range(1, len(gains) + 1):
        best[end] = best[end - 1]
        for size in range(1, end + 1):
            np.maximum(best[end], best[end - size] + gains[size][end - size], out=best[end])
    return np.asarray(best[-1])


def _nested(keys: list[Array], gains: dict[int, Array], tables: dict[int, _Gains]) -> Array:
    """The most that one piece inside another is worth, where they make the whole word."""
    length, best = len(gains), np.zeros(gains[1].shape[1], np.float32)
    for start, end in combinations(range(1, length), 2):
        inner, after = gains[end - start][start], length - end
        some = np.flatnonzero(inner > -np.inf)
        shift = np.uint32(pow(_MULTIPLIER, after, 1 << 32))
        outer = tables[start + after].of(keys[start][0, some] * shift + keys[after][end, some])
        best[some] = np.maximum(best[some], inner[some] + outer)
    return best
