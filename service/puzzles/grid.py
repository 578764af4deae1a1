"""Crossing slots, up to a whole grid: candidates for each slot, and whole fills."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from service.errors import BadInput
from service.puzzles.clues import judge_for
from service.puzzles.grid_lists import SlotLists
from service.puzzles.hints import with_hints
from service.puzzles.library import Book
from service.puzzles.replies import Grid
from service.puzzles.requests import GridRequest
from service.search.budget import Budget
from service.search.clues.parsing import Clue, parse_clue
from service.search.clues.ranking import Verdict
from service.search.filling import fills
from service.search.grids import EMPTY, Slot, find_slots, parse_rows, trailing_spaces, written_in
from service.search.support import Options, weigh
from service.words.criteria import Criteria
from service.words.entries import enumeration_key
from service.words.matching import matching
from service.words.patterns import BLANK, Cell, Pattern

_MERIT_A_POINT = 0.09
_SPLIT_MERIT = 4.0
_SECONDS_A_SLOT = 1e-4  # to order its candidates, and list the first few


def warm(book: Book, request: GridRequest) -> None:
    book.shelves(range(2, max(len(request.rows), *map(len, request.rows)) + 1))
    if request.clues:
        judge_for(book)


def answer(book: Book, request: GridRequest, budget: Budget) -> Grid:
    rows = parse_rows(request.rows, book.alphabet)
    if not (slots := find_slots(rows)):
        raise BadInput("The grid has no slot. A slot is a run of two or more cells between blocks.")
    clues = _clues(book, request, slots)
    options, verdicts = _options(book, request, slots, clues, budget)
    reserve = budget.seconds * (0.7 if request.fills else 0.3) + len(slots) * _SECONDS_A_SLOT
    supports = weigh(slots, options, len(book.layers.inventory), budget, reserve)
    lists = SlotLists(book, slots, options, supports, verdicts)
    lists.grow(request.limit, budget, budget.seconds * (0.4 if request.fills else 0.05))
    reply: Grid = {
        "dictionary": book.name,
        "slots": lists.slots,
        "fills": _fills(book, rows, slots, options, request.fills, budget) if request.fills else [],
        "complete": budget.complete,
    }
    misfits = (
        f"{slots[index].key} has {len(slots[index].cells)} cells, so its clue's "
        f"{enumeration_key(clue.enumeration)} was ignored."
        for index, clue in clues.items()
        if sum(clue.enumeration) not in (0, len(slots[index].cells))
    )
    return with_hints(reply, trailing_spaces(request.rows), misfits)


def _options(
    book: Book, request: GridRequest, slots: Sequence[Slot], clues: dict[int, Clue], budget: Budget
) -> tuple[list[Options], dict[int, Verdict]]:
    """A clue's likelihoods take the place of scores, so a confident one sways its crossings."""
    fitting = cache(lambda pattern: _fitting(book, request, pattern))
    options: list[Options] = [fitting(slot.pattern) for slot in slots]
    verdicts = {}
    if clues:
        book.require_definitions()
        judge, reserve = judge_for(book, request.hides_offensive), budget.seconds / 2
        for index, clue in sorted(clues.items(), key=lambda item: len(options[item[0]].rows)):
            rows = options[index].rows
            if len(rows) and not budget.stop_if_late(reserve):
                shelf = book.shelf(len(slots[index].cells))
                verdicts[index] = verdict = judge.judge(clue, [(shelf, rows)], budget, reserve)
                merits = verdict.likelihoods
                if sum(clue.enumeration) == shelf.length:
                    split = np.isin(rows, shelf.split_as(clue.enumeration, rows))
                    merits = merits + _SPLIT_MERIT * split
                options[index] = options[index]._replace(merits=merits)
    return options, verdicts


def _clues(book: Book, request: GridRequest, slots: Sequence[Slot]) -> dict[int, Clue]:
    keys = [slot.key for slot in slots]
    clues = {}
    for typed, text in request.clues.items():
        key = re.sub(r"[-\s]|(?<=a)cross|(?<=d)own", "", typed.lower())
        if key not in keys:
            raise BadInput(
                f"clues has {typed!r}, which is no slot. The slots are {' '.join(keys)}."
            )
        clues[keys.index(key)] = parse_clue(text, book.alphabet)
    return clues


def _fitting(book: Book, request: GridRequest, pattern: str) -> Options:
    if len(pattern) not in book.layers.lengths:
        return Options(np.zeros(0, int), np.zeros((len(pattern), 0), np.uint8), np.zeros(0))
    shelf = book.shelf(len(pattern))
    cells = tuple(BLANK if letter == EMPTY else Cell(letter) for letter in pattern)
    rows = matching(shelf, Criteria(Pattern(pattern, (cells,)), **request.filters))
    return Options(rows, shelf.codes.take(rows, axis=1), _MERIT_A_POINT * shelf.scores[rows])


def _fills(
    book: Book,
    rows: list[str],
    slots: Sequence[Slot],
    options: Sequence[Options],
    wanted: int,
    budget: Budget,
) -> list[list[str]]:
    """The best-scoring first."""
    written = [slot.pattern for slot in slots if slot.full]
    unused = []
    for slot, each in zip(slots, options, strict=True):
        rivals = [word for word in written if len(word) == len(slot.cells)]
        if rivals and len(each.rows):
            new = ~np.isin(book.shelf(len(slot.cells)).strings(each.rows), rivals)
            unused.append(Options(each.rows[new], each.codes[:, new], each.merits[new]))
        else:
            unused.append(each)

    def word(slot: Slot, row: int) -> str:
        return (
            slot.pattern
            if slot.full
            else str(book.shelf(len(slot.cells)).strings(np.array([row]))[0])
        )

    def merit(fill: tuple[int, ...]) -> float:
        chosen = (pair for pair in zip(unused, fill, strict=True) if pair[1] >= 0)
        return sum(float(each.merits[each.rows.searchsorted(row)]) for each, row in chosen)

    found = sorted(fills(slots, unused, wanted, budget), key=merit, reverse=True)
    spare = (book.alphabet.vowels or book.layers.inventory)[0]
    return [written_in(rows, slots, list(map(word, slots, fill)), spare) for fill in found]
