"""The built-in puns. They are model-written."""

from contextlib import suppress
from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple

from service.words.seeds import Seed, number_of


class Pun(NamedTuple):
    answer: str
    caption: str


@cache
def puns() -> list[Pun]:
    lines = Path(__file__).with_name("puns.tsv").read_text(encoding="utf-8").splitlines()
    return [Pun(*line.split("\t")) for line in lines if not line.startswith("#")]


def puns_from(seed: Seed) -> list[Pun]:
    """All of them, the seed's own first. Dates and numbers take them in turn, with no repeat."""
    place = _turn(seed) % len(puns())
    return puns()[place:] + puns()[:place]


def _turn(seed: Seed) -> int:
    with suppress(ValueError):
        return date.fromisoformat(str(seed)).toordinal()
    with suppress(ValueError):
        return int(seed)
    return number_of(seed)
