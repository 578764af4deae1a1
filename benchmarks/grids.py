"""Grids: how much crossings help, and fills beside the `blacksquare` package's.

That package is not among the pins: `.venv/bin/pip install blacksquare` first.
"""

import random
import re
import statistics
import tempfile
from pathlib import Path

import blacksquare

from benchmarks.client import Connection, get, post
from benchmarks.harness import Timings, empty_database, parser, run_job, share, show, timed
from benchmarks.published import records
from service.crosswords.grids import find_slots
from tests.support.mysql import execute
from tests.support.processes import Server

SECONDS = 5


def crossings(ask, grids):
    rng, helped, alone, held = random.Random(0), [], [], []
    for rows in grids:
        erased = [
            "".join(c if c == "#" or rng.random() >= 0.3 else "?" for c in row) for row in rows
        ]
        for slot, true in zip(
            ask(post("grid", rows=erased, limit=1))["slots"], find_slots(rows), strict=True
        ):
            if "?" in slot["pattern"]:
                lookup = ask(get("crossword", pattern=slot["pattern"], limit=1))
                for firsts, reply in ((helped, slot), (alone, lookup)):
                    firsts.append([each["letters"] for each in reply["results"]] == [true.pattern])
                held.append(bool(ask(get("crossword", pattern=true.pattern))["results"]))
    show(
        f"true word first, {len(helped):,} slots",
        f"{share(helped)} with crossings, {share(alone)} without",
    )
    show("true word in the dictionary at all", share(held))


def fills(ask, name, scores, patterns):
    word_list = blacksquare.WordList({word.upper(): score for word, score in scores.items()})

    def ours(rows):
        return next(
            iter(
                ask(
                    post(
                        "grid",
                        rows=rows,
                        dictionary=name,
                        fills=1,
                        limit=1,
                        timeout_ms=1000 * SECONDS,
                    )
                )["fills"]
            ),
            None,
        )

    def theirs(rows):
        empty = blacksquare.Crossword(
            grid=[list(row.replace("?", " ")) for row in rows], symmetry=None, word_list=word_list
        )
        filled = empty.fill(timeout=SECONDS, show_progress=False)
        return filled and [
            "".join(filled[r, c].str for c in range(15)).replace("█", "#").lower()
            for r in range(15)
        ]

    for filler in (ours, theirs):
        runs = [timed(filler, rows) for rows in patterns]
        means, repeats = [], 0
        for words in ([slot.pattern for slot in find_slots(fill)] for _, fill in runs if fill):
            repeats += len(set(words)) < len(words)
            means.append(statistics.mean(scores[word] for word in words))
        label = f"{name} ({len(scores):,} words), {'Anagrid' if filler is ours else 'blacksquare'}"
        filled = f"{len(means)} of {len(patterns)} filled ({repeats} with a repeated word)"
        show(label, f"{filled}, mean word score {statistics.mean(means):.1f}")
        show("", Timings([took for took, _ in runs]))


def main():
    options = parser(__doc__, puzzles_required=True).parse_args()
    grids = [
        [row.lower() for row in each["rows"]] for each in records(options.puzzles, "grids.jsonl")
    ]
    patterns = [
        [re.sub("[^#]", "?", row) for row in rows]
        for rows in grids
        if len(rows) == len(rows[0]) == 15
    ]
    with empty_database(options.engines[0]) as url, tempfile.TemporaryDirectory() as folder:
        print(options.engines[0])
        run_job(url, "load", "--builtin")
        rows = execute(url, "SELECT letters, score FROM words WHERE score > 0")
        with Server(url) as server:
            ask = Connection(server).json
            crossings(ask, grids)
            for name, least in (("all", 1), ("common", 25)):
                scores = {
                    word: score
                    for word, score in rows
                    if score >= least and re.fullmatch("[a-z]+", word)
                }
                (path := Path(folder, name)).write_text(
                    "".join(f"{w};{s}\n" for w, s in scores.items())
                )
                run_job(url, "load", path, "--name", name)
                fills(ask, name, scores, patterns)


if __name__ == "__main__":
    main()
