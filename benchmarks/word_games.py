"""`only=standard` against word-game lists, and a sample of the built-in dictionary to read."""

import random
from pathlib import Path

from benchmarks.client import get
from benchmarks.figures import share, show
from service.words.letters import ENGLISH

LENGTHS = range(2, 9)
BANDS = ((0, 9), (10, 19), (20, 29), (30, 39), (40, 49), (50, 100))


def every_result(ask, **parameters):
    page = ask(get("crossword", limit=1000, **parameters))
    yield from page["results"]
    while page["next"]:
        page = ask(get("crossword", limit=1000, cursor=page["next"], **parameters))
        yield from page["results"]


def against_lists(ask, paths):
    """Each file has a word on each line. Tournament lists are not part of the project."""
    lengths = {"min_length": LENGTHS[0], "max_length": LENGTHS[-1]}
    ours = {each["letters"] for each in every_result(ask, only="standard", **lengths)}
    for path in map(Path, paths):
        words = map(ENGLISH.fold, path.read_text(encoding="utf-8").split())
        theirs = {word for word in words if len(word) in LENGTHS}
        valid, found = (
            share(word in theirs for word in ours),
            share(word in ours for word in theirs),
        )
        show(f"only=standard against {path.name}", f"{valid} valid, {found} of its words found")


def sample(ask, size=50, seed=0):
    """Prints so many visible entries from each band of scores."""
    rng = random.Random(seed)
    for low, high in BANDS:
        entries = list(every_result(ask, pattern="*", min_score=low, max_score=high))
        words = " | ".join(each["word"] for each in rng.sample(entries, size))
        show(f"scores {low} to {high}, {len(entries):,} entries", words)
