"""What the built-in dictionary is made of, and how to tell it from an older or a changed one."""

import hashlib
from importlib.metadata import version

from loaders import unfit
from loaders.builtin.readings import DATA_FILE
from loaders.definitions.function_words import FUNCTION_WORDS_FILE
from service.store.versions import WordList
from service.words.sources import Source

RECIPE = 3
"""Raise this with any change to how entries are ranked, so that a reload is not skipped."""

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
        "name": "UK Advanced Cryptics Dictionary, by J Ross Beresford",
        "licence": "BSD-3-Clause",
        "url": "https://github.com/rdeits/cryptics",
    },
    {
        "name": "John Kugelman's crossword word list",
        "licence": "MIT",
        "url": "https://github.com/jkugelman/wordlist",
    },
    {
        "name": "wordfreq, by Robyn Speer, with data from SUBTLEX and OpenSubtitles",
        "licence": "CC BY-SA 4.0",
        "url": "https://github.com/rspeer/wordfreq",
    },
    {
        "name": "wordsegment's word pairs, by Grant Jenks, from Google's Web 1T corpus",
        "licence": "Apache-2.0",
        "url": "https://github.com/grantjenks/python-wordsegment",
    },
]

# It ends the digest of a built-in dictionary that nobody has changed, whichever release loaded it.
_MARK = "-builtin"
# Release 1.0 left no mark. These are its digests, with each release of wordfreq and wordsegment.
_UNMARKED = {
    "959ba06ca2f54ee90aa7013e9840a984b43f0699068a2ff15ada8011d94b3f0f",
    "5cdf2ab2dd1643c5fe55df573a19975f5a0cf651205108a36b8dc6c3667c289b",
    "6ee7bf38c7d986299646e5cd32c8da84312e7548b13cb14bff2607d7f5b62cfa",
    "1138f7052be867919247fc0ade8a96d240a11843335b4af75ba42e6888c8bf55",
}


def fingerprint() -> str:
    """Changes whenever the dictionary would, and takes no time to work out."""
    inputs = f"{RECIPE} {version('wordfreq')} {version('wordsegment')} {unfit.digest()}".encode()
    data = DATA_FILE.read_bytes() + FUNCTION_WORDS_FILE.read_bytes()
    return hashlib.sha256(inputs + data).hexdigest()[: -len(_MARK)] + _MARK


def is_untouched(digest: str) -> bool:
    """Whether this is the digest of some release's built-in dictionary, and nothing else."""
    return digest.endswith(_MARK) or digest in _UNMARKED


def is_behind(changed: WordList) -> bool:
    """Whether a dictionary that is not untouched dates from before today's built-in one."""
    from_builtin = SOURCES[0] in changed.sources
    outdated = from_builtin and changed.sources[: len(SOURCES)] != SOURCES
    return outdated or not changed.census.labelled


def left_alone(name: str) -> str:
    return (
        f"This release has a better built-in dictionary, but {name} has your changes, so it was "
        f"left alone. To take it up: keep a copy with `anagrid export --name {name} --format "
        "scored`, run `anagrid load --builtin`, and repeat your --add and --remove."
    )
