"""Lookups beside the textbook service, a trie and an empty route. Anagrid has no reply cache.

(a) is Anagrid on the database, (m) Anagrid with ANAGRID_LOOKUPS=memory, (b) the textbook service,
(c) a trie, (c2) a trie for each length, and (d) an empty route. It needs Debian's `wrk`.
"""

import statistics
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from multiprocessing import get_context

from sqlalchemy.orm import Session

from benchmarks import rivals
from benchmarks.client import Connection, get
from benchmarks.figures import interleaved, peak_megabytes, show, timed
from benchmarks.harness import empty_database, parser, run_job
from benchmarks.queries import Queries
from benchmarks.wrk import requests_a_second
from service.lookups.matches import finder_for
from service.questions.budget import Budget
from service.words.criteria import Criteria
from service.words.patterns import parse_pattern
from tests.support.dictionaries import asking
from tests.support.processes import Server

CLIENTS = 16
EVERYTHING = {"total": "true", "limit": 1000, "sort": "alpha", "hide": "none"}
RARE_LETTERS = "0123456789qjxz" + "".join(map(chr, range(0x4E00, 0x4E32)))
AWKWARD = [
    get("crossword", pattern="*a*a*a*a*a*a*a*a*b"),
    get("crossword", pattern="*", excludes=RARE_LETTERS, **EVERYTHING),
    get("crossword", pattern="[^1][^2][^3]*[^4][^5]s", excludes=RARE_LETTERS, **EVERYTHING),
    get("crossword", pattern="[^q]" * 9, excludes=RARE_LETTERS, **EVERYTHING),
    get("crossword", pattern="*#*@*#*@*#*", **EVERYTHING),
    get("rack", letters="aaeeiioouurrssttllnnccdmpg????", **EVERYTHING),
]


def queries_alone(url, queries):
    """Each from a pattern's text to its best 50 rows."""
    engine, patterns = rivals.textbook_engine(url), queries.patterns(2_000)

    def textbook(pattern):
        with Session(engine) as session:
            return rivals.fitting(session, pattern)

    tries = {name: partial(rivals.trie_fitting, name) for name in ("c", "c2")}
    with (
        asking(url) as database,
        asking(url, lookups="memory") as memory,
        ProcessPoolExecutor(1, get_context("spawn")) as process,
    ):
        show("(c) trie memory", f"{process.submit(rivals.build_tries, url).result():.0f} MB")
        memory.library.keep_in_memory()
        ours = {
            "a": partial(best_fifty, database.snapshot),
            "m": partial(best_fifty, memory.snapshot),
        }
        for pattern in queries.patterns(40):
            scores = [result["score"] for result in textbook(pattern)]
            for find in ours.values():
                assert scores == [entry["score"] for _, entry in find(pattern)]
            for trie in tries.values():
                assert scores == [-score for score, _ in process.submit(trie, pattern).result()]
        work = {name: (find, patterns) for name, find in (ours | tries).items()}
        times = interleaved(work | {"b": (textbook, patterns[:400])}, dict.fromkeys(tries, process))
    for name, timings in times.items():
        show(f"({name}) pattern, the query alone", timings)
    for name, rival in product("am", ("b", *tries)):
        show_ratios(f"{rival}/{name}", times[rival], times[name])


def show_ratios(label, slower, faster):
    ratios = (getattr(slower, at) / getattr(faster, at) for at in ("mean", "p50", "p95"))
    show(f"{label}: mean, p50, p95", ", ".join(f"{ratio:.2f}" for ratio in ratios))


def best_fifty(snapshot, pattern):
    criteria = Criteria(parse_pattern(pattern, snapshot.alphabet))
    return finder_for(snapshot, criteria, 50, Budget()).best(-1, 50)


def over_http(server, rival, queries):
    ours, theirs = Connection(server).ask, Connection(rival).ask
    scrambles = [get("anagrams", letters=each) for each in queries.scrambles(2_000)]
    patterns = [get("crossword", pattern=each) for each in queries.patterns(2_000)]
    for ask in (ours, theirs):
        for letters in queries.scrambles(100):
            ask(get("anagrams", letters=letters))
    work = {
        "(d) empty route": (theirs, [get("empty")] * 2_000),
        "(a) signature": (ours, scrambles),
        "(b) signature": (theirs, scrambles),
        "(a) pattern": (ours, patterns),
        "(b) pattern": (theirs, patterns[:400]),
        "(a) * pattern": (ours, [get("crossword", pattern=p) for p in queries.starred(1_000)]),
        "(a) 7 tiles": (ours, [get("rack", letters=each) for each in queries.racks(1_000, 7)]),
        "(a) 15 tiles": (ours, [get("rack", letters=each) for each in queries.racks(1_000, 15)]),
    }
    times = interleaved(work)
    for name, timings in times.items():
        show(f"{name}, over HTTP", timings)
    for kind in ("signature", "pattern"):
        show_ratios(f"b/a, {kind}", times[f"(b) {kind}"], times[f"(a) {kind}"])


def throughput(server, memory, rival, queries):
    paths = [f"/v1/anagrams?letters={each}" for each in queries.scrambles(20_000)]
    loads = {"a": (server, paths), "m": (memory, paths), "b": (rival, paths)}
    loads["d"] = rival, ["/v1/empty"]
    rounds = [
        {name: requests_a_second(*load, CLIENTS, 2) for name, load in loads.items()}
        for _ in range(6)
    ]
    rate = {name: statistics.mean(each[name] for each in rounds) for name in loads}
    rates = ", ".join(f"({name}) {each:.0f}" for name, each in rate.items())
    show(f"signatures a second, {CLIENTS} clients", rates)
    show("a/b, m/a", f"{rate['a'] / rate['b']:.2f}, {rate['m'] / rate['a']:.2f}")


def main():
    options = parser(__doc__).parse_args()
    for engine in options.engines:
        print(engine)
        with empty_database(engine) as url:
            show("first load", run_job(url, "load", "--builtin"))
            show("unchanged load", run_job(url, "load", "--builtin"))
            rivals.fill_textbook(url)
            queries = Queries(url, options.puzzles)
            queries_alone(url, queries)
            textbook = Server(url, command=[sys.executable, "-m", "benchmarks.rivals"])
            with textbook as rival, Server(url, lookups="memory") as memory, Server(url) as server:
                first = timed(Connection(server).ask, get("anagrams", letters="lorac"))[0]
                show("from start to first answer", f"{server.start_seconds + first:.2f} s")
                over_http(server, rival, queries)
                throughput(server, memory, rival, queries)
                for request in AWKWARD:
                    took, _ = timed(Connection(server).ask, request)
                    show(f"{1000 * took:.0f} ms", request.split()[1][:90].decode())
                peaks = (peak_megabytes(each.process.pid) for each in (server, memory, rival))
                show("peak MB of (a), (m), (b)", ", ".join(f"{peak:.0f}" for peak in peaks))


if __name__ == "__main__":
    main()
