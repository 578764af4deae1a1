"""Crossing slots, up to a whole grid: candidates for each slot, and whole fills."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np

from service.clues.answers import Answers
from service.clues.clue import Clue, misfit_enumerations, parse_clue
from service.clues.scorer import Prediction
from service.clues.setup import scorer_of, warm_scorer
from service.crosswords.fill.grid_fill import GridFill, lexicon_for
from service.crosswords.fill.slot_lists import SlotLists, SlotParts
from service.crosswords.fill.support import Options, weigh
from service.crosswords.puzzle import parse_puzzle
from service.crosswords.questions import Grid, GridRequest
from service.crosswords.slots import EMPTY, Slot, places_of
from service.crosswords.typed_grids import trailing_spaces
from service.questions.budget import Budget
from service.questions.results import no_effect_hints, with_hints
from service.snapshot.library import Snapshot
from service.words.arrays import Array
from service.words.criteria import Criteria
from service.words.filters import matching
from service.words.merged_shelves import is_bank_only
from service.words.patterns import BLANK, Cell, Pattern
from service.words.shelves import ALL_ROWS, Shelf
from service.words.terms import stemmer
from service.words.tiles import parse_word

_MERIT_PER_POINT = 0.09
# Reworking is limited by effort and not by the clock, so that a fill can be repeated. This much
# takes about half of the budget on a modest machine.
_EFFORT_PER_SECOND = 120_000
_SECONDS_PER_ENTRY = 4e-5  # to report it
_SECONDS_PER_SLOT = 1e-4  # to order its candidates, and list the first few


def warm(snapshot: Snapshot, request: GridRequest) -> None:
    puzzle = parse_puzzle(request.rows, request.clues, snapshot.alphabet, request.cells)
    answers, lengths = Answers(snapshot, bool(request.clues)), [len(s.cells) for s in puzzle.slots]
    shelves = answers.shelves(lengths)
    if request.fills:
        stemmer(snapshot.language)
        for shelf in shelves:
            lexicon_for(snapshot, answers, shelf.length)
    if request.clues:
        clued = {lengths[index] for index in puzzle.clues}
        warm_scorer(snapshot, [s for s in shelves if s.length in clued], request.cryptic)


def answer(snapshot: Snapshot, request: GridRequest, budget: Budget) -> Grid:
    puzzle = parse_puzzle(request.rows, request.clues, snapshot.alphabet, request.cells)
    answers, slots = Answers(snapshot, bool(request.clues)), puzzle.slots
    clues = {
        index: parse_clue(text, snapshot.alphabet, f"clues.{slots[index].key}")
        for index, text in puzzle.clues.items()
    }
    listed = sorted(set(places_of(request.slots, slots, "slots"))) or range(len(slots))
    options, predictions = slot_options(snapshot, answers, request, slots, clues, budget)
    reserve = budget.seconds * (0.7 if request.fills else 0.3) + len(slots) * _SECONDS_PER_SLOT
    supports = weigh(slots, options, len(answers.inventory), budget, reserve)
    parts = [SlotParts(slots[n], options[n], supports[n], predictions.get(n)) for n in listed]
    lists = SlotLists(snapshot, answers, parts)
    lists.grow(request.limit, budget, budget.seconds * (0.6 if request.fills else 0.05))
    reply: Grid = {"dictionary": snapshot.name, "slots": lists.slots, "fills": [], "complete": True}
    if request.fills:
        budget.set_aside(request.fills * len(slots) * _SECONDS_PER_ENTRY)
        fill = GridFill(snapshot, answers, puzzle, [each.rows for each in options], predictions)
        effort = _EFFORT_PER_SECOND * request.seconds(snapshot.settings.max_timeout_ms)
        filled = fill.run(request.fills, request.seed, effort, budget)
        reply["fills"], reply["fill_reports"] = filled.fills, filled.reports
        if not filled.fills:
            reply["blocked_by"] = filled.blocked_by
        with_hints(reply, filled.hints)
    else:
        with_hints(reply, no_effect_hints("fills", seed=request.seed is not None))
    with_hints(reply, no_effect_hints("clues", cryptic=request.cryptic and not clues))
    reply["complete"] = budget.complete
    if request.cells:
        reply["cells"] = puzzle.grid.marked()
    clued = ((slots[index].name, len(slots[index].cells), clue) for index, clue in clues.items())
    return with_hints(reply, trailing_spaces(request.rows), misfit_enumerations(clued))


def slot_options(
    snapshot: Snapshot,
    answers: Answers,
    request: GridRequest,
    slots: Sequence[Slot],
    clues: dict[int, Clue],
    budget: Budget,
) -> tuple[list[Options], dict[int, Prediction]]:
    """A clue's likelihoods take the place of scores, so a confident one sways its crossings."""
    refused = {parse_word(word, snapshot.alphabet, "exclude") for word in request.exclude}
    fitting = cache(lambda pattern, clued: _fitting(answers, request, refused, pattern, clued))
    options: list[Options] = [fitting(s.pattern, n in clues) for n, s in enumerate(slots)]
    predictions = {}
    if clues:
        scorer = scorer_of(snapshot, request.cryptic, request.hides_offensive)
        reserve = budget.seconds / 2
        for index, clue in sorted(clues.items(), key=lambda item: len(options[item[0]].rows)):
            rows = options[index].rows
            if len(rows) and not budget.stop_if_late(reserve):
                shelf = answers.shelf(len(slots[index].cells))
                predictions[index] = prediction = scorer.score(
                    clue, [(shelf, rows)], budget, reserve
                )
                options[index] = options[index]._replace(merits=prediction.likelihoods)
    return options, predictions


def _fitting(
    answers: Answers, request: GridRequest, refused: Collection[str], pattern: str, clued: bool
) -> Options:
    """The entries that fit a pattern. Only a slot with a clue may take a bank-only answer."""
    if len(pattern) not in answers.lengths:
        return Options(np.zeros(0, int), np.zeros((len(pattern), 0), np.uint8), np.zeros(0))
    shelf = answers.shelf(len(pattern))
    rows = fitting_rows(shelf, pattern, request.filters, refused)
    rows = rows if clued else rows[~is_bank_only(shelf, rows)]
    return Options(rows, shelf.codes.take(rows, axis=1), _MERIT_PER_POINT * shelf.scores[rows])


def fitting_rows(
    shelf: Shelf,
    pattern: str,
    filters: Mapping[str, Any],
    refused: Collection[str],
    among: Array | slice = ALL_ROWS,
) -> Array:
    cells = tuple(BLANK if letter == EMPTY else Cell(letter) for letter in pattern)
    rows = matching(shelf, Criteria(Pattern(pattern, (cells,)), **filters), among)
    unwanted = [word for word in refused if len(word) == shelf.length]
    return rows[~np.isin(shelf.strings(rows), unwanted)] if unwanted else rows
