"""A seed is any number or text. It gives the same results on every machine."""

import hashlib
from random import Random

Seed = int | str


def number_of(seed: Seed) -> int:
    """7 and "7" are one seed."""
    return int.from_bytes(hashlib.sha256(ascii(str(seed)).encode()).digest()[:8])


def random_for(seed: Seed) -> Random:
    return Random(number_of(seed))  # noqa: S311 - it must repeat
