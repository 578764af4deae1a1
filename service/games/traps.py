"""Looks ahead for a guess that will win within six.

The guess that is best on average may lead to a trap such as ?ATCH, where hard mode can try only one
word a turn. This plays a few of the best guesses out, as far as a fixed effort allows.
"""

import numpy as np

from service.games.guesses import ranked
from service.words.arrays import Array

TURNS = 6
_TRIED = 4  # at each later turn
_MOST_ANSWERS = 300
_SPARE_TURNS = 4  # with more, only hard mode can be trapped
_EFFORT, _EFFORT_PER_STEP = 3_000_000, 20_000  # in pairs of a guess and an answer


class Lookahead:
    def __init__(self, words: Array, hard: bool) -> None:
        """`words` are all the guesses that are allowed now. The methods take places among them."""
        self._words, self._hard, self._effort = words, hard, _EFFORT

    def first_sure(self, guesses: Array, marks: Array, answers: Array, turns: int) -> int:
        """Of the best few guesses, the first that wins in time; or 0, if none is known to."""
        if turns < len(answers) <= _MOST_ANSWERS and (self._hard or turns <= _SPARE_TURNS):
            pool = np.arange(self._words.shape[1])
            for place, (guess, own) in enumerate(zip(guesses, marks, strict=True)):
                if self._wins(guess, own, answers, pool, turns):
                    return place
        return 0

    def _wins(self, guess: int, marks: Array, answers: Array, pool: Array, turns: int) -> bool:
        """A part with fewer answers than turns is won. The likeliest traps are tried first."""
        values, sizes = np.unique(marks[answers != guess], return_counts=True)
        return all(
            self._is_won(answers[marks == mark], self._allowed(pool, guess, mark), turns - 1)
            for mark in sorted(
                values[sizes >= turns].tolist(), key=lambda m: -self._digits(m).sum()
            )
        )

    def _is_won(self, answers: Array, pool: Array, turns: int) -> bool:
        self._effort -= len(pool) * (len(answers) + 5) + _EFFORT_PER_STEP
        if turns < 2 or self._effort < 0:
            return False
        words, own = self._words, np.isin(pool, answers).astype(float)
        places, marks = ranked(words[:, pool], words[:, answers], np.ones(len(answers)), own)
        best = zip(pool[places[:_TRIED]], marks, strict=False)
        return any(self._wins(guess, each, answers, pool, turns) for guess, each in best)

    def _allowed(self, pool: Array, guess: int, mark: int) -> Array:
        if not self._hard:
            return pool
        letters, digits, words = self._words[:, guess], self._digits(mark), self._words[:, pool]
        fits = (words[digits == 2] == letters[digits == 2, None]).all(axis=0)
        for letter in letters[digits == 1]:
            fits &= (words == letter).sum(axis=0) >= np.count_nonzero(digits[letters == letter])
        return np.asarray(pool[fits])

    def _digits(self, mark: int) -> Array:
        """2 is green, and 1 is yellow."""
        return np.asarray(mark // 3 ** np.arange(len(self._words)) % 3)
