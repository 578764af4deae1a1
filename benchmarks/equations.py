"""Word equations over HTTP, on Debian's wamerican and on the built-in dictionary."""

import statistics
from pathlib import Path

from benchmarks.client import Connection, get
from benchmarks.figures import show, timed
from benchmarks.harness import builtin_database, parser, show_worker_peak
from service.words.limits import MAX_RESULTS
from tests.support.dictionaries import load_text
from tests.support.processes import Server

WAMERICAN = Path("/usr/share/dict/american-english")
WHOLE = ("A~A", "AkB;AlB", "AB;BA;|A|=2;|B|=2;!=AB", "A###B;A@@@B", "A;~A;|A|=5")
RUNAWAYS = ("ABCDEFG;GFEDCBA;|A|>1", "AB;BC;CD;DE;EF;FG", "*A*B*;*B*C*;*C*A*", "A;B;C;D")


def measure(ask, dictionary):
    def median(query, **fields):
        request = get("equations", query=query, dictionary=dictionary, hide="none", **fields)
        seconds, [reply, *_] = zip(*(timed(ask, request) for _ in range(11)), strict=True)
        assert reply["complete"]
        ms, shown = 1000 * statistics.median(seconds), len(reply["results"])
        show(query, f"{ms:.0f} ms, {shown} of {reply.get('total', 'more')}")
        return ms

    print(dictionary)
    times = [median(query, limit=MAX_RESULTS, total=True) for query in WHOLE]
    show("mean", f"{statistics.mean(times):.0f} ms")
    median("AB;CD;AC;BD", limit=100)


def main():
    options = parser(__doc__).parse_args()
    lines = WAMERICAN.read_text("utf-8").splitlines()
    words = [word for word in lines if word.isascii() and word.isalpha() and word.islower()]
    with builtin_database(options.engines[0]) as url:
        load_text(url, "\n".join(words), "wamerican")
        show("lower-case words of wamerican", len(words))
        with Server(url, search_workers=1) as server:
            ask = Connection(server).json
            for dictionary in ("wamerican", "en"):
                measure(ask, dictionary)
            print("counting for at most 2 s, on en")
            for query in RUNAWAYS:
                seconds, reply = timed(ask, get("equations", query=query, total=True))
                shown = f"{len(reply['results'])} results, complete {reply['complete']}"
                show(query, f"{seconds:.2f} s, {shown}")
            show_worker_peak(server)


if __name__ == "__main__":
    main()
