"""Ten times the entries: loading them, looking them up, and refusing what is past the limits."""

import gzip
import random
import tempfile
from collections import defaultdict
from functools import partial
from pathlib import Path

from benchmarks.client import Connection, get
from benchmarks.figures import interleaved, show
from benchmarks.harness import empty_database, parser, run_job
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
    kinds = [
        (AnagramsRequest, "anagrams", "letters", queries.scrambles),
        (CrosswordRequest, "crossword", "pattern", queries.patterns),
    ]
    with asking(url) as ask, Server(url) as server:
        http = Connection(server).ask
        for model, route, field, make in kinds:
            for way in ("query", "HTTP"):

                def call(name, text, model=model, route=route, field=field, way=way):
                    fields = {field: text, "dictionary": name}
                    return http(get(route, **fields)) if way == "HTTP" else ask(model, **fields)

                items = make(2_000)
                one, ten = interleaved(
                    {n: (partial(call, n), items) for n in ("en", "ten")}
                ).values()
                ratio = ten.mean / one.mean
                show(
                    f"{route}, {way}: mean ms",
                    f"{one.mean:.2f} -> {ten.mean:.2f}, {ratio:.2f} times",
                )


def refusals(url, folder):
    """Each under a cap of 1 GB."""
    lists = {
        "line.txt": b"x" * (MAX_LINE_CHARACTERS + 1),
        "entries.txt": b"ab\n" * (MAX_ENTRIES + 1),
        "cats.gz": _repeated(b"cat\n", 250),
        "bomb.gz": _repeated(b"a\n", 4_000),
    }
    banks = {
        "line.tsv.gz": _repeated(b"a", 1_900),
        "spaces.ipuz.gz": _repeated(b" ", 1_900),
        "lines.ipuz.gz": _repeated(b"\n", 1_900),
    }
    for command, files in ((["load", "--name", "no"], lists), (["load-clues"], banks)):
        for name, data in files.items():
            (folder / name).write_bytes(data)
            job = run_job(url, *command, folder / name, fails=True, cap=10**9)
            show(f"refusing {name}: {job}", job.last_line.replace(f"{folder}/", ""))


def _repeated(text, mebibytes):
    return gzip.compress(text * ((1 << 20) // len(text))) * mebibytes


def main():
    options = parser(__doc__).parse_args()
    for engine in options.engines:
        print(engine)
        with empty_database(engine) as url, tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            show("built-in", one := run_job(url, "load", "--builtin"))
            queries = Queries(url, options.puzzles)
            rows = execute(url, "SELECT letters, score FROM words")
            write_tenfold(list(map(tuple, rows)), folder / "ten")
            ten = run_job(url, "load", folder / "ten", "--name", "ten")
            show(ten.last_line, f"{ten}; {ten.seconds / one.seconds:.1f} times as long")
            lookups(url, queries)
            refusals(url, folder)


if __name__ == "__main__":
    main()
