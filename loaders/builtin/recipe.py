"""SCOWL's words and WordNet's lemmas, scored by wordfreq, which also adds current words."""

import hashlib
import lzma
import re
from importlib.metadata import version
from pathlib import Path

from loaders.builtin.offensive import Offensive
from loaders.collecting.collection import Collection
from loaders.collecting.scoring import TOP_SCORE, Usage
from service.words.entries import ABBREVIATION, NAME, OFFENSIVE, PHRASE
from service.words.letters import ENGLISH
from service.words.limits import MAX_LETTERS
from service.words.sources import Source

DATA_FILE = Path(__file__).with_name("english.tsv.xz")
"""Rows of spelling, kind and SCOWL size; scripts/build_wordlist.py writes it."""

RECIPE = 1
"""Raise this with any change to the scores or tags, so that a reload is not skipped."""

SOURCES: list[Source] = [
    {
        "name": "SCOWL 2020.12.07, by Kevin Atkinson",
        "licence": "SCOWL licence (permissive)",
        "url": "http://wordlist.aspell.net/",
    },
    {
        "name": "WordNet 3.0, by Princeton University",
        "licence": "WordNet 3.0 licence (permissive)",
        "url": "https://wordnet.princeton.edu/",
    },
    {
        "name": "wordfreq, by Robyn Speer",
        "licence": "CC BY-SA 4.0",
        "url": "https://github.com/rspeer/wordfreq",
    },
    {
        "name": "wordsegment's word pairs, by Grant Jenks, from Google's Web 1T corpus",
        "licence": "Apache-2.0",
        "url": "https://github.com/grantjenks/python-wordsegment",
    },
]

# SCOWL's sizes run from the commonest words, 10, to the doubtful, 95. Each has a base score and
# a highest Zipf value: past that, a rare word is borrowing the frequency of a name or a typo.
_SIZES = {
    10: (25, 8.0), 20: (23, 6.5), 35: (20, 5.0), 40: (17, 4.5), 50: (15, 4.0),
    55: (14, 3.8), 60: (12, 3.5), 70: (9, 3.0), 80: (6, 2.6), 95: (2, 2.2),
}  # fmt: skip
_DOUBTFUL_SIZE = 95
_LEMMA_SIZE = 70
_LEAST_ZIPF = 2.0
_PLAIN_WORD = re.compile(r"(?!.*(.)\1\1)[a-z]{2,}")


def fingerprint() -> str:
    """Changes whenever the dictionary would, and takes no time to work out."""
    inputs = f"{RECIPE} {version('wordfreq')} {version('wordsegment')}".encode()
    return hashlib.sha256(inputs + DATA_FILE.read_bytes()).hexdigest()


def collect() -> Collection:
    lines = lzma.decompress(DATA_FILE.read_bytes()).decode().splitlines()
    marked = (line.split("\t")[0] for line in lines if "\toffensive\t" in line)
    offensive = Offensive(map(ENGLISH.fold, marked))
    usage = Usage(ENGLISH)
    collection = Collection(ENGLISH)
    collection.sources = list(SOURCES)

    def add(spelling: str, weight: float, tags: int) -> None:
        letters = ENGLISH.fold(spelling)
        words = [letters] if spelling.isalnum() else ENGLISH.words(spelling)
        tags |= PHRASE if len(words) > 1 else 0
        tags |= OFFENSIVE if any(word in offensive for word in words) else 0
        tags |= OFFENSIVE if offensive.marks(letters) else 0
        if 0 < len(letters) <= MAX_LETTERS:
            collection.add(letters, spelling, min(weight, TOP_SCORE), tags)

    lone_lemmas, doubtful = [], []
    for line in lines:
        spelling, kind, size = line.split("\t")
        if int(size) == _DOUBTFUL_SIZE:
            if spelling.lower() in usage.words:
                doubtful.append((spelling, kind, _DOUBTFUL_SIZE))
        elif kind == "lemma" and spelling.isalpha() and spelling.islower():
            lone_lemmas.append((spelling, kind, _LEMMA_SIZE))
        elif kind != "offensive":
            add(spelling, *_reading(spelling, kind, int(size) or _LEMMA_SIZE, usage))

    # Weaker evidence may add an entry, but not a reading: `icecream` would cost ice cream its tag.
    for spelling, kind, scowl_size in lone_lemmas + doubtful:
        known = collection.drafts.get(ENGLISH.fold(spelling))
        if not known or (kind == "lemma" and known.tags & (NAME | ABBREVIATION)):
            add(spelling, *_reading(spelling, kind, scowl_size, usage))
    for word, zipf in usage.words.items():
        if zipf >= _LEAST_ZIPF and word not in collection.drafts and _PLAIN_WORD.fullmatch(word):
            add(word, 2 + 5 * min(zipf, 4), 0)
    return collection


def _reading(spelling: str, kind: str, size: int, usage: Usage) -> tuple[float, int]:
    """One reading's weight and tags."""
    zipf = usage.zipf(spelling)
    base, highest_zipf = _SIZES[size]
    one_letter = len(spelling) == 1 and spelling not in "aI"
    shortened = len(spelling) > 1 and (spelling.isupper() or spelling.endswith("."))
    if kind == "abbreviation" or one_letter or (shortened and " " not in spelling):
        return base / 3 + 5 * min(zipf, highest_zipf, 4.5), ABBREVIATION
    if spelling[0].isupper() and not re.match(r"I\b", spelling):
        return base / 2 + 6.5 * min(zipf, 5), NAME
    if kind == "lemma" and not spelling.isalnum():
        return 8 + 8 * min(zipf, 3.8), 0
    return base + 8 * min(zipf, highest_zipf), 0
