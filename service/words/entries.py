"""An entry is one distinct string of letters in a dictionary, with all its spellings."""

from collections.abc import Iterable
from typing import Literal, get_args

from typing_extensions import TypedDict

from service.words.letters import Alphabet

Tag = Literal["name", "abbreviation", "phrase", "offensive"]
TAGS: tuple[Tag, ...] = get_args(Tag)
# Stored in databases: a bit never changes its meaning.
NAME, ABBREVIATION, PHRASE, OFFENSIVE = 1, 2, 4, 8

SPELLING_SEPARATOR = "\t"
_TAGS_BY_BITS = [
    [tag for bit, tag in enumerate(TAGS) if bits >> bit & 1] for bits in range(1 << len(TAGS))
]


class Entry(TypedDict):
    """One distinct string of letters. `word` is its best spelling; a score of 50 is everyday."""

    word: str
    letters: str
    score: int
    tags: list[Tag]
    spellings: list[str]


Found = tuple[int, Entry]
"""An entry, after its ranking."""


def make_entry(letters: str, score: int, tags: int, spellings: str) -> Entry:
    """An entry from its stored form."""
    spelt = spellings.split(SPELLING_SEPARATOR)
    return {
        "word": spelt[0],
        "letters": letters,
        "score": score,
        "tags": _TAGS_BY_BITS[tags].copy(),
        "spellings": spelt,
    }


def best_spelling(spellings: str) -> str:
    return spellings.partition(SPELLING_SEPARATOR)[0]


def tag_bits(tags: Iterable[str]) -> int:
    return sum(1 << TAGS.index(tag) for tag in set(tags) if tag in TAGS)


def enumeration_key(lengths: Iterable[int]) -> str:
    return f"({','.join(map(str, lengths))})"


def enumerations(alphabet: Alphabet, spellings: str) -> list[str]:
    """The word lengths of each spelling that has several words: `(3,5)` for ice cream."""
    if spellings.isalpha():
        return []
    splits = (alphabet.words(spelling) for spelling in spellings.split(SPELLING_SEPARATOR))
    return sorted({enumeration_key(map(len, words)) for words in splits if words[1:]})
