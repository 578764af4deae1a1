"""The options for a slot, best first, with bitsets over them.

A bitset is a Python integer whose bit n stands for option n. The best options are the low bits, so
a domain with a high floor is a short integer, and quick to work with.
"""

import numpy as np

from service.words.arrays import Array, Arrays
from service.words.shelves import Shelf


def pack_lexicon(shelf: Shelf, rows: Array, merits: Array) -> Arrays:
    order = np.argsort(-merits, kind="stable")
    codes = shelf.codes.take(rows[order], axis=1)
    return {"rows": rows[order].astype(np.int32), "merits": merits[order], "codes": codes}


class Lexicon:
    def __init__(self, letters: int, arrays: Arrays) -> None:
        """`letters` is the size of the inventory."""
        self.rows, self.merits, self.codes = arrays["rows"], arrays["merits"], arrays["codes"]
        self.length, self.size = self.codes.shape
        self.having = [_bitsets(column, letters) for column in self.codes]
        """[position][letter]: the options that have that letter there."""
        self._rising = self.merits[::-1].copy()
        self._words = np.ascontiguousarray(self.codes.T).ravel().data

    def word(self, option: int) -> tuple[int, ...]:
        return tuple(self._words[option * self.length : (option + 1) * self.length])

    def at_least(self, merit: float) -> int:
        worse = int(self._rising.searchsorted(np.float32(merit)))
        return int((1 << self.size - worse) - 1)

    def with_merits(self, merits: Array) -> tuple["Lexicon", Array]:
        """The same words in their new order, and the place that each had here."""
        order = np.argsort(-merits, kind="stable")
        arrays = {
            "rows": self.rows[order],
            "merits": merits[order].astype(np.float32),
            "codes": self.codes.take(order, axis=1),
        }
        return Lexicon(len(self.having[0]), arrays), order

    def among(self, rows: Array, shelf_size: int) -> int:
        """The options that are these rows of its shelf."""
        wanted = np.zeros(shelf_size, bool)
        wanted[rows] = True
        return _bitset(wanted.take(self.rows))


def options_in(domain: int) -> Array:
    packed = np.frombuffer(domain.to_bytes((domain.bit_length() + 7) // 8, "little"), np.uint8)
    return np.unpackbits(packed, bitorder="little").view(bool).nonzero()[0]


def reordered(domain: int, order: Array) -> int:
    """The same options, in the lexicon that `with_merits` gave."""
    held = np.zeros(len(order), bool)
    held[options_in(domain)] = True
    return _bitset(held[order])


def best_in(domain: int) -> int:
    return (domain ^ (domain - 1)).bit_length() - 1


def _bitset(flags: Array) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def _bitsets(column: Array, letters: int) -> list[int]:
    counts = np.bincount(column, minlength=letters).tolist()
    return [_bitset(column == code) if count else 0 for code, count in enumerate(counts)]
