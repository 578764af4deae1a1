"""The time and memory that a Jumble's caption costs, over HTTP. It fetches the language model.

Its accuracy flatters, since the weights were fitted on these puzzles. fit_caption_weights.py has
the cross-validation.
"""

import os
import tempfile
from pathlib import Path

from benchmarks.accuracy import first_and_top_ten
from benchmarks.client import Connection, get, post
from benchmarks.figures import Timings, show, timed
from benchmarks.harness import builtin_database, parser, show_worker_peak
from benchmarks.published import jumbles
from loaders.language_model.jobs import DEFAULT_MODEL, load_model
from tests.support.processes import Server


def finals(server, puzzles, captioned):
    """Returns the peak memory of the server's one search worker."""
    ask = Connection(server).json

    def solve(each, **fields):
        caption = {"caption": each.caption} if captioned else {}
        return timed(ask, post("jumble", **each.fields, **caption, **fields))

    first, reply = solve(puzzles[0])
    print(reply["method"])
    show("first request", f"{first:.1f} s")
    seconds, replies = zip(*map(solve, puzzles), strict=True)
    rankings = [
        (each.final, ["".join(result["words"]) for result in reply["results"]])
        for each, reply in zip(puzzles, replies, strict=True)
    ]
    show(first_and_top_ten(rankings), Timings(seconds))
    show("cut short", sum(not reply["complete"] for reply in replies))
    for ms in (250, 500, 1000) if captioned else ():
        slowest = max(solve(each, timeout_ms=ms)[0] for each in puzzles[:40])
        show(f"slowest of 40, with timeout_ms={ms}", f"{1000 * slowest:.0f} ms")
    return show_worker_peak(server)


def main():
    options = parser(__doc__, puzzles_required=True).parse_args()
    puzzles = list(jumbles(options.puzzles))
    with builtin_database(options.engines[0]) as url, tempfile.TemporaryDirectory() as folder:
        load_model(DEFAULT_MODEL, model := Path(folder, "model"), print)
        with Server(url, search_workers=1, model_file=model) as server:
            plain = finals(server, puzzles, False)
        for path in (os.devnull, model):
            with Server(url, search_workers=1, model_file=path) as server:
                show("worker's peak, more", f"{finals(server, puzzles, True) - plain:.0f} MB")
                [worker] = server.search_workers()
                shared = sum(m.rss for m in worker.memory_maps() if m.path == str(model))
                show("of which every worker shares", f"{shared / 1e6:.0f} MB")
                ask = Connection(server).json
                asked = [get("phrases", letters=each.final) for each in puzzles[:60]]
                show("phrases", Timings([timed(ask, request)[0] for request in asked]))


if __name__ == "__main__":
    main()
