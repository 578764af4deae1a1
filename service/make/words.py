"""The words that a request brings. They need not be in any dictionary."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from service.crosswords.files.prose import plain_line
from service.make.questions import CluedWord
from service.words.letters import Alphabet, cells_in
from service.words.tiles import parse_word

Letters = tuple[str, ...]
"""What goes in each cell: a letter with any marks on it, in lower case."""

_MOST_NAMED = 10


class Word(NamedTuple):
    spelling: str
    letters: Letters
    clue: str = ""

    @property
    def text(self) -> str:
        return "".join(self.letters)


def letters_of(text: str, alphabet: Alphabet) -> Letters:
    """English has no rule for accents, and a spelling list must not turn año into ano."""
    if alphabet.language != "en":
        return cells_in(alphabet.fold(text))
    return cells_in(unicodedata.normalize("NFKC", text).lower().replace("ς", "σ"))


def parse_words(
    given: Sequence[str | CluedWord], alphabet: Alphabet, field: str
) -> tuple[list[Word], list[str]]:
    """The distinct words, and a hint if any came twice."""
    words: dict[Letters, Word] = {}
    repeated = []
    for number, each in enumerate(given):
        typed, clue = (each, "") if isinstance(each, str) else (each.word, each.clue or "")
        spelling = unicodedata.normalize("NFC", " ".join(typed.split()))
        parse_word(spelling, alphabet, f"{field}.{number}")
        word = Word(spelling, letters_of(spelling, alphabet), plain_line(clue))
        if first := words.get(word.letters):
            repeated.append(spelling)
            word = first._replace(clue=first.clue or word.clue)
        words[word.letters] = word
    twice = [f"These were given twice, and are used once: {named(repeated)}."] if repeated else []
    return list(words.values()), twice


def is_right_to_left(text: str) -> bool:
    kinds = list(map(unicodedata.bidirectional, text))
    return kinds.count("R") + kinds.count("AL") > kinds.count("L")


def named(words: Sequence[str]) -> str:
    more = len(words) - _MOST_NAMED
    return ", ".join(words[:_MOST_NAMED]) + f" and {more} more" * (more > 0)


def left_out(reasons: dict[str, str]) -> Iterator[str]:
    """A hint for each reason. They are keyed by the words' spellings."""
    for reason in dict.fromkeys(reasons.values()):
        yield f"Left out {named([w for w, own in reasons.items() if own == reason])}. {reason}"
