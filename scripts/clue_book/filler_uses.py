"""Counts how often the filler uses each entry, in fills that start from one random word."""

from collections import Counter

import numpy as np

from service.clues.answers import Answers
from service.crosswords.fill.answer import slot_options
from service.crosswords.fill.grid_fill import GridFill
from service.crosswords.grid import find_slots, parse_puzzle, written_in
from service.crosswords.questions import GridRequest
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
        rows = _PATTERNS[seed % len(_PATTERNS)].split()
        slots = find_slots(rows)
        slot = slots[rng.integers(len(slots))]
        shelf = answers.shelf(len(slot.cells))
        [start] = shelf.strings(rng.integers(min(shelf.size, _STARTING_WORDS), size=1))
        words = _fill(snapshot, answers, written_in(rows, [slot], [start], "?"), seed)
        uses.update(word for word in words if word != start)
    return uses


def _fill(snapshot: Snapshot, answers: Answers, rows: list[str], seed: int) -> list[str]:
    request = GridRequest.model_validate({"rows": rows, "fills": 1})
    puzzle = parse_puzzle(rows, {}, ENGLISH)
    options, predictions = slot_options(snapshot, answers, request, puzzle.slots, {}, Budget())
    if not all(len(each.rows) for each in options):
        return []
    fill = GridFill(snapshot, answers, puzzle, options, predictions)
    found = fill.filler(Budget(_SECONDS), seed).first_fill()
    return [fill.entry(index, option)["letters"] for index, option in (found or {}).items()]
