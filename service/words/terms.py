"""Text as the clue index sees it: stemmed terms, and 64-bit keys in place of strings."""

import hashlib
import html
import re
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from service.words.arrays import Array
from service.words.letters import Alphabet
from service.words.limits import MAX_LETTERS

_STEMMERS = {
    "de": "german", "en": "english", "es": "spanish", "fr": "french", "it": "italian",
    "nl": "dutch", "pt": "portuguese", "ru": "russian", "sv": "swedish",
}  # fmt: skip
_ENGLISH_STOP_WORDS = frozenset(
    """a an the of to in on at by for from with as or and is are was were be been being it its
        that this which who whom what some something someone somebody ones eg etc esp especially
        usually often may might perhaps say maybe having has have used kind type sort""".split()
)
_POSSESSIVE = re.compile(r"(?<!\bone)['\u2019]s\b", re.IGNORECASE)
_SEPARATORS = re.compile(r"[,;:!?()\[\]\"\u201c\u201d]")
# Puzzle files mark up their clues. That is shown as it stands, but it is not part of the wording.
_MARKUP = re.compile(r"</?(?:[bisu]|br|em|strong|su[bp]|span)\b[^<>]*>", re.IGNORECASE)
_BATCH = 50_000
# Stored keys depend on these.
_MULTIPLIERS = np.frombuffer(hashlib.shake_256(b"anagrid").digest(8 * MAX_LETTERS), "<u8")


def keys_of(words: Sequence[str] | Array) -> Array:
    """A key for each string of letters. Two strings share one about once in 2**58 pairs."""
    strings = np.asarray(words, dtype=np.str_)
    if not len(strings):
        return np.zeros(0, np.uint64)
    points = strings.view(np.uint32).reshape(len(strings), -1)[:, :MAX_LETTERS]
    keys = np.zeros(len(strings), np.uint64)
    for column, multiplier in zip(points.T, _MULTIPLIERS, strict=False):
        keys += column * multiplier
    return keys


def span_keys(points: Array, starts: Array, lengths: Array) -> Array:
    """As `keys_of`, for slices of one text's code points."""
    keys, longer = np.zeros(len(starts), np.uint64), np.arange(len(starts))
    for place, multiplier in enumerate(_MULTIPLIERS[: lengths.max(initial=0)]):
        longer = longer[lengths[longer] > place]
        keys[longer] += points[starts[longer] + place] * multiplier
    return keys


def tokens(text: str, alphabet: Alphabet) -> list[str]:
    """The letters of each word in some prose."""
    if "<" in text or "&" in text:
        text = html.unescape(_MARKUP.sub("", text))
    return alphabet.words(_SEPARATORS.sub(" ", _POSSESSIVE.sub("", text)))


def content_words(text: str, alphabet: Alphabet) -> list[str]:
    stops = stop_words(alphabet)
    return [word for word in tokens(text, alphabet) if word not in stops]


def stop_words(alphabet: Alphabet) -> frozenset[str]:
    return _ENGLISH_STOP_WORDS if alphabet.language == "en" else frozenset()


@cache
def stemmer(language: str) -> Callable[[str], str]:
    if language not in _STEMMERS:
        return str
    import snowballstemmer  # noqa: PLC0415 - it imports every language, and lookups need none

    stem: Callable[[str], str] = snowballstemmer.stemmer(_STEMMERS[language]).stemWord
    return stem


def keys_of_many(words: Sequence[str]) -> Array:
    """As `keys_of`, in batches: as one array, every word would take the room of the longest."""
    starts = range(0, max(len(words), 1), _BATCH)
    return np.concatenate([keys_of(words[start : start + _BATCH]) for start in starts])
