"""Shuffles, and Scrabble points, as a sort key for each entry. The lowest key comes first."""

import hashlib

import numpy as np

from service.words.arrays import Array
from service.words.shelves import Shelf
from service.words.terms import keys_of
from service.words.tile_values import TileValues

_MIXERS = (0xBF58476D1CE4E5B9, 0x94D049BB133111EB)  # those of SplitMix64
_MOST_POINTS = 1_000


def shuffled(seed: str, shelf: Shelf, rows: Array) -> Array:
    """A key depends only on the seed and the letters, so a new entry moves no other.

    Clients rely on a seed giving the same order in every release.
    """
    digest = hashlib.sha256(seed.encode(errors="surrogatepass")).digest()
    keys = keys_of(shelf.strings(rows)) + np.uint64(int.from_bytes(digest[:8]))
    for mixer in _MIXERS:
        keys = (keys ^ (keys >> np.uint64(30))) * np.uint64(mixer)
    return (keys >> np.uint64(2)).astype(np.int64)


def by_points(values: TileValues, tiles: str, shelf: Shelf, rows: Array) -> Array:
    """The most points first, and then the ranking. A letter that the tiles lack is a blank."""
    codes, points = shelf.codes.take(rows, axis=1), np.zeros(len(rows), np.int64)
    for code, held in shelf.coded(tiles).items():
        played = np.minimum((codes == code).sum(axis=0), held)
        points += played * values.get(shelf.inventory[code], 0)
    return np.asarray((_MOST_POINTS - points) << 32 | shelf.rankings[rows])
