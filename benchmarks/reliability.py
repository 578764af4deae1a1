"""Many clients, costly lookups, budgets and limits under a memory cap, and a failing MySQL."""

import random
import resource
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, takewhile

from benchmarks.client import Connection, exchanges, get, post, upload
from benchmarks.figures import Timings, megabytes, peak_megabytes, show, timed
from benchmarks.harness import parser, run_job
from benchmarks.queries import Queries
from tests.support import limits as limited
from tests.support.dictionaries import load_bank, load_text
from tests.support.limits import (
    CHEAP_LOOKUPS,
    COSTLY_LOOKUPS,
    CROWDED_CLUES,
    CROWDED_GRID,
    LIMITS,
    Limit,
)
from tests.support.mysql import MySQLServer, scratch_schema, wait_until
from tests.support.processes import Server
from tests.support.puzzles import SQUARE, SQUARE_CLUES, as_puz, emptied
from tests.support.traffic import traffic

CLIENTS, SECONDS = 256, 60
MEMORY_CAP_MB = 600
LAYERS = ("mine", "b", "c", "d")
# These need more data than the tests load.
LARGE_LIMITS = [
    Limit(
        "layers",
        4,
        lambda n: limited.get(
            "crossword", pattern="*a*", dictionary=",".join([*LAYERS[: n - 1], "en"])
        ),
    ),
    Limit(
        "entries for each of 1,000",
        100,
        lambda n: limited.post("anagrams", letters=["e????"] * 1000, limit=n),
    ),
]


def every_route():
    """One request for each route, and for each other way of answering."""
    scrambles = [{"letters": "lorac", "circles": [2, 3]}, {"letters": "dewil", "circles": [1, 5]}]
    related = ("rel_rhy", "rel_syn", "ml", "sl", "sp")
    return [
        get("anagrams", letters="lorac"),
        get("crossword", pattern="?a?c"),
        get("crossword", pattern="?a?c", dictionary="mine,en"),
        get("crossword", clue="Chaperone shredded corset (6)", cryptic="true"),
        get("rack", letters="cats", sort="points"),
        get("words/geese"),
        post("words", words=["geese", "zzq"] * 50),
        post("anagrams", letters=["lorac", "retains"] * 50),
        get("phrases", letters="dormitory"),
        get("equations", query="AkB;AlB"),
        post("jumble", scrambles=scrambles, layout=[4]),
        post("jumble", scrambles=scrambles, layout=[4], caption="The speller had the last"),
        post("grid", rows=["c????"] + ["???##"] * 2, fills=1),
        post("solve", rows=emptied(SQUARE), clues=SQUARE_CLUES),
        get("clues", answer="laic"),
        upload("puzzles/read", as_puz(), "application/octet-stream"),
        post("puzzles/write?format=puz", rows=SQUARE, clues=SQUARE_CLUES),
        *(get("words", "/datamuse", **{name: "forest"}) for name in related),
        get("sug", "/datamuse", s="hipop"),
        get("dictionaries"),
        get("dictionaries/en"),
    ]


def mix(queries):
    return [
        *(get("anagrams", letters=each) for each in queries.scrambles(150)),
        *(get("crossword", pattern=each, define="true") for each in queries.patterns(150)),
        *(get("crossword", pattern=each) for each in queries.starred(40)),
        *(get("rack", letters=each) for each in queries.racks(40, 7)),
        *(get("phrases", letters=each) for each in queries.scrambles(15)),
        *(
            get("crossword", pattern=each, clue="Not of the clergy")
            for each in queries.patterns(15)
        ),
        *every_route() * 3,
    ]


def outcome(status, body, right):
    if status != 200:
        return status
    return "right" if body == right else "out of time" if b'"complete":false' in body else "WRONG"


def soak(server, requests):
    right = {request: Connection(server).ask(request) for request in requests}
    pids = [server.process.pid, *(worker.pid for worker in server.search_workers())]
    rng, started = random.Random(0), time.monotonic()
    endless = iter(lambda: time.monotonic() - started < SECONDS and rng.choice(requests), False)
    outcomes, seconds, memory = Counter(), [], {}
    for request, status, body, took in exchanges(server, endless, CLIENTS):
        outcomes[outcome(status, body, right[request])] += 1
        seconds.append(took)
        if (moment := int(time.monotonic() - started) // 10) not in memory:
            memory[moment] = f"{megabytes(*pids):.0f}"
    show(f"{CLIENTS} clients for {SECONDS} s", dict(outcomes))
    show("", Timings(seconds))
    show("MB of all three processes, each 10 s", " ".join(memory.values()))


def costly_lookups(server):
    with traffic([server], CHEAP_LOOKUPS, clients=1, pause=0) as idle:
        time.sleep(3)
    show("cheap lookups, alone", Timings([each.seconds for each in idle]))
    for target in COSTLY_LOOKUPS:
        with (
            traffic([server], [target], clients=16, pause=0) as costly,
            traffic([server], CHEAP_LOOKUPS, clients=1, pause=0) as cheap,
        ):
            time.sleep(8)
        statuses = [dict(Counter(e.response.status_code for e in log)) for log in (costly, cheap)]
        show(f"16 clients on {target[4:30]}", f"costly {statuses[0]}, cheap {statuses[1]}")
        show("cheap lookups, beside them", Timings([each.seconds for each in cheap]))


def budgets(server):
    grid = {"rows": CROWDED_GRID, "limit": 1000}
    requests = {
        "crowded grid": partial(post, "grid", **grid),
        "crowded grid, clued": partial(post, "grid", **grid, clues=CROWDED_CLUES),
        "empty 25x25 grid": partial(post, "grid", rows=["?" * 25] * 25, limit=1000, fills=1),
        "a clue for any entry": partial(get, "crossword", clue="Small pet", limit=1000),
    }
    connection = Connection(server)

    def ask(request):
        connection.send(request)
        return connection.receive()

    for name, request in requests.items():
        ask(request(timeout_ms=1))
        for budget in (100, 2_000, 10_000):
            took, (status, body) = timed(ask, request(timeout_ms=budget))
            size = f"{len(body) / 1e6:.1f} MB"
            show(f"{name}, {budget} ms", f"{status} in {1000 * took:.0f} ms, {size}")


def limits(server):
    budgets(server)
    for limit in (*LIMITS, *LARGE_LIMITS):
        took, under = timed(server.client.request, **limit.request(limit.most))
        over = server.client.request(**limit.request(limit.most + 1))
        show(
            f"{limit.most} {limit.name}",
            f"{under.status_code} in {1000 * took:.0f} ms; one more: {over.status_code}",
        )
    processes = [server.process, *server.search_workers()]
    show("peak MB", ", ".join(f"{peak_megabytes(each.pid):.0f}" for each in processes))


def faults(server, mysql):
    requests = every_route()
    right = {request: Connection(server).ask(request) for request in requests}

    def keep_asking(done):
        endless = takewhile(lambda _: not done.is_set(), cycle(requests))
        return list(exchanges(server, endless, 16))

    for harm, mend in ((mysql.kill, mysql.start), (mysql.freeze, mysql.thaw)):
        with ThreadPoolExecutor(1) as thread:
            asking = thread.submit(keep_asking, done := threading.Event())
            time.sleep(2)
            harm()
            time.sleep(8)
            mend()
            resumed, _ = timed(wait_until, lambda: server.get("/readyz").is_success)
            time.sleep(2)
            done.set()
        log = asking.result()
        outcomes = Counter(outcome(status, body, right[asked]) for asked, status, body, _ in log)
        slowest = max(took for _, status, _, took in log if status != 200)
        again = sum(Connection(server).ask(request) == right[request] for request in requests)
        show(
            f"MySQL: {harm.__name__}",
            f"{dict(outcomes)}; slowest 503 {slowest:.2f} s; ready in {resumed:.2f} s; "
            f"then {again} of {len(requests)} right",
        )


def main():
    options = parser(__doc__).parse_args()
    with MySQLServer() as mysql, scratch_schema(mysql.url) as url:
        run_job(url, "load", "--builtin")
        run_job(url, "load-definitions")
        load_bank(url, "LAIC\tOf the flock\n")
        for name in LAYERS:
            load_text(url, "zorbly;60\nlaic;70\n", name)
        with Server(url) as server:
            soak(server, mix(Queries(url, options.puzzles)))
            costly_lookups(server)
            limits(server)
            faults(server, mysql)
        print(f"a new server, with each process's data capped at {MEMORY_CAP_MB} MB")
        with Server(url) as server:
            resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (MEMORY_CAP_MB * 10**6,) * 2)
            limits(server)


if __name__ == "__main__":
    main()
