"""Making puzzles: a year of minis, larger grids, and criss-crosses beside PyPI's genxword.

For genxword, run `pip install --no-deps --target FOLDER genxword`, and name the folder.
"""

import importlib.util
import statistics
import sys
from collections import Counter
from datetime import date, timedelta
from unittest.mock import MagicMock

from benchmarks.figures import Timings, show, timed
from benchmarks.harness import builtin_database, parser
from service.crosswords.questions import GridRequest
from service.errors import BadInput
from service.lookups.questions import CrosswordRequest
from service.make.questions import MakeCrosswordRequest
from tests.support.dictionaries import asking
from tests.support.made import runs_of

MINIS = {"two blocks": ["#????", *["?????"] * 3, "????#"], "no block": ["?????"] * 5}
LISTS = {"4 to 10 letters": (4, 10), "3 to 7 letters": (3, 7)}


def year(label, make, first):
    made = [timed(make, str(first + timedelta(day))) for day in range(365)]
    uses = Counter(word for _, rows in made for word in runs_of(rows))
    [(word, most)] = uses.most_common(1)
    different = len({tuple(rows) for _, rows in made})
    show(label, f"{different} different; {word} in {most}, {most / 365:.1%}")
    show("", f"{Timings([s for s, _ in made])}; longest {max(s for s, _ in made):.2f} s")


def minis(ask, first):
    ask(MakeCrosswordRequest, seed=0)
    year("made minis", lambda seed: ask(MakeCrosswordRequest, seed=seed)["solution"], first)
    for name, rows in MINIS.items():

        def fill(seed, rows=rows):
            return ask(GridRequest, rows=rows, fills=1, seed=seed, limit=1)["fills"][0]

        year(f"/v1/grid, {name}", fill, first)


def sizes(ask):
    def made(size, seed):
        try:
            return ask(MakeCrosswordRequest, seconds=10, size=size, seed=seed)
        except BadInput:
            return None

    for size in range(4, 16):
        made(size, "warm")
        runs = [timed(made, size, seed) for seed in range(20 if size == 15 else 5)]
        seconds = [each for each, _ in runs]
        done = f"{sum(bool(reply) for _, reply in runs)} of {len(runs)}"
        show(
            f"{size}x{size}",
            f"{done}; median {statistics.median(seconds):.2f} s, longest {max(seconds):.2f} s",
        )


def genxword(folder):
    """Its layout alone, with its own grid size and time limit. It imports GTK only to draw."""
    sys.modules.update({name: MagicMock() for name in ("gi", "gi.repository", "cairo")})
    spec = importlib.util.spec_from_file_location("peer", f"{folder}/genxword/calculate.py")
    spec.loader.exec_module(peer := importlib.util.module_from_spec(spec))

    def lay_out(words):
        crossword = peer.Crossword(17, 17, "#", [[w, ""] for w in sorted(words, key=len)[::-1]])
        crossword.compute_crossword()
        return list(map("".join, crossword.best_grid))

    return lay_out


def area(rows):
    cells = [(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell != "#"]
    high, wide = (max(each) - min(each) + 1 for each in zip(*cells, strict=True))
    return high * wide


def criss_crosses(ask, folder):
    makers = {"Anagrid": lambda words: ask(MakeCrosswordRequest, words=words, seed=0)["solution"]}
    makers |= {"genxword": genxword(folder)} if folder else {}
    for label, (shortest, longest) in LISTS.items():
        lengths = {"min_length": shortest, "max_length": longest, "pattern": "*"}
        drawn = {"only": "everyday", "sort": "random", "limit": 20}
        lists = [ask.words(CrosswordRequest, seed=str(n), **lengths, **drawn) for n in range(50)]
        figures = {}
        for name, make in makers.items():
            runs = [timed(make, words) for words in lists]
            figures[name] = [(len(runs_of(rows)), area(rows), s) for s, rows in runs]
            placed, cells, seconds = zip(*figures[name], strict=True)
            means = f"{statistics.mean(placed):.2f} placed in {statistics.mean(cells):.0f} cells"
            show(f"{label}, {name}", f"{means}; {Timings(seconds)}")
        if folder:
            pairs = list(zip(*figures.values(), strict=True))
            wins = [
                sum((a[n] - b[n]) * sign >= 0 for a, b in pairs)
                for n, sign in enumerate((1, -1, -1))
            ]
            show("lists with as many; no more area; sooner", wins)


def main():
    options = parser(__doc__)
    options.add_argument("--genxword", metavar="FOLDER")
    options.add_argument("--year", type=int, default=2027)
    options.add_argument("--parts", nargs="+", default=["minis", "sizes", "criss-crosses"])
    options = options.parse_args()
    with builtin_database(options.engines[0], definitions=True) as url, asking(url) as ask:
        if "criss-crosses" in options.parts:
            criss_crosses(ask, options.genxword)
        if "sizes" in options.parts:
            sizes(ask)
        if "minis" in options.parts:
            minis(ask, date(options.year, 1, 1))


if __name__ == "__main__":
    main()
