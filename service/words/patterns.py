"""The pattern language. A pattern is runs of cells, with a star between each two runs."""

import re
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

from service.errors import BadInput
from service.words.letters import (
    APOSTROPHES,
    DASHES,
    JOINERS,
    LINE_ENDS,
    Alphabet,
    describe,
    is_accent,
)

_BLANKS = "?._"
_MAX_RANGE = 128
_CLASS = re.compile(r"\[[^\[\]]*\]")
_TOKEN = re.compile(rf"{_CLASS.pattern}|.", re.DOTALL)
_CLASS_MEMBER = re.compile(rf"(.)(?:[{re.escape(DASHES)}](.))?", re.DOTALL)
_NO_APOSTROPHES = str.maketrans("", "", APOSTROPHES + JOINERS)
_ADVICE = {
    "%": "Write * for any run of letters, or ? for one blank.",
    "[": "It is unclosed: end the class with ], as in [abc].",
    "]": "It closes no class: write one as [abc].",
}


class Cell(NamedTuple):
    """What one square may hold: one of `letters` or, if `negated`, anything else."""

    letters: str
    negated: bool = False

    def admits(self, letter: str) -> bool:
        return (letter in self.letters) != self.negated

    @property
    def known(self) -> bool:
        return len(self.letters) == 1 and not self.negated

    @property
    def is_class(self) -> bool:
        return bool(self.letters) and not self.known


BLANK = Cell("", negated=True)
Run = tuple[Cell, ...]


@dataclass(frozen=True)
class Pattern:
    text: str
    """The pattern as understood, with `?` for blanks."""
    runs: tuple[Run, ...]

    @property
    def starred(self) -> bool:
        return len(self.runs) > 1

    @property
    def min_length(self) -> int:
        return sum(map(len, self.runs))

    @property
    def floating(self) -> tuple[Run, ...]:
        """The runs between two stars, whose place the word's length does not fix."""
        return self.runs[1:-1]

    def anchored(self, length: int) -> Run:
        """The cells of a word of this length, as far as the first and last runs fix them."""
        if not self.starred:
            return self.runs[0]
        head, tail = self.runs[0], self.runs[-1]
        return head + (BLANK,) * (length - len(head) - len(tail)) + tail

    def placed(self, length: int) -> list[tuple[int, Cell]]:
        """The anchored cells that are not blanks, with their positions."""
        head, tail = self.runs[0], self.runs[-1] if self.starred else ()
        cells = (*enumerate(head), *enumerate(tail, length - len(tail)))
        return [(position, cell) for position, cell in cells if cell.letters]


ANYTHING = Pattern("*", ((), ()))


def parse_pattern(typed: str, alphabet: Alphabet, field: str = "pattern") -> Pattern:
    text = unicodedata.normalize("NFKC", typed.strip(LINE_ENDS).translate(_NO_APOSTROPHES))
    blanks = _blank_marks(_CLASS.sub("", text))
    runs: list[list[Cell]] = [[]]
    echo = ""
    for token in _TOKEN.findall(text):
        if len(token) > 1:
            cell, shown = _parse_class(token, alphabet, field)
            runs[-1].append(cell)
            echo += shown
        elif token in blanks:
            runs[-1].append(BLANK)
            echo += "?"
        elif token in "@#":
            if not alphabet.vowels:
                raise BadInput(
                    f"The language {alphabet.language} has no vowel letters. Write ? for {token}.",
                    field,
                    "unsupported",
                )
            runs[-1].append(Cell(alphabet.vowels, negated=token == "#"))
            echo += token
        elif token == "*":
            if not echo.endswith("*"):
                runs.append([])
                echo += "*"
        elif token.isalnum() or unicodedata.category(token)[0] == "M":
            letters = alphabet.fold(token)
            runs[-1].extend(map(Cell, letters))
            echo += letters
        elif token not in " " + DASHES:
            advice = _ADVICE.get(token, "Write letters, ? for a blank, *, @, # or [abc].")
            raise BadInput(
                f"A pattern cannot hold {describe(token)}. {advice}", field, "bad_character"
            )
    if not echo:
        raise BadInput(
            "The pattern is empty. Write letters with ? for each blank, as in la?c.", field, "empty"
        )
    return Pattern(echo, tuple(map(tuple, runs)))


def has_gaps_for_blanks(typed: str) -> bool:
    return _blank_marks(unicodedata.normalize("NFKC", typed)) != _BLANKS


def _blank_marks(text: str) -> str:
    """Dashes, or else spaces, are blanks only in a pattern with no clearer mark."""
    if any(mark in text for mark in _BLANKS + "*"):
        return _BLANKS
    return DASHES if any(dash in text for dash in DASHES) else " "


def _parse_class(token: str, alphabet: Alphabet, field: str) -> tuple[Cell, str]:
    negated = token[1] in "^!"
    body = "".join(c for c in token[1 + negated : -1] if c != " " and not is_accent(c))
    letters: set[str] = set()
    shown = ""
    for first, last in _CLASS_MEMBER.findall(body):
        low, high = (_class_letter(each, alphabet, field) for each in (first, last or first))
        if not 0 <= ord(high) - ord(low) < _MAX_RANGE:
            message = f"The range {low}-{high} must run forwards within one alphabet, as in [a-m]."
            raise BadInput(message, field, "invalid")
        span = map(chr, range(ord(low), ord(high) + 1))
        letters.update(letter for letter in span if alphabet.fold(letter) == letter)
        shown += f"{low}-{high}" if last else low
    if not letters:
        raise BadInput("A class is empty. List its letters, as in [abc].", field, "invalid")
    return Cell("".join(sorted(letters)), negated), f"[{'^' * negated}{shown}]"


def _class_letter(character: str, alphabet: Alphabet, field: str) -> str:
    letter = alphabet.fold(character)
    if len(letter) != 1:
        raise BadInput(
            f"A class cannot hold {describe(character)}. List single letters or ranges: [abx-z].",
            field,
            "invalid",
        )
    return letter
