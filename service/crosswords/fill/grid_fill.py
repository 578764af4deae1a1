"""Runs the filler for a request, and reports on each fill, or on what stands in the way of one."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from statistics import mean
from typing import NamedTuple, cast

import numpy as np

from service.clues.answers import Answers
from service.clues.results import labelled
from service.clues.scorer import Prediction
from service.crosswords.fill.backtracker import Fill
from service.crosswords.fill.blame import hardest_corner, impossible_corner
from service.crosswords.fill.filler import Filler
from service.crosswords.fill.lexicon import Lexicon, pack_lexicon
from service.crosswords.fill.merits import merits_for_clue, merits_of
from service.crosswords.fill.relatives import roots_of
from service.crosswords.fill.variety import varied
from service.crosswords.puzzle import Puzzle
from service.crosswords.questions import FillEntry, FillReport
from service.crosswords.slots import EMPTY, Place
from service.questions.budget import Budget
from service.snapshot.library import Snapshot
from service.words.arrays import Array, Arrays
from service.words.criteria import Criteria, exactly
from service.words.entries import make_entry
from service.words.filters import matching
from service.words.merged_shelves import is_bank_only
from service.words.seeds import Seed, number_of

_MOST_NAMED = 12


class Filled(NamedTuple):
    fills: list[list[str]]
    reports: list[FillReport]
    blocked_by: list[str]
    hints: list[str]


def lexicon_for(snapshot: Snapshot, answers: Answers, length: int) -> Lexicon:
    """The lexicon that every unclued slot of this length shares."""

    def make() -> Arrays:
        shelf = answers.shelf(length)
        return pack_lexicon(shelf, np.arange(shelf.size), merits_of(shelf))

    key = answers.versions, f"lexicon-{length}"
    return snapshot.cache.derived(key, make, partial(Lexicon, len(answers.inventory)))


class GridFill:
    """One request's grid, as the filler sees it."""

    def __init__(
        self,
        snapshot: Snapshot,
        answers: Answers,
        puzzle: Puzzle,
        options: Sequence[Array],
        predictions: Mapping[int, Prediction],
        lexicon_of: Callable[[int], Lexicon] | None = None,
    ) -> None:
        """`options` has the rows that each slot may take. `lexicon_of` is given a length."""
        lexicon_of = lexicon_of or partial(lexicon_for, snapshot, answers)
        self._snapshot, self._answers, self._clued = snapshot, answers, predictions.keys()
        self._puzzle, self._slots = puzzle, puzzle.slots
        self._lexicons: dict[int, Lexicon] = {}
        self._domains: dict[int, int] = {}
        self._given = {tuple(map(answers.inventory.find, s.pattern)) for s in self._slots if s.full}
        opened = [index for index, slot in enumerate(self._slots) if not slot.full]
        self._unfit = [index for index in opened if not len(options[index])]
        shared: dict[int, int] = {}  # slots with one pattern have the same options
        for index in () if self._unfit else opened:
            rows, shelf = options[index], answers.shelf(len(self._slots[index].cells))
            if prediction := predictions.get(index):
                arrays = pack_lexicon(
                    shelf, rows, merits_for_clue(prediction.likelihoods, shelf.tags[rows])
                )
                self._lexicons[index] = Lexicon(len(answers.inventory), arrays)
                self._domains[index] = (1 << len(rows)) - 1
            else:
                self._lexicons[index] = lexicon = lexicon_of(shelf.length)
                if id(rows) not in shared:
                    shared[id(rows)] = lexicon.among(rows, shelf.size)
                self._domains[index] = shared[id(rows)]

    def filler(self, budget: Budget, seed: Seed | None) -> Filler:
        @cache
        def roots(index: int, option: int) -> frozenset[str]:
            return roots_of(self.entry(index, option)["word"], self._snapshot.alphabet)

        number = None if seed is None else number_of(seed)
        return Filler(
            self._slots, self._lexicons, self._domains, self._given, roots, budget, number
        )

    def run(
        self,
        wanted: int,
        seed: Seed | None,
        effort: float,
        budget: Budget,
        most_effort: float = math.inf,
    ) -> Filled:
        """The efforts are those of `Filler.best_fills`. Giving up at the second blames nothing."""
        if self._unfit:
            return self._blocked(
                self._unfit, f"There is no fill: no entry fits {self._named(self._unfit)}."
            )
        if seed is not None and self._domains:
            self._lexicons, self._domains = varied(
                self._slots, self._lexicons, self._domains, self._clued, number_of(seed), budget
            )
        filler = self.filler(budget, seed)
        if fills := filler.best_fills(wanted, effort, most_effort):
            reports = list(map(self._report, fills))
            grids = list(map(self._rows, reports))
            return Filled(grids, reports, [], list(self._non_words(reports[0])))
        if most_effort < math.inf:
            return Filled([], [], [], [])
        if budget.left() <= 0:
            corner = hardest_corner(filler.search, list(self._domains))
            stuck = f" The search failed most around {self._named(corner)}." if corner else ""
            return self._blocked(corner, f"No fill was found in time.{stuck}")
        was_complete = budget.complete
        corner = impossible_corner(filler.search, self._domains, self._given)
        budget.complete = was_complete  # the proof stands, even if the corner could be smaller
        return self._blocked(
            corner, f"There is no fill: no set of different entries fits {self._named(corner)}."
        )

    def _rows(self, report: FillReport) -> list[str]:
        letters: dict[Place, str] = {}
        for slot, entry in zip(self._slots, report["entries"], strict=True):
            letters.update(zip(slot.cells, entry["letters"], strict=True))
        spare = (self._snapshot.alphabet.vowels or self._answers.inventory)[0]
        return self._puzzle.rows_with(letters, spare)

    def _named(self, slots: list[int]) -> str:
        return _listed([f"{self._slots[n].name} ({self._slots[n].pattern})" for n in sorted(slots)])

    def _blocked(self, corner: list[int], hint: str) -> Filled:
        cells = {cell for index in corner for cell in self._slots[index].cells}
        if causes := [s.name for s in self._slots if s.full and not cells.isdisjoint(s.cells)]:
            hint += f" Change or move {_listed(causes, 'or')}, or add a block there."
        elif any(self._slots[index].pattern.strip(EMPTY) for index in corner):
            hint += " Change a letter, or add a block there."
        elif corner:
            hint += " Add a block there, or allow more words."
        return Filled([], [], [self._slots[index].key for index in sorted(corner)], [hint])

    def entry(self, index: int, option: int) -> FillEntry:
        slot = self._slots[index]
        entry, known = make_entry(slot.pattern, 0, 0, slot.pattern), False
        for shelf in self._answers.shelves([len(slot.cells)]):
            if slot.full:
                rows = matching(shelf, Criteria(exactly(slot.pattern).pattern))
            else:
                rows = self._lexicons[index].rows[option : option + 1]
            if len(rows):
                [entry], known = labelled(shelf, rows), not is_bank_only(shelf, rows)[0]
        place = {"number": slot.number, "direction": slot.direction}
        return cast(FillEntry, {**place, **entry, "known": known, "given": slot.full})

    def _report(self, fill: Fill) -> FillReport:
        entries = [self.entry(index, fill.get(index, -1)) for index in range(len(self._slots))]
        scores = [entry["score"] for entry in entries]
        return {"entries": entries, "mean_score": round(mean(scores), 2), "min_score": min(scores)}

    def _non_words(self, report: FillReport) -> Iterator[str]:
        pairs = zip(self._slots, report["entries"], strict=True)
        if unknown := [
            f"{s.name} ({s.pattern})" for s, entry in pairs if s.full and not entry["known"]
        ]:
            opening = "The given answers were kept" if self._domains else "The grid is full already"
            yield f"{opening}, but the dictionary does not have {_listed(unknown, 'or')}."


def _listed(items: list[str], joiner: str = "and") -> str:
    if len(items) > _MOST_NAMED:
        items = [*items[: _MOST_NAMED - 1], f"{len(items) - _MOST_NAMED + 1} more"]
    return f" {joiner} ".join(filter(None, (", ".join(items[:-1]), items[-1])))
