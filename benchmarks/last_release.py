"""Lookups, first searches, memory and commands, beside release 1.1.0.

It installs that release from this repository's history, and needs Debian's `wrk`. Each release
fetches the language model.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import cycle, islice, product, takewhile
from pathlib import Path
from typing import NamedTuple

import psutil
from platformdirs import user_cache_path
from sqlalchemy.orm import Session

from benchmarks import rivals
from benchmarks.client import Connection, exchanges, get, post
from benchmarks.figures import Timings, interleaved, show, timed
from benchmarks.harness import empty_database, parser
from benchmarks.lookups import CLIENTS, show_ratios
from benchmarks.published import records
from benchmarks.queries import Queries
from benchmarks.reliability import every_route
from benchmarks.wrk import requests_a_second
from tests.support.processes import ANAGRID, Server, environment
from tests.support.puzzles import emptied

COMMIT = "170b267"
_MEASURES = ("commands", "first", "memory", "share", "lookups", "layers")
_ROUNDS = 3
_LARGE_LAYER = 500_000
_MINI = {"1a": "Feline", "4a": "Have a debt", "5a": "Get married", "1d": "Dairy animal"}
# Each is asked twice, with other words the second time.
_FIRSTS = {
    "phrase": [get("phrases", letters=each) for each in ("dormitory", "astronomer")],
    "clue": [
        get("crossword", pattern="?a???", clue="Christmas song"),
        get("crossword", pattern="?o???", clue="Reef builder"),
    ],
    "rhyme": [get("words", "/datamuse", rel_rhy=each) for each in ("cat", "moon")],
    "ml": [get("words", "/datamuse", ml=each) for each in ("ringing in the ears", "tall bird")],
    "solve": [
        post("solve", rows=emptied(["cat", "owe", "wed"]), clues=_MINI | {"2d": clue})
        for clue in ("Wonder", "Reverence")
    ],
}


class Release(NamedTuple):
    program: str
    url: str
    model: Path

    def run(self, *arguments):
        command = [self.program, *map(str, arguments)]
        subprocess.run(
            command,
            env=environment(self.url, model_file=self.model),
            capture_output=True,
            check=True,
        )

    def server(self):
        return Server(
            self.url, command=[self.program, "serve", "--port", "0"], model_file=self.model
        )


def installed():
    folder = user_cache_path("anagrid") / f"release-{COMMIT}"
    if not (folder / ".venv/.installed").exists():
        folder.mkdir(parents=True, exist_ok=True)
        archive = subprocess.check_output(["git", "archive", COMMIT])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        make = ["make", "-C", folder, f"PYTHON={sys.executable}", ".venv/.installed"]
        subprocess.run(make, capture_output=True, check=True)
    return str(folder / ".venv/bin/anagrid")


def compare(label, figures, unit, digits=2):
    """`figures` has a pair for each round: the old release's, and this one's."""
    old, new = map(statistics.median, zip(*figures, strict=True))
    show(label, f"{old:.{digits}f} and {new:.{digits}f} {unit}; 1.1.0/now {old / new:.2f}")


def lookups(old, new, queries):
    rivals.fill_textbook(new.url)
    engine = rivals.textbook_engine(new.url)

    def textbook(pattern):
        with Session(engine) as session:
            return rivals.fitting(session, pattern)

    with old.server() as before, new.server() as now:
        asks = {"1.1.0": Connection(before).ask, "now": Connection(now).ask}
        for count in (200, 3_000):  # the first warms them
            scrambles, patterns = queries.scrambles(count), queries.patterns(count)
            kinds = {
                "anagram": [get("anagrams", letters=each) for each in scrambles],
                "pattern": [get("crossword", pattern=each) for each in patterns],
            }
            work = {(k, r): (ask, kinds[k]) for k in kinds for r, ask in asks.items()}
            times = interleaved(work | {"textbook": (textbook, patterns[: count // 5])}, rounds=40)
        for kind in kinds:
            for release in asks:
                show(f"one client, {kind}, {release}", times[kind, release])
            show_ratios("1.1.0/now", times[kind, "1.1.0"], times[kind, "now"])
        for release in asks:
            show_ratios(f"textbook query/{release}", times["textbook"], times["pattern", release])
        rates = []
        for _ in range(2 * _ROUNDS):
            paths = [f"/v1/anagrams?letters={each}" for each in queries.scrambles(20_000)]
            rates.append([requests_a_second(each, paths, CLIENTS, 3) for each in (before, now)])
        was, has_become = map(statistics.median, zip(*rates, strict=True))
        shown = f"{was:.0f} and {has_become:.0f}; now/1.1.0 {has_become / was:.2f}"
        show(f"anagrams a second, {CLIENTS} clients", shown)


def first_searches(old, new):
    def surcharge(release, requests):
        with release.server() as server:
            first, second = (timed(Connection(server).ask, each)[0] for each in requests)
        return first - second

    for name, requests in _FIRSTS.items():
        figures = [[surcharge(each, requests) for each in (old, new)] for _ in range(_ROUNDS)]
        compare(f"first {name}, over the second", figures, "s")


def changed_layers(old, new, queries, folder):
    rng, words = random.Random(0), queries.words
    large = {rng.choice(words) + rng.choice(words) for _ in range(2 * _LARGE_LAYER)}
    large = {*words, *rng.sample(sorted(large), _LARGE_LAYER - len(words))}
    lines = (f"{word};{rng.randrange(1, 60)}\n" for word in sorted(large))
    (folder / "large.txt").write_text("".join(lines))

    def after_change(release, server, layers, pattern, score):
        (folder / "mine.txt").write_text(f"zorbl;{score}\ncarol;{score}\n")
        release.run("load", folder / "mine.txt", "--name", "mine")
        clue = get("crossword", pattern=pattern, clue="Christmas song", dictionary=layers)
        # A worker that takes very long is given up on. Then the time is only a lower bound.
        [(_, status, _, seconds)] = exchanges(server, [clue], 1)
        if status != 200:
            show(f"{release.model.name} release", f"{status} after {seconds:.0f} s")
        return seconds

    for release in (old, new):
        release.run("load", folder / "large.txt", "--name", "large")
    for layers, pattern in product(("mine,en", "mine,large,en"), ("?a???", "car*")):
        with old.server() as before, new.server() as now:
            figures = [
                [
                    after_change(*each, layers, pattern, score)
                    for each in ((old, before), (new, now))
                ]
                for score in range(1, _ROUNDS + 2)
            ]
        compare(f"first {pattern} after a change in {layers}", figures[1:], "s")


def memory(old, new):
    unneeded = (b"mine", b"/v1/clues")  # 1.1.0 has no clues to list
    requests = [each for each in every_route() if not any(word in each for word in unneeded)]

    def megabytes(release):
        with release.server() as server:
            for request in requests:  # two at once, so that each worker gets one
                list(exchanges(server, [request] * 2, 2))
                list(exchanges(server, [request] * 2, 2))
            processes = [psutil.Process(server.process.pid), *server.children()]
            return sum(each.memory_full_info().pss for each in processes) / 1e6

    compare("PSS after every kind of search", [[megabytes(old), megabytes(new)]], "MB", 0)


def fair_share(old, new, folder):
    """One client asks for clues and rhymes, while eight others keep solving 15x15 puzzles."""
    large = (each for each in records(folder, "crosswords.jsonl") if len(each["rows"]) == 15)
    solves = [post("solve", rows=emptied(e["rows"]), clues=e["clues"]) for e in islice(large, 8)]
    short = [*_FIRSTS["clue"], *_FIRSTS["rhyme"]]

    def ask(server, requests, clients):
        end = time.monotonic() + 20
        paced = (time.sleep(0.02) or each for each in cycle(requests))
        return list(exchanges(server, takewhile(lambda _: time.monotonic() < end, paced), clients))

    for name, release in (("1.1.0", old), ("now", new)):
        with release.server() as server, ThreadPoolExecutor() as threads:
            for request in (solves[0], *short):
                list(exchanges(server, [request] * 2, 2))
            logs = list(threads.map(ask, [server] * 2, [solves, short], [8, 1]))
        statuses = [dict(Counter(status for _, status, *_ in log)) for log in logs]
        show(f"{name}: solves {statuses[0]}", f"clues and rhymes {statuses[1]}")
        show("", Timings([seconds for *_, seconds in logs[1]]))


def commands(old, new):
    for command in (("anagram", "lorac"), ("rhymes", "cat")):
        figures = [[timed(each.run, *command)[0] for each in (old, new)] for _ in range(9)]
        compare(f"anagrid {' '.join(command)}", figures, "s")


def main():
    arguments = parser(__doc__, puzzles_required=True)
    arguments.add_argument("--only", nargs="+", default=_MEASURES, choices=_MEASURES)
    options = arguments.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # users have their bytecode
    with ExitStack() as stack:
        programs, folder = (
            (installed(), ANAGRID),
            stack.enter_context(tempfile.TemporaryDirectory()),
        )
        for engine in options.engines:
            print(engine)
            old, new = (
                Release(program, stack.enter_context(empty_database(engine)), Path(folder, name))
                for name, program in zip(("old", "new"), programs, strict=True)
            )
            for job in (("load", "--builtin"), ("load-definitions",), ("load-model",)):
                compare(" ".join(job), [[timed(each.run, *job)[0] for each in (old, new)]], "s", 0)
            queries = Queries(new.url, options.puzzles)
            measures = {
                "commands": commands,
                "first": first_searches,
                "memory": memory,
                "share": partial(fair_share, folder=options.puzzles),
                "lookups": partial(lookups, queries=queries),
                "layers": partial(changed_layers, queries=queries, folder=Path(folder)),
            }
            for name in sorted(options.only, key=_MEASURES.index):
                measures[name](old, new)


if __name__ == "__main__":
    main()
