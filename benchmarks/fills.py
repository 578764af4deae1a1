"""Fills of the published 15x15 patterns, beside the `blacksquare` package's.

That package is not among the pins: `.venv/bin/pip install blacksquare` first. Both fillers run in
this process, and take turns.
"""

import random
import re
import statistics
from pathlib import Path

import blacksquare

from benchmarks.figures import share, show, timed
from benchmarks.harness import builtin_database, parser
from benchmarks.published import bank_rows, records
from service.clues.answers import Answers
from service.crosswords.fill import answer
from service.crosswords.fill.grid_fill import GridFill
from service.crosswords.puzzle import parse_puzzle
from service.crosswords.questions import GridRequest
from service.crosswords.slots import find_slots
from service.questions.budget import Budget
from service.words.letters import ENGLISH
from service.words.tags import OFFENSIVE
from tests.support.dictionaries import asking
from tests.support.mysql import execute
from tests.support.puzzles import emptied

SECONDS = 5
_THEME_LENGTH = 10


def ours(ask, rows, **fields):
    reply = ask(
        GridRequest, SECONDS, rows=rows, fills=1, limit=1, timeout_ms=1000 * SECONDS, **fields
    )
    return next(iter(reply["fills"]), None)


def our_first(ask, rows, seed=None, **fields):
    """From the request to the first valid fill, without each slot's list of candidates."""
    request, answers = GridRequest(rows=rows, fills=1, **fields), Answers(ask.snapshot)
    puzzle = parse_puzzle(rows, {}, ENGLISH)
    options, predictions = answer.slot_options(
        ask.snapshot, answers, request, puzzle.slots, {}, Budget()
    )
    fill = GridFill(ask.snapshot, answers, puzzle, [each.rows for each in options], predictions)
    return fill.filler(Budget(SECONDS), seed).first_fill()


def rival(scores):
    word_list = blacksquare.WordList({word.upper(): score for word, score in scores.items()})

    def theirs(rows):
        cells = [list(row.upper().replace("?", " ")) for row in rows]
        empty = blacksquare.Crossword(grid=cells, symmetry=None, word_list=word_list)
        seconds, filled = timed(empty.fill, timeout=SECONDS, show_progress=False)
        lines = ("".join(filled[r, c].str for c in range(15)) for r in range(15))
        return seconds, filled and [line.replace("█", "#").lower() for line in lines]

    return theirs


def words_in(fill):
    return [slot.pattern for slot in find_slots(fill)]


def soundness(ask, patterns, folder, kugelman):
    published = {row[2].lower() for row in bank_rows(folder)}
    rated = re.findall(r"(?m)^(.*?);(\d+)", Path(kugelman).read_text("utf-8"))
    sound = published | {ENGLISH.fold(word) for word, score in rated if int(score) >= 40}
    runs = [timed(ours, ask, rows) for rows in patterns]
    words = [word for _, fill in runs if fill for word in words_in(fill)]
    seconds = [took for took, _ in runs]
    show("filled", f"{sum(bool(fill) for _, fill in runs)} of {len(patterns)}")
    show("seconds: median, most", f"{statistics.median(seconds):.1f}, {max(seconds):.1f}")
    show("sound entries", share(word in sound for word in words))
    show("entries that the clue bank has", share(word in published for word in words))


def themed(patterns, scores):
    """The patterns that have two across slots of the length, with a common word in each."""
    rng = random.Random(0)
    themes = sorted(w for w, score in scores.items() if len(w) == _THEME_LENGTH and score >= 40)
    for rows in patterns:
        across = (slot for slot in find_slots(rows) if slot.direction == "across")
        if len(slots := [slot for slot in across if len(slot.cells) == _THEME_LENGTH]) >= 2:
            placed = list(rows)
            for slot, word in zip((slots[0], slots[-1]), rng.sample(themes, 2), strict=True):
                row, column = slot.cells[0]
                placed[row] = placed[row][:column] + word + placed[row][column + len(word) :]
            yield placed


def compare_themed(ask, theirs, patterns, scores):
    pairs = [(ours(ask, rows), theirs(rows)[1]) for rows in themed(patterns, scores)]
    for name, side in (("Anagrid", 0), ("blacksquare", 1)):
        both = [scores[word] for pair in pairs if all(pair) for word in words_in(pair[side])]
        filled = f"{sum(bool(pair[side]) for pair in pairs)} of {len(pairs)} filled"
        mean = statistics.mean(both)
        show(f"two theme entries, {name}", f"{filled}; mean score {mean:.1f} where both did")


def main():
    arguments = parser(__doc__, puzzles_required=True)
    arguments.add_argument("--kugelman", required=True, help="John Kugelman's word list")
    options = arguments.parse_args()
    grids = (each["rows"] for each in records(options.puzzles, "grids.jsonl"))
    patterns = [emptied(rows) for rows in grids if len(rows) == len(rows[0]) == 15]
    with builtin_database(options.engines[0]) as url, asking(url) as ask:
        shown = f"SELECT letters, score FROM words WHERE tags & {OFFENSIVE} = 0"
        rows = execute(url, f"{shown} ORDER BY length, ranking")
        scores = {word: score for word, score in rows if score and word.isalpha()}
        for rows in patterns:
            answer.warm(ask.snapshot, GridRequest(rows=rows, fills=1))
        theirs = rival(scores)
        firsts = [(timed(our_first, ask, rows), theirs(rows)) for rows in patterns]
        for name, runs in zip(("Anagrid", "blacksquare"), zip(*firsts, strict=True), strict=True):
            median = 1000 * statistics.median(took for took, _ in runs)
            filled = sum(bool(fill) for _, fill in runs)
            show(f"first fill, {name}", f"median {median:.1f} ms; {filled} filled")
        for seed in (None, 1, 2):
            common = sum(bool(our_first(ask, rows, seed, min_score=25)) for rows in patterns)
            show(f"filled with min_score=25, seed {seed}", f"{common} of {len(patterns)}")
        soundness(ask, patterns, options.puzzles, options.kugelman)
        compare_themed(ask, theirs, patterns, scores)


if __name__ == "__main__":
    main()
