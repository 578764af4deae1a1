"""NumPy idioms that packs and searches share."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


Arrays = dict[str, Array]
Share = Callable[[str, Callable[[], Arrays]], Arrays]
"""Given a name and a way to make some arrays, returns them, perhaps from another process."""


def unshared(_: str, make: Callable[[], Arrays]) -> Arrays:
    return make()


def code_points(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


def starts_of(sizes: Iterable[int]) -> Array:
    """Where each of several slices starts, if they lie end to end; and then where the last ends."""
    return np.cumsum(np.fromiter(chain([0], sizes), np.int32), dtype=np.int32)


def pack_lines(lines: Sequence[str]) -> Array:
    return pack_encoded_lines(map(str.encode, lines))


def pack_encoded_lines(lines: Iterable[bytes]) -> Array:
    return np.frombuffer(b"\n".join([*lines, b""]), np.uint8)


def unpack_lines(packed: Array) -> list[str]:
    return packed.tobytes().decode().split("\n")[:-1]


def slices(starts: Array, items: Array) -> tuple[Array, Array, Array]:
    """All the items' slices joined: each slot's item, its place in the slice, and the slot."""
    firsts = starts.take(items)
    sizes = (starts.take(items + 1) - firsts) * (items >= 0)
    owners = np.repeat(np.arange(len(items)), sizes)
    places = np.arange(len(owners)) - (np.cumsum(sizes) - sizes).take(owners)
    return owners, places, firsts.take(owners) + places


def places_in(sorted_keys: Array, keys: Array) -> Array:
    """Each key's index in `sorted_keys`, or -1."""
    if not len(sorted_keys):
        return np.full(keys.shape, -1)
    places = sorted_keys.searchsorted(keys)
    return np.where(sorted_keys.take(places, mode="clip") == keys, places, -1)


def some_lines(packed: Array, kept: Array) -> Array:
    """The packed lines for which `kept` is true."""
    sizes = np.diff(np.flatnonzero(packed == ord("\n")), prepend=-1)
    return np.asarray(packed[np.repeat(kept, sizes)])
