"""Plays on a board over self-played games, and Wordle beside a plain entropy player."""

import statistics
from collections import Counter
from random import Random

import numpy as np

from benchmarks.figures import Timings, show, timed
from benchmarks.harness import builtin_database, parser
from service.games.guesses import marks_of
from service.games.questions import BoardRequest, WordleRequest
from service.words.shelves import ALL_ROWS
from service.words.tags import EVERYDAY, OFFENSIVE, STANDARD
from tests.support.dictionaries import asking, load_text
from tests.support.games import by_tiles, every_play, marks_for, self_played, turns_taken

ANSWERS, GUESSES = 2_315, 12_972


def standard(shelf):
    return shelf.bits & (STANDARD | OFFENSIVE) == STANDARD


def board(ask):
    def best(rows, rack):
        return next(iter(ask(BoardRequest, rows=rows, rack=rack)["results"]), None)

    turns = [turn for seed in range(10) for turn in list(self_played(best, Random(seed)))[4:]]
    ours = [timed(best, *turn)[0] for turn in turns]
    show(f"{len(turns)} mid-game turns", Timings(ours))
    worst = [
        timed(best, rows, rack)[0] for rows, _ in turns[::3] for rack in ("aerst??", "einrs??")
    ]
    show(
        "the same boards, common letters and two blanks",
        f"{Timings(worst)}; longest {max(worst):.2f} s",
    )
    words = {
        w
        for s in ask.snapshot.shelves(range(16))
        for w in s.strings(np.flatnonzero(standard(s))).tolist()
    }
    same, ratios = 0, []
    checked = [turn for turn in turns if turn[1].count("?") < 2][::15]
    for rows, rack in checked:
        seconds, expected = timed(every_play, rows, rack, words)
        pages = range(0, len(expected) + 1, 1_000)
        plays = [
            p
            for n in pages
            for p in ask(BoardRequest, rows=rows, rack=rack, limit=1_000, offset=n)["results"]
        ]
        same += by_tiles(plays) == expected
        ratios.append(seconds / timed(best, rows, rack)[0])
    show(
        "equal to brute force, and times as fast",
        f"{same} of {len(checked)}, {statistics.median(ratios):.0f}",
    )


def lists_of(ask):
    """Answers are the everyday words, then the commonest. Guesses are the standard ones first."""
    shelf = ask.snapshot.standard.shelf(5)
    words, fit = shelf.strings(ALL_ROWS), shelf.bits & OFFENSIVE == 0
    order = np.lexsort((shelf.bits & EVERYDAY == 0, ~standard(shelf), ~fit))
    ordered = [word for word in words[order].tolist() if word.isalpha()]
    everyday = int(np.count_nonzero(shelf.bits & EVERYDAY))
    others = [word for word in ordered[everyday:] if not word.endswith(("s", "ed"))]
    return [*ordered[:everyday], *others][:ANSWERS], ordered[:GUESSES]


def entropy_player(guesses):
    def coded(words):
        return np.array([list(word.encode()) for word in words], np.uint8).T

    codes = coded(guesses)

    def best(_, left):
        if len(left) <= 2:
            return left[0]
        marks = marks_of(codes, coded(left)) + 243 * np.arange(len(guesses))[:, None]
        counts = np.bincount(marks.ravel(), minlength=243 * len(guesses)).reshape(-1, 243)
        costs = (counts * np.log(counts.clip(1))).sum(axis=1) - 1e-6 * np.isin(guesses, left)
        return guesses[costs.argmin()]

    return best


def wordle(ask, url):
    answers, guesses = lists_of(ask)
    for name, words in {"answers": answers, "guesses": guesses}.items():
        load_text(url, "word,tags\n" + "".join(f"{word},none\n" for word in words), name, ".csv")
    ask.library.catalog.refresh()
    seconds = []

    def ours(**fields):
        def best(played, _):
            took, reply = timed(ask, WordleRequest, guesses=played, **fields)
            seconds.append(took)
            return reply["suggestions"][0]["letters"]

        ask(WordleRequest, **fields)
        return best

    lists, everyday = {"dictionary": "guesses", "answers": "answers"}, answers[:2_000]
    for name, (player, secrets) in {
        "Anagrid": (ours(**lists), answers),
        "plain entropy": (entropy_player(guesses), answers),
        "Anagrid, hard mode": (ours(**lists, hard=True), answers),
        "Anagrid's defaults, on 2,000 everyday words": (ours(), everyday),
    }.items():
        turns = turns_taken(player, secrets)
        show(
            name,
            f"{statistics.mean(turns):.4f} {sorted(Counter(turns).items())} {player([], secrets)}",
        )
    for length in range(3, 16):
        ours(length=length)([], None)
    for secret in Random(1).sample(answers, 10):
        ours()([{"word": "xylyl", "marks": marks_for("xylyl", secret)}], None)
    show(
        "a reply, with openings of 3 to 15 letters",
        f"{Timings(seconds)}; longest {1000 * max(seconds):.0f} ms",
    )


def main():
    options = parser(__doc__)
    options.add_argument("--parts", nargs="+", default=["board", "wordle"])
    options = options.parse_args()
    with builtin_database(options.engines[0]) as url, asking(url) as ask:
        if "board" in options.parts:
            board(ask)
        if "wordle" in options.parts:
            wordle(ask, url)


if __name__ == "__main__":
    main()
