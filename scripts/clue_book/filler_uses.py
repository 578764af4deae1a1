"""Counts how often the filler uses each entry, in fills that start from one random word."""

from collections import Counter

import numpy as np

from service.clues.answers import Answers
from service.crosswords.fill.answer import slot_options
from service.crosswords.fill.grid_fill import GridFill
from service.crosswords.puzzle import parse_puzzle
from service.crosswords.questions import GridRequest
from service.crosswords.slots import EMPTY
from service.questions.budget import Budget
from service.snapshot.library import Snapshot
from service.words.letters import ENGLISH

# Minis, and corners such as a daily puzzle has.
_PATTERNS = [
    "#???? ????? ????? ????? ????#",
    "##??? #???? ????? ????# ???##",
    "#???# ????? ????? ????? #???#",
    "##??? ????? ????? ????? ???##",
    "???? ???? ???? ????",
    "???#??? ???#??? ??????? ##???## ??????? ???#??? ???#???",
    "##????# #?????? ??????? ???#??? ??????? ??????# #????##",
    "????#### ????#### ???????? ???????? ####???? ####????",
]
_STARTING_WORDS = 4_000  # the commonest of each length
_SECONDS = 0.1


def count_uses(snapshot: Snapshot, fills: int) -> Counter[str]:
    rng, answers, uses = np.random.default_rng(0), Answers(snapshot), Counter[str]()
    for seed in range(fills):
        puzzle = parse_puzzle(_PATTERNS[seed % len(_PATTERNS)].split(), {}, ENGLISH)
        slot = puzzle.slots[rng.integers(len(puzzle.slots))]
        shelf = answers.shelf(len(slot.cells))
        [start] = shelf.strings(rng.integers(min(shelf.size, _STARTING_WORDS), size=1))
        begun = puzzle.rows_with(dict(zip(slot.cells, start, strict=True)), EMPTY)
        words = _fill(snapshot, answers, begun, seed)
        uses.update(word for word in words if word != start)
    return uses


def _fill(snapshot: Snapshot, answers: Answers, rows: list[str], seed: int) -> list[str]:
    request = GridRequest.model_validate({"rows": rows, "fills": 1})
    puzzle = parse_puzzle(rows, {}, ENGLISH)
    options, predictions = slot_options(snapshot, answers, request, puzzle.slots, {}, Budget())
    if not all(len(each.rows) for each in options):
        return []
    fill = GridFill(snapshot, answers, puzzle, [each.rows for each in options], predictions)
    found = fill.filler(Budget(_SECONDS), seed).first_fill()
    return [fill.entry(index, option)["letters"] for index, option in (found or {}).items()]
