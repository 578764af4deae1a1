"""Batches against single calls, and the other lookups that word games make, over HTTP."""

import random
import statistics

from benchmarks.client import Connection, get, post
from benchmarks.figures import Timings, show, timed
from benchmarks.harness import empty_database, parser, run_job
from service.words.limits import MAX_BATCH
from tests.support.mysql import execute
from tests.support.processes import Server

_ROUNDS = 7


def batches(connection, words, rng):
    """Each round has new words, and the rivals take turns."""

    def one_by_one(requests):
        for request in requests:
            connection.send(request)
            connection.receive()

    rivals = {
        "words, singly": lambda batch: one_by_one([get(f"words/{word}") for word in batch]),
        "words, in a batch": lambda batch: connection.json(post("words", words=batch)),
        "the same, only=standard": lambda batch: connection.json(
            post("words", words=batch, only=["standard"])
        ),
        "anagrams, singly": lambda batch: one_by_one([get("anagrams", letters=w) for w in batch]),
        "anagrams, in a batch": lambda batch: connection.json(post("anagrams", letters=batch)),
    }
    rates = {name: [] for name in rivals}
    for _ in range(_ROUNDS):
        for name, ask in rivals.items():
            rates[name].append(MAX_BATCH / timed(ask, rng.sample(words, MAX_BATCH))[0])
    for name, each in rates.items():
        if name.endswith("singly"):
            singly = statistics.median(each)
        rate = statistics.median(each)
        show(name, f"{rate:,.0f} a second, {rate / singly:.1f} times single calls")


def others(connection, words, rng):
    def tiles():
        return "".join(rng.sample("aaeeiioubcdglmnprstt", 7))

    daily = {"length": 5, "only": "standard", "min_score": 40, "sort": "random", "limit": 1}
    for name, make in {
        "a daily word": lambda: get("crossword", seed=rng.random(), **daily),
        "a Spelling Bee": lambda: get("crossword", uses=tiles(), min_length=4, limit=1000),
        "a rack by points": lambda: get("rack", letters=tiles() + "?", sort="points"),
        "an unknown word": lambda: get(f"words/{rng.choice(words)}q"),
    }.items():
        seconds = [
            timed(lambda r: (connection.send(r), connection.receive()), make())[0]
            for _ in range(200)
        ]
        show(name, Timings(seconds))


def main():
    for engine in parser(__doc__).parse_args().engines:
        with empty_database(engine) as url:
            run_job(url, "load", "--builtin")
            words = [word for (word,) in execute(url, "SELECT letters FROM words WHERE score > 25")]
            with Server(url) as server:
                print(engine)
                for measure in (batches, others):
                    measure(Connection(server), sorted(words), random.Random(0))


if __name__ == "__main__":
    main()
