"""Wordle's marks: reading them, what they say of the answer, and where they disagree.

The game marks the greens first. Then, from the left, each other letter is yellow for as long as the
answer has one of it to spare.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from service.errors import BadInput
from service.games.questions import Guess
from service.words.arrays import Array
from service.words.letters import Alphabet, describe
from service.words.limits import MAX_WORDLE_LETTERS
from service.words.tiles import parse_letters

GREEN, YELLOW, GREY = "g", "y", "."
_MARKS = {
    **dict.fromkeys(
        "g2\U0001f7e9\U0001f7e7", GREEN
    ),  # orange and blue are the high-contrast squares
    **dict.fromkeys("y1\U0001f7e8\U0001f7e6", YELLOW),
    **dict.fromkeys(".-_bx0\u2b1b\u2b1c", GREY),
    "\u2026": GREY * 3,
    " ": "",
    "\ufe0f": "",
}


class Marked(NamedTuple):
    word: str
    marks: str

    def least(self) -> Counter[str]:
        """How many of each letter the answer has, at least."""
        return Counter(letter for letter, mark in zip(*self, strict=True) if mark != GREY)

    def most(self) -> dict[str, int]:
        least = self.least()
        return {letter: least[letter] for letter, mark in zip(*self, strict=True) if mark == GREY}


def parse_guesses(given: Sequence[Guess], length: int | None, alphabet: Alphabet) -> list[Marked]:
    guesses = []
    for number, guess in enumerate(given):
        name, field = f"Guess {number + 1}", f"guesses.{number}"
        word = parse_letters(guess.word, alphabet, MAX_WORDLE_LETTERS, f"{field}.word", name)
        if len(word) != (length := length or len(word)):
            message = f"{name}, {word}, has {len(word)} letters, and the game has {length}."
            raise BadInput(message, f"{field}.word", "conflict")
        if strays := [each for each in guess.marks.strip().lower() if each not in _MARKS]:
            message = (
                f"{name}'s marks cannot hold {describe(strays[0])}. Write g, y, or . for grey."
            )
            raise BadInput(message, f"{field}.marks", "bad_character")
        if len(marks := "".join(map(_MARKS.__getitem__, guess.marks.strip().lower()))) != length:
            message = (
                f"{name}, {word}, has {length} letters and {len(marks)} marks. Give one for each."
            )
            raise BadInput(message, f"{field}.marks", "conflict")
        guesses.append(Marked(word, marks))
    for number, message in _contradictions(guesses):
        raise BadInput(
            f"The marks contradict each other. {message}", f"guesses.{number}.marks", "conflict"
        )
    return guesses


def fitting(
    codes: Array, inventory: str, guesses: Sequence[Marked], loosely: bool = False
) -> Array:
    """Which of these words, as [position, word], could be the answer.

    `loosely` asks only what hard mode does of a guess: it keeps the greens, and uses the yellows.
    """
    fits = np.ones(codes.shape[1], bool)
    for guess in guesses:
        least, most = guess.least(), guess.most()
        for column, letter, mark in zip(codes, *guess, strict=True):
            if mark == GREEN or not loosely:
                fits &= (column == inventory.find(letter)) == (mark == GREEN)
            count = (codes == inventory.find(letter)).sum(axis=0)
            fits &= (count >= least[letter]) & (loosely or count <= most.get(letter, len(codes)))
    return fits


def _contradictions(guesses: Sequence[Marked]) -> Iterator[tuple[int, str]]:
    """Each with the guess that brings it about."""
    names = [f"guess {number} ({guess.word})" for number, guess in enumerate(guesses, 1)]
    for number, guess in enumerate(guesses):
        pairs = list(zip(*guess, strict=True))
        for place, (letter, mark) in enumerate(pairs):
            if mark == YELLOW and (letter, GREY) in pairs[:place]:
                order = f"a grey {letter} is before a yellow one, and the game colours the first"
                yield number, f"In {names[number]}, {order}."
        for earlier in range(number):
            for one, two in ((earlier, number), (number, earlier)):
                clashes = _clashes(guesses[one], guesses[two])
                yield from (
                    (number, f"By {names[one]}, {a}. By {names[two]}, {b}.") for a, b in clashes
                )
        crowding = _crowding(guesses[: number + 1])
        yield from ((number, f"After {names[number]}, {each}.") for each in crowding)


def _clashes(one: Marked, other: Marked) -> Iterator[tuple[str, str]]:
    """What the first says, and what the other says against it."""
    for place, (letter, mark, rival, rival_mark) in enumerate(zip(*one, *other, strict=True), 1):
        if mark == GREEN and (letter == rival) != (rival_mark == GREEN):
            yield (
                f"letter {place} is {letter}",
                "it is not" if letter == rival else f"it is {rival}",
            )
    for letter, most in other.most().items():
        if (least := one.least()[letter]) > most:
            yield f"the answer has {least} of the letter {letter}", f"it has {most or 'none'}"


def _crowding(guesses: Sequence[Marked]) -> Iterator[str]:
    """Whether the letters that must be there have room."""
    least, length = reduce(or_, (guess.least() for guess in guesses)), len(guesses[0].word)
    if least.total() > length:
        yield f"the answer needs {', '.join(sorted(least.elements()))} in only {length} places"
    places = [{(each.word[n], each.marks[n] == GREEN) for each in guesses} for n in range(length)]
    for letter, count in least.items():
        barred = sum(any(green != (own == letter) for own, green in seen) for seen in places)
        if length - barred < count:
            yield f"there is no place left for the yellow {letter}"
