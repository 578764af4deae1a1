"""A word search's grid. Each word is in it exactly once, and its filler spells nothing rude.

A word that is part of a longer one, as cat is of cats, is found there and not hidden again. The one
repeat that cannot be helped is a word that a longer one spells backwards, as star does rat. That is
allowed only in a direction that the puzzle does not use.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from random import Random
from string import ascii_lowercase

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from service.crosswords.slots import Place
from service.make.questions import Compass, Placement
from service.make.slurs import Slurs
from service.make.words import Letters, Word
from service.words.arrays import Array
from service.words.limits import MAX_GRID_SIDE

STEPS: dict[Compass, Place] = {
    "e": (0, 1), "s": (1, 0), "se": (1, 1), "ne": (-1, 1),
    "w": (0, -1), "n": (-1, 0), "nw": (-1, -1), "sw": (1, -1),
}  # fmt: skip
_NO_ROOM = "There was no room. Raise the size, allow more directions, or give fewer words."
_SPOTS_TRIED = 25
_REROLLS = 200
_FEWEST_FILLERS = 12
_EMPTY, _EDGE = 0, 1  # codes of what is no letter


class LetterGrid:
    def __init__(
        self,
        size: int,
        words: Sequence[Word],
        directions: Sequence[Compass],
        slurs: Slurs,
        random: Random,
    ) -> None:
        self._size, self._words, self._directions = size, words, directions
        self._slurs, self._random = slurs, random
        self._fillers = _fillers([letter for word in words for letter in word.letters])
        self._letters = ["", "", *sorted(set(self._fillers))]
        self._codes = {letter: code for code, letter in enumerate(self._letters)}
        # The last cell stands for the edge.
        self._cells = np.append(np.zeros(size * size, "<u4"), np.uint32(_EDGE))
        self._tracks = {direction: _track(size, direction) for direction in STEPS}
        self._every_track = np.concatenate(list(self._tracks.values()))
        self._line_numbers = np.cumsum(self._every_track == size * size)
        self._texts = {word: _text(self._coded(word.letters)) for word in words}
        self._runs: dict[Word, frozenset[int]] = {}
        self.placements: dict[Word, Placement] = {}
        self.reasons: dict[Word, str] = {}
        """Why each word that is not placed was left out."""
        self._crossings = 0

    @property
    def rows(self) -> list[list[str]]:
        codes = self._cells[:-1].reshape(self._size, -1).tolist()
        return [[self._letters[code] for code in row] for row in codes]

    @property
    def merit(self) -> tuple[int, int]:
        return len(self.placements), self._crossings

    @property
    def is_crowded(self) -> bool:
        return _NO_ROOM in self.reasons.values()

    def hide_words(self) -> None:
        shuffled = self._random.sample(self._words, len(self._words))
        for word in sorted(shuffled, key=lambda word: -len(word.letters)):
            if reason := self._hide(word):
                self.reasons[word] = reason

    def fill(self) -> bool:
        """False if no filler was found that spells nothing."""
        rerolled = filler = set(np.flatnonzero(self._cells == _EMPTY).tolist())
        for _ in range(_REROLLS):
            for cell in sorted(rerolled):
                self._cells[cell] = self._codes[self._random.choice(self._fillers)]
            faults = [sorted(filler & run) for run in self._faults(list(self._runs), rerolled)]
            if not (rerolled := {self._random.choice(run) for run in faults}):
                return True
        return False

    def _hide(self, word: Word) -> str | None:
        """Returns the reason, if it cannot."""
        if len(word.letters) < 2:
            return "One letter is too short to hide."
        if len(word.letters) > self._size:
            return _NO_ROOM if len(word.letters) <= MAX_GRID_SIDE else "It is longer than any grid."
        if there := {
            frozenset(run): (way, run) for way, run in self._found(word, self._directions)
        }:
            if len(there) > 1:
                return "It would be found twice, inside longer words."
            self._record(word, *there.popitem()[1])
            return None
        for direction, run in self._spots(word):
            before = self._cells[run]
            self._cells[run] = self._coded(word.letters)
            self._runs[word] = frozenset(run)
            if not any(self._faults(self._words, set(run))):
                self._record(word, direction, run)
                self._crossings += int(np.count_nonzero(before))
                return None
            self._cells[run] = before
            del self._runs[word]
        return _NO_ROOM

    def _record(self, word: Word, direction: Compass, run: list[int]) -> None:
        row, column = divmod(run[0], self._size)
        self._runs[word] = frozenset(run)
        self.placements[word] = {
            "word": word.spelling,
            "letters": word.text,
            "row": row,
            "column": column,
            "direction": direction,
        }

    def _spots(self, word: Word) -> list[tuple[Compass, list[int]]]:
        """Best first: across other words, and in the direction that has been used least."""
        codes, spots = self._coded(word.letters), []
        noise = np.random.default_rng(self._random.getrandbits(64))
        used = Counter(each["direction"] for each in self.placements.values())
        for direction in self._directions:
            runs = sliding_window_view(self._tracks[direction], len(codes))
            held = self._cells[runs]
            shared = held == codes
            # Two shared letters in a row would run one word into another.
            runs_into = (shared[:, 1:] & shared[:, :-1]).any(axis=1)
            fits = (shared | (held == _EMPTY)).all(axis=1) & ~runs_into
            fitting, crossings = runs[fits], np.minimum(shared[fits].sum(axis=1), 2)
            merits = np.sqrt(crossings) * 2 - used[direction] * 0.8 + noise.random(len(crossings))
            for place in np.argsort(-merits)[:_SPOTS_TRIED]:
                spots.append((merits[place], direction, fitting[place].tolist()))
        return [spot[1:] for spot in sorted(spots, reverse=True)[:_SPOTS_TRIED]]

    def _found(
        self, word: Word, directions: Sequence[Compass]
    ) -> Iterator[tuple[Compass, list[int]]]:
        for direction in directions:
            track = self._tracks[direction]
            for start in _places(self._texts[word], _text(self._cells[track])):
                yield direction, track[start : start + len(word.letters)].tolist()

    def _faults(self, words: Sequence[Word], changed: set[int]) -> Iterator[frozenset[int]]:
        """Runs through a changed cell that spell a word or a slur, outside any hidden word."""
        is_changed = np.zeros(len(self._cells), bool)
        is_changed[list(changed)] = True
        track, lines = self._every_track, self._line_numbers
        track = track[np.isin(lines, lines[is_changed[track]], kind="table")]
        codes = self._cells[track]
        text, cells = _text(codes), track.tolist()
        spans = [
            range(start, start + len(word.letters))
            for word in words
            if len(word.letters) > 1
            for start in _places(self._texts[word], text)
        ]
        spans += self._slurs.spans([self._letters[code] for code in codes.tolist()])
        for span in spans:
            run = frozenset(cells[span.start : span.stop])
            if run & changed and not any(run <= own for own in self._runs.values()):
                yield run

    def _coded(self, letters: Letters) -> Array:
        return np.array([self._codes[letter] for letter in letters], "<u4")


def _text(codes: Array) -> str:
    """A character for each cell, so that a line can be searched as a string."""
    return codes.tobytes().decode("utf-32-le")


def _places(part: str, text: str) -> Iterator[int]:
    start = -1
    while (start := text.find(part, start + 1)) >= 0:
        yield start


@cache
def _track(size: int, direction: Compass) -> Array:
    """The cells of every line in a direction, end to end, with the edge before each line."""
    (down, right), inside, track = STEPS[direction], range(size), []
    for row, column in product(inside, inside):
        if not (row - down in inside and column - right in inside):
            line = ((row + n * down, column + n * right) for n in inside)
            track += [size * size, *(r * size + c for r, c in line if r in inside and c in inside)]
    return np.array(track)


def _fillers(letters: list[str]) -> list[str]:
    """Mostly the words' own letters, so that the filler looks like them in any script."""
    others = set(ascii_lowercase) if set(letters) & set(ascii_lowercase) else set()
    for letter in sorted(set(letters)):
        script = unicodedata.name(letter[0], "").partition(" ")[0]
        near = map(chr, range(max(ord(letter[0]) - 6, 0), ord(letter[0]) + 7))
        if len(others.union(letters)) < _FEWEST_FILLERS:
            others |= {
                each
                for each in near
                if each.isalnum() and each == each.casefold()
                if unicodedata.name(each, "").partition(" ")[0] == script
            }
    return letters * 2 + sorted(others)
