"""A grid of a size or a pattern, with its theme placed and the rest filled with cluable answers.

Each try gets a limited effort, and the next has other blocks or other places for the theme. A fill
with an answer that cannot be clued fairly is tried again without that answer.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache, partial, reduce
from operator import and_
from random import Random

import numpy as np

from service.clues.answers import Answers
from service.crosswords.fill.answer import fitting_rows
from service.crosswords.fill.grid_fill import GridFill
from service.crosswords.grid import Grid
from service.crosswords.puzzle import Puzzle, parse_puzzle
from service.crosswords.slots import EMPTY
from service.crosswords.typed_grids import parse_grid
from service.errors import BadInput
from service.make.crossword.blocks import blocked_rows
from service.make.crossword.cluable import cluable
from service.make.crossword.clues import Cluer
from service.make.crossword.themes import size_for, with_theme
from service.make.questions import MakeCrosswordRequest
from service.make.words import Word
from service.questions.budget import Budget
from service.snapshot.library import Snapshot
from service.words.arrays import Array
from service.words.limits import MAX_MADE_SIDE
from service.words.shelves import NO_ROWS

_EFFORT_PER_SLOT = 4_500  # to improve a fill
_FIRST_EFFORT_PER_SLOT = 700  # to find one. It grows with each try
_SOUND_MERIT = 0.0
_FEWEST_SHORT_WORDS = 200
_MOST_TRIES = 100
_TRIES_PER_SIZE = 6
_EASE_PER_TRY, _MOST_EASE = 0.03, 0.3


class Maker:
    def __init__(
        self,
        snapshot: Snapshot,
        request: MakeCrosswordRequest,
        theme: Sequence[Word],
        random: Random,
        budget: Budget,
    ) -> None:
        self._snapshot, self._request = snapshot, request
        self._random, self._budget = random, budget
        self._theme = {snapshot.alphabet.fold(word.spelling): word for word in theme}
        self._lexicon = partial(cluable, snapshot, request.difficulty or "easy")
        self._refused: set[str] = set()
        self._blame = ""

    def grid(self) -> tuple[Grid, list[Word], Cluer]:
        """With the answer of each slot."""
        for number, puzzle in enumerate(self._puzzles()):
            while found := self._fill(puzzle, 1 + number / 16):
                grid, words = found
                cluer = Cluer(self._snapshot, words, self._request.difficulty)
                free = {w for w, slot in zip(words, puzzle.slots, strict=True) if not slot.full}
                if not (unfair := self._unfair(words, free, cluer)):
                    return grid, words, cluer
                self._refused.update(word.text for word in unfair)
            if self._blame:
                break
        raise self._problem()

    def _puzzles(self) -> Iterator[Puzzle]:
        request, alphabet, theme = self._request, self._snapshot.alphabet, list(self._theme)
        given = request.rows and parse_puzzle(request.rows, request.clues, alphabet, request.cells)
        size, counted = 0 if given else size_for(theme, request.size), cache(self._count)
        if not given and sum(counted(EMPTY * n) for n in (3, 4, 5)) < _FEWEST_SHORT_WORDS:
            raise self._too_few_words()
        for number in range(_MOST_TRIES):
            if self._budget.left() <= 0:
                return
            if given:
                rows = with_theme(given, theme, self._random)
            else:
                more = 0 if request.size or not theme else number // _TRIES_PER_SIZE * 2
                grown = min(size + more, MAX_MADE_SIDE)
                ease = min(_EASE_PER_TRY * (number + len(theme) / 3), _MOST_EASE)
                rows = blocked_rows(grown, theme, counted, self._random, ease)
            if rows:
                yield parse_puzzle(rows, request.clues, alphabet, request.cells)

    def _count(self, pattern: str) -> int:
        if len(pattern) not in self._snapshot.layers.lengths:
            return 0
        lexicon, inventory = self._lexicon(len(pattern)), self._snapshot.layers.inventory
        having = (
            each[inventory.index(letter)] if letter in inventory else 0
            for each, letter in zip(lexicon.having, pattern, strict=True)
            if letter != EMPTY
        )
        sound = lexicon.at_least(_SOUND_MERIT) or lexicon.at_least(-math.inf)
        return reduce(and_, having, sound).bit_count()

    def _fill(self, puzzle: Puzzle, patience: float) -> tuple[Grid, list[Word]] | None:
        snapshot, slots, options = self._snapshot, puzzle.slots, cache(self._options)
        answers, seed = Answers(snapshot, with_bank=False), self._random.getrandbits(64)
        fitting = [options(slot.pattern) for slot in slots]
        fill = GridFill(snapshot, answers, puzzle, fitting, {}, self._lexicon)
        is_only_try = self._request.rows and not self._theme
        first = math.inf if is_only_try else _FIRST_EFFORT_PER_SLOT * len(slots) * patience
        filled = fill.run(1, seed, _EFFORT_PER_SLOT * len(slots), self._budget, first)
        if not filled.fills:
            self._blame = filled.hints[0] if is_only_try else ""
            return None
        words = []
        for index, entry in enumerate(filled.reports[0]["entries"]):
            word = self._theme.get(entry["letters"]) or Word(entry["word"], ())
            clue = puzzle.clues.get(index) or word.clue
            words.append(Word(word.spelling, tuple(entry["letters"]), clue))
        return parse_grid(filled.fills[0], puzzle.grid.marked(), str), words

    def _options(self, pattern: str) -> Array:
        if len(pattern) not in self._snapshot.layers.lengths:
            return NO_ROWS
        shelf, among = self._snapshot.shelf(len(pattern)), np.sort(self._lexicon(len(pattern)).rows)
        return fitting_rows(shelf, pattern, self._request.filters, self._refused, among)

    def _unfair(self, words: list[Word], free: set[Word], cluer: Cluer) -> set[Word]:
        """Of the filler's words, those with no clue, those given away, and forms of one word."""
        unfair = {word for word in free if not cluer.clue_for(word, None)}
        unfair.update(other for word in words if word.clue for other in cluer.given_away(word.clue))
        for forms in cluer.relatives():
            unfair.update([word for word in forms if word in free][:1])
        return unfair & free

    def _problem(self) -> BadInput:
        request = self._request
        if self._blame:
            message = f"{self._blame} Only answers that can be clued were tried."
            return BadInput(message, "rows", "conflict")
        if self._theme:
            other = "other rows" if request.rows else "another size"
            return BadInput(
                "No fill was found around the theme. Entries fit best in pairs of one length. Give "
                f"fewer or shorter ones, {other} or another seed; or give them as words, for a "
                "criss-cross.",
                "theme",
                "conflict",
            )
        return self._too_few_words()

    def _too_few_words(self) -> BadInput:
        return BadInput(
            f"No fill was found with the answers of {self._snapshot.name} that can be clued. "
            "Loosen the filters, choose a smaller size, or give words, for a criss-cross.",
            "size",
            "conflict",
        )
