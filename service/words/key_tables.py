"""Tables from words and phrases to numbers, as sorted arrays of their keys.

Unlike a dict, such a table needs no building once it is stored, and processes can share it.
"""

import hashlib
from typing import NamedTuple

import numpy as np

from service.words.arrays import Array, Arrays, code_points, places_in
from service.words.limits import MAX_LETTERS
from service.words.terms import span_keys

_BY_PLACE = np.frombuffer(hashlib.shake_256(b"words").digest(8 * MAX_LETTERS), "<u8") | 1


class KeyTable(NamedTuple):
    keys: Array
    values: Array

    @classmethod
    def of(cls, keys: Array, values: Array) -> "KeyTable":
        """A repeated key keeps its first value."""
        distinct, firsts = np.unique(keys, return_index=True)
        return cls(distinct, values[firsts])

    @classmethod
    def named(cls, name: str, arrays: Arrays) -> "KeyTable":
        return cls(arrays[f"{name}_keys"], arrays[f"{name}_values"])

    def arrays(self, name: str) -> Arrays:
        return {f"{name}_keys": self.keys, f"{name}_values": self.values}

    def get(self, keys: Array, otherwise: float) -> Array:
        """Each key's value, as a float."""
        places, found = self.places(keys), np.full(len(keys), otherwise, float)
        found[places >= 0] = self.values[places[places >= 0]]
        return found

    def places(self, keys: Array) -> Array:
        order, places = np.argsort(keys), np.empty(len(keys), int)  # sorted, they search faster
        places[order] = places_in(self.keys, keys[order])
        return places


class Words(NamedTuple):
    """The words of some lines."""

    keys: Array
    starts: Array
    """Cuts `keys` by line."""

    @classmethod
    def of(cls, packed: Array) -> "Words":
        """The lines are packed, and have one space between words."""
        points = code_points(packed.tobytes().decode())
        ends = np.flatnonzero((points == ord(" ")) | (points == ord("\n")))
        starts = np.flatnonzero(np.append(True, points[ends] == ord("\n")))
        return cls(_keys_before(points, ends), starts)

    def run_keys(self) -> Array:
        """Each line's key, as `run_keys` gives it."""
        places = np.arange(len(self.keys)) - np.repeat(self.starts[:-1], np.diff(self.starts))
        terms = _mixed(self.keys) * _BY_PLACE.take(places, mode="wrap")
        return np.add.reduceat(terms, self.starts[:-1])

    def pairs(self) -> tuple[Array, Array]:
        """The keys [pair, word] of all neighbouring words, and the line that each pair is in."""
        lines = np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))
        firsts = np.flatnonzero(lines[:-1] == lines[1:])
        return np.column_stack((self.keys[firsts], self.keys[firsts + 1])), lines[firsts]


def run_keys(words: Array) -> Array:
    """A key for each run of words, from their own keys [run, word]."""
    return np.asarray(_mixed(words) @ _BY_PLACE.take(range(words.shape[1]), mode="wrap"))


def line_keys(packed: Array) -> Array:
    """As `keys_of`, for packed lines."""
    points = code_points(packed.tobytes().decode())
    return _keys_before(points, np.flatnonzero(points == ord("\n")))


def _keys_before(points: Array, ends: Array) -> Array:
    starts = np.append(0, ends + 1)[:-1]
    return span_keys(points, starts, ends - starts)


def _mixed(keys: Array) -> Array:
    return np.asarray(keys ^ keys >> 29)
