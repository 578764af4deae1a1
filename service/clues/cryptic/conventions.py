"""The conventions of cryptic clues: indicators, and the letters that words stand for."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from service.words.terms import stemmer


class Tables:
    def __init__(self) -> None:
        self.indicators: dict[tuple[str, ...], set[str]] = defaultdict(set)
        """The kinds of each run of stems."""
        for kind, words in _rows("indicators.txt"):
            self.indicators[tuple(map(stemmer("en"), words.split()))].add(kind)
        self.stand_ins: dict[str, list[str]] = defaultdict(list)
        """What each run of words can stand for."""
        for letters, words in _rows("stand_ins.txt"):
            self.stand_ins[words].append(letters)


conventions = cache(Tables)


def _rows(name: str) -> Iterator[tuple[str, str]]:
    for line in Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            head, items = line.split(": ")
            yield from ((head, item) for item in items.split(", "))
