"""Cryptic clues over HTTP, with no clue bank, on clues that the weights were not fitted on.

Every explanation in each top ten is checked against its answer and its clue.
"""

from benchmarks.accuracy import first_and_top_ten, letters
from benchmarks.client import Connection, get
from benchmarks.figures import Timings, share, show, timed
from benchmarks.harness import builtin_database, parser, show_worker_peak
from benchmarks.published import FITTED_CRYPTIC_CLUES, cryptic_clues
from service.models.sounds.pronouncer import Pronouncer
from tests.support.processes import Server
from tests.support.wordplay import check

_CLUES = 500


def measure(ask, name, clued, patterns, **fields):
    asked = [
        get("crossword", clue=each.clue, pattern=pattern, limit=10, **fields)
        for each, pattern in zip(clued, patterns, strict=True)
    ]
    ask(asked[0])
    seconds, replies = zip(*(timed(ask, request) for request in asked), strict=True)
    lists = [(each, reply["results"]) for each, reply in zip(clued, replies, strict=True)]
    rankings = [(each.answer, letters(reply)) for each, reply in zip(clued, replies, strict=True)]
    show(f"{name}: {first_and_top_ten(rankings)}", Timings(seconds))
    return lists


def explanations(lists):
    pronouncer = Pronouncer()
    explained = [(each, r) for each, results in lists for r in results if r["wordplay"]]
    for each, result in explained:
        check(result["wordplay"], result["letters"], each.clue, pronouncer)
    show("explanations that rebuild their answers", f"all {len(explained)}")
    for name, right in (("right", True), ("wrong", False)):
        firsts = [r[0] for each, r in lists if r and (r[0]["letters"] == each.answer) == right]
        show(f"{name} first answers that have one", share(bool(f["wordplay"]) for f in firsts))


def main():
    options = parser(__doc__, puzzles_required=True).parse_args()
    clued = cryptic_clues(options.puzzles)[FITTED_CRYPTIC_CLUES:][:_CLUES]
    blank, third = ["?" * len(each.answer) for each in clued], [each.pattern for each in clued]
    with (
        builtin_database(options.engines[0], definitions=True) as url,
        Server(url, search_workers=1) as server,
    ):
        ask = Connection(server).json
        explanations(measure(ask, "no letters", clued, blank, cryptic=True))
        explanations(measure(ask, "a third known", clued, third, cryptic=True))
        show_worker_peak(server)
        measure(ask, "no letters, read as plain", clued, blank)
        measure(ask, "a third known, read as plain", clued, third)


if __name__ == "__main__":
    main()
