"""Solves a grid by belief propagation between its slots and its cells.

Each slot tells each of its cells how likely each letter is, given what its other cells have been
told by the slots that cross them. A slot's answer is one of its candidates, a run of words, or any
letters at all, so a missing answer bends its crossings and does not break them. Once beliefs have
settled, the surest cells are written in a few at a time, so that a toss-up between two words is
settled the same way in all their cells.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from service.crosswords.grids import Place
from service.search.budget import Budget
from service.search.solving.unknown import LetterModel, WordRuns, best_places
from service.words.arrays import Array

_ROUNDS = 16
_ROUNDS_A_REVIEW = 3
_SHORTLIST = 1_500
_DAMPING = 0.3
# Two slots that cross both count how common a letter is, so this much of one count is taken out.
_PRIOR_SHARE = 0.7
_WORTH_A_SEARCH = 1e-3  # for runs of words, if so much of a slot's belief is unexplained
_SETTLED = 0.995
_MAX_STEPS = 30
# Loops in the grid bring a belief back as its own support, so confidences are tempered by this.
_SOFTNESS = 0.8


class Odds(NamedTuple):
    """What is known of a slot before its crossings are heard."""

    cells: list[Place]
    codes: Array
    """[position, candidate]"""
    likelihoods: Array
    """Logarithms, given that the answer is a candidate."""
    unknown: float
    """The chance that it is not."""
    enumeration: tuple[int, ...] = ()
    clued: bool = False


class Solution(NamedTuple):
    letters: dict[Place, int]
    confidences: dict[Place, float]


class _SlotBelief:
    def __init__(self, odds: Odds, letters: int) -> None:
        self.cells, self.clued, self._odds = odds.cells, odds.clued, odds
        self.heard = np.ones((len(odds.cells), letters))
        """[position, letter]: what its cells have been told by everything else."""
        self.said = np.ones(self.heard.shape) / letters
        self._unknown = min(odds.unknown, 0.95)
        # The longer an unknown answer is, the likelier it is to be several words.
        in_runs = (len(odds.cells) - 2) / 7
        self._in_runs = 0.95 if odds.enumeration[1:] else float(np.clip(in_runs, 0, 0.9))
        self._codes, self._chances = np.zeros((len(odds.cells), 0), np.intp), np.zeros(0)
        self.unexplained = 0.0
        """How much of its belief is in letters that no shortlisted answer has."""

    def review(self, runs: WordRuns | None) -> None:
        """Shortlist the answers that best suit what it has heard."""
        odds = self._odds
        logs = np.log(self.heard + 1e-30, dtype=np.float32)
        merits = odds.likelihoods + sum(map(np.take, logs, odds.codes))
        best = best_places(merits, _SHORTLIST)
        self._codes = odds.codes[:, best].astype(np.intp)
        self._chances = (1 - self._unknown) * np.exp(odds.likelihoods[best], dtype=float)
        if runs and self._in_runs:
            codes, chances = runs.likeliest(self.heard, odds.enumeration)
            self._codes = np.hstack((self._codes, codes))
            self._chances = np.append(self._chances, self._unknown * self._in_runs * chances)

    def speak(self, model: LetterModel, damping: float) -> None:
        heard, size = self.heard + 1e-30, self.heard.shape[1]
        places = self._codes + size * np.arange(len(heard))[:, None]
        suits = heard.take(places)
        beliefs = self._chances * suits.prod(axis=0)
        listed = np.bincount(places.ravel(), (beliefs / suits).ravel(), heard.size)
        any_letters = self._unknown * (1 - self._in_runs) * model.messages(heard)
        unexplained = float(any_letters[0] @ heard[0])
        self.unexplained = unexplained / (unexplained + beliefs.sum() + 1e-300)
        said = listed.reshape(heard.shape) + any_letters + 1e-300
        self.said = (1 - damping) * said / said.sum(axis=1, keepdims=True) + damping * self.said


class Propagation:
    def __init__(
        self,
        odds: Sequence[Odds],
        given: dict[Place, int],
        model: LetterModel,
        runs: WordRuns,
    ) -> None:
        """`given` has the codes of the letters that are written in already; -1 if none has one."""
        self._model, self._runs, self._written = model, runs, dict(given)
        self._prior = model.prior**_PRIOR_SHARE
        self._beliefs = [_SlotBelief(each, len(model.prior)) for each in odds]
        self._cells: dict[Place, list[tuple[_SlotBelief, int]]] = {}
        for belief in self._beliefs:
            for position, place in enumerate(belief.cells):
                self._cells.setdefault(place, []).append((belief, position))
        for place, letter in given.items():
            self._write(place, letter)

    def solve(self, budget: Budget) -> Solution:
        """Every open cell of a slot gets a letter, however little time there is."""
        early: dict[Place, Array] = {}
        for number in range(_ROUNDS):
            budget.report("Weighing crossings", number, _ROUNDS)
            for belief in self._beliefs:
                if budget.stop_if_late():
                    break
                if number % _ROUNDS_A_REVIEW == 0:
                    searches = number and belief.unexplained > _WORTH_A_SEARCH
                    belief.review(self._runs if searches else None)
                self._pass_on(belief, _DAMPING * bool(number))
            if budget.stop_if_late():
                break
            early = self._open_cells() if number == 1 else early
            # By the second review, runs of words have been heard too.
            if number > _ROUNDS_A_REVIEW and not _doubtful(self._open_cells()):
                break
        chances = self._open_cells()
        self._settle(budget)
        letters = self._written | {p: int(each.argmax()) for p, each in self._open_cells().items()}
        confidences = {place: _tempered(each, letters[place]) for place, each in chances.items()}
        # With no clue, a region talks itself into one of many fills. Early beliefs are fairer.
        for place, each in early.items():
            if not any(belief.clued for belief, _ in self._cells[place]):
                confidences[place] = min(confidences[place], _tempered(each, letters[place]))
        return Solution(letters, confidences)

    def _settle(self, budget: Budget) -> None:
        for _ in range(_MAX_STEPS):
            if budget.stop_if_late():
                return
            open_cells = self._open_cells()
            if not (doubtful := _doubtful(open_cells)):
                return
            for place in doubtful[: 1 + len(doubtful) // 6]:
                self._write(place, int(open_cells[place].argmax()))
            stirred = dict.fromkeys(b for place in doubtful for b, _ in self._cells[place])
            for belief in [*stirred] * 2:
                if not budget.stop_if_late():
                    self._pass_on(belief, 0)

    def _pass_on(self, belief: _SlotBelief, damping: float) -> None:
        belief.speak(self._model, damping)
        messages = belief.said / self._prior
        messages /= messages.max(axis=1, keepdims=True)
        for place, message in zip(belief.cells, messages, strict=True):
            for other, position in self._cells[place]:
                if other is not belief and place not in self._written:
                    other.heard[position] = message

    def _write(self, place: Place, letter: int) -> None:
        self._written[place] = letter
        for belief, position in self._cells.get(place, ()):
            belief.heard[position] = np.arange(len(self._prior)) == letter

    def _open_cells(self) -> dict[Place, Array]:
        """The chance of each letter, in each cell that is not written in."""
        found: dict[Place, Array] = {}
        for belief in self._beliefs:
            chances = (belief.said + 1e-200) * (belief.heard + 1e-100)
            found.update(zip(belief.cells, chances / chances.sum(1, keepdims=True), strict=True))
        return {place: each for place, each in found.items() if place not in self._written}


def _tempered(chances: Array, letter: int) -> float:
    softened = chances**_SOFTNESS
    return float(softened[letter] / softened.sum())


def _doubtful(cells: dict[Place, Array]) -> list[Place]:
    """The surest first."""
    sureness = (
        dict(zip(cells, np.max([*cells.values()], axis=1).tolist(), strict=True)) if cells else {}
    )
    return sorted((p for p in cells if sureness[p] < _SETTLED), key=lambda p: -sureness[p])
