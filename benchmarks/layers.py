"""A small list over the built-in dictionary: how soon a change shows, and what lookups cost."""

import random
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.figures import interleaved, show
from benchmarks.harness import empty_database, parser, run_job
from tests.support.mysql import wait_until
from tests.support.processes import Server

_ENTRIES = 1_000
_CHANGES = 5


def main():
    for engine in parser(__doc__).parse_args().engines:
        with empty_database(engine) as url, tempfile.TemporaryDirectory() as folder:
            run_job(url, "load", "--builtin")
            for lookups in ("database", "memory"):
                print(f"{engine}, ANAGRID_LOOKUPS={lookups}")
                with Server(url, lookups=lookups, log_level="warning") as server:
                    words = _some_words(server)
                    _changes(url, server, words, Path(folder, "mine.txt"))
                    _lookups(server, words)


def _some_words(server):
    pages = (server.get("/v1/crossword", length=n, limit=1_000).json() for n in range(3, 16))
    words = [result["letters"] for page in pages for result in page["results"]]
    return random.Random(0).sample(words, _ENTRIES)


def _changes(url, server, words, path):
    """From the start of the command to the first reply that has the new score."""
    seconds = []
    for score in range(1, _CHANGES + 1):
        path.write_text("".join(f"{word.upper()};{score}\n" for word in words))
        started = time.perf_counter()
        run_job(url, "load", path, "--name", "mine")

        def shown(score=score):
            reply = server.get(f"/v1/words/{words[0]}", dictionary="mine,en").json()
            return reply.get("score") == score

        wait_until(shown)
        seconds.append(time.perf_counter() - started)
    show("a change shows after", f"{statistics.median(seconds):.2f} s, at most {max(seconds):.2f}")


def _lookups(server, words):
    questions = {
        "anagrams": ("letters", words),
        "crossword": ("pattern", [word[0] + "?" * (len(word) - 2) + word[-1] for word in words]),
        "rack": ("letters", [word[:7] + "?" for word in words]),
    }
    for route, (field, items) in questions.items():

        def asker(dictionary, route=route, field=field):
            return lambda item: server.words(f"/v1/{route}", dictionary=dictionary, **{field: item})

        work = {name: (asker(name), items) for name in ("en", "mine,en")}
        interleaved(work)  # to warm it
        plain, layered = interleaved(work).values()
        show(f"{route}, layered against plain", f"{layered.mean / plain.mean:.2f}x of {plain}")


if __name__ == "__main__":
    main()
