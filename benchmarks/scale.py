"""Ten times the entries: loading them, looking them up, and refusing what is past the limits."""

import gzip
import random
import tempfile
from collections import defaultdict
from pathlib import Path

from benchmarks.client import Connection, get
from benchmarks.harness import empty_database, interleaved, parser, run_job, show
from benchmarks.queries import Queries
from loaders.job import MAX_ENTRIES, MAX_LINE_CHARACTERS
from service.lookups.questions import AnagramsRequest, CrosswordRequest
from tests.support.dictionaries import asking
from tests.support.mysql import execute
from tests.support.processes import Server


def write_tenfold(rows, path):
    """The real words, and splices of two real words of one length, which look much like them."""
    rng, words, by_length = random.Random(0), dict(rows), defaultdict(list)
    for word in words:
        by_length[len(word)].append(word)
    while len(words) < 10 * len(rows):
        word, score = rng.choice(rows)
        cut = rng.randint(0, len(word))
        words.setdefault(word[:cut] + rng.choice(by_length[len(word)])[cut:], score)
    path.write_text("".join(f"{word};{score}\n" for word, score in words.items()), "utf-8")


def lookups(url, queries):
    scrambles, patterns = queries.scrambles(2_000), queries.patterns(2_000)
    with asking(url) as ask, Server(url) as server:
        http = Connection(server).ask
        ways = {
            "signature, query": (
                lambda name, q: ask(AnagramsRequest, letters=q, dictionary=name),
                scrambles,
            ),
            "pattern, query": (
                lambda name, q: ask(CrosswordRequest, pattern=q, dictionary=name),
                patterns,
            ),
            "signature, HTTP": (
                lambda name, q: http(get("anagrams", letters=q, dictionary=name)),
                queries.scrambles(2_000),
            ),
            "pattern, HTTP": (
                lambda name, q: http(get("crossword", pattern=q, dictionary=name)),
                queries.patterns(2_000),
            ),
        }
        for way, (call, items) in ways.items():
            work = {
                name: (lambda q, name=name, call=call: call(name, q), items)
                for name in ("en", "ten")
            }
            one, ten = interleaved(work).values()
            show(
                f"{way}: mean ms, and ratio",
                f"{one.mean:.2f} -> {ten.mean:.2f}, {ten.mean / one.mean:.2f}",
            )


def refusals(url, folder):
    files = {
        "line.txt": b"x" * (MAX_LINE_CHARACTERS + 1),
        "entries.txt": b"ab\n" * (MAX_ENTRIES + 1),
        "bomb.gz": gzip.compress(b"a\n" * (1 << 20)) * 2_000,
    }
    for name, data in files.items():
        (folder / name).write_bytes(data)
        job = run_job(url, "load", folder / name, "--name", "no", fails=True)
        show(f"refusing {name}: {job}", job.last_line.replace(f"{folder}/", ""))


def main():
    options = parser(__doc__).parse_args()
    for engine in options.engines:
        print(engine)
        with empty_database(engine) as url, tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            show("built-in", one := run_job(url, "load", "--builtin"))
            queries = Queries(url, options.puzzles)
            write_tenfold(
                [tuple(row) for row in execute(url, "SELECT letters, score FROM words")],
                folder / "ten",
            )
            ten = run_job(url, "load", folder / "ten", "--name", "ten")
            show(ten.last_line, f"{ten}; {ten.seconds / one.seconds:.1f} times as long")
            lookups(url, queries)
            refusals(url, folder)


if __name__ == "__main__":
    main()
