"""Datamuse's routes over HTTP, with the default `max`, and how well misspellings are put right."""

import random

from benchmarks.accuracy import first_and_top_ten
from benchmarks.client import Connection, get
from benchmarks.figures import Timings, peak_megabytes, share, show, timed
from benchmarks.harness import builtin_database, parser, show_worker_peak
from benchmarks.published import misspellings, reveal
from benchmarks.queries import plain_words
from service.related.questions import RELATIONS
from tests.support.mysql import execute
from tests.support.processes import Server

_REQUESTS = 300
_MISSPELLINGS = 2_000


def questions(url, rng):
    """Of everyday words, of misspellings, and of WordNet's definitions."""
    words = rng.sample([word for word in plain_words(url, 40) if len(word) > 2], _REQUESTS)
    texts = [text for (text,) in execute(url, "SELECT definition FROM senses ORDER BY id")]
    typed = [each for each, _ in misspellings(_REQUESTS, seed=1)]
    yield "/sug", "sug", "s", [word[: rng.randint(1, len(word))] for word in words]
    yield "/sug, misspelt", "sug", "s", [word[: rng.randint(4, 10)] for word in typed]
    yield "sp, near", "words", "sp", typed
    yield "sp, with ?", "words", "sp", [reveal(word, len(word) // 2, rng) for word in words]
    stars = [
        rng.choice([f"{w[:2]}*", f"*{w[-3:]}", f"{w[0]}*{w[-1]}", f"*{w[1:4]}*"]) for w in words
    ]
    yield "sp, with *", "words", "sp", stars
    for name in RELATIONS:
        yield name, "words", name, words
    yield "sl", "words", "sl", words[::2] + typed[::2]
    meanings = [text[:100] for text in rng.sample(texts, _REQUESTS // 2)]
    yield "ml", "words", "ml", words[::2] + meanings


def main():
    options = parser(__doc__).parse_args()
    with (
        builtin_database(options.engines[0], definitions=True) as url,
        Server(url, search_workers=1) as server,
    ):
        ask = Connection(server).json
        for name, route, parameter, values in questions(url, random.Random(0)):
            asked = [get(route, "/datamuse", **{parameter: value}) for value in values]
            first, _ = timed(ask, asked[0])
            seconds, replies = zip(*(timed(ask, request) for request in asked), strict=True)
            answered = share(map(bool, replies))
            show(f"{name}: first {first:.1f} s, {answered} answered", Timings(seconds))
        sample = misspellings(_MISSPELLINGS)
        replies = [ask(get("words", "/datamuse", sp=typed, max=10)) for typed, _ in sample]
        rankings = [
            (meant, [each["word"] for each in reply])
            for (_, meant), reply in zip(sample, replies, strict=True)
        ]
        show("codespell's misspellings", first_and_top_ten(rankings))
        show("the API's peak", f"{peak_megabytes(server.process.pid):.0f} MB")
        show_worker_peak(server)


if __name__ == "__main__":
    main()
