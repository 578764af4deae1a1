"""What the clue book costs, in its load and in a worker's memory, and what it does for `ml`."""

from benchmarks.accuracy import first_and_top_ten
from benchmarks.client import Connection, get
from benchmarks.figures import show
from benchmarks.harness import builtin_database, parser, run_job, show_worker_peak
from benchmarks.published import FITTED_QUICK_YEAR, clues
from loaders.definitions.jobs import load_wordnet
from service.words.letters import ENGLISH
from service.words.past_clues import ENUMERATION
from tests.support.processes import Server

_CLUES = 300


def measure(url, published):
    run_job(url, "migrate")  # it leaves the indexes in the cache folder, as a load does
    quick = [
        each
        for each in published
        if each.source == "guardian-quick" and not each.date.startswith(FITTED_QUICK_YEAR)
    ]
    with Server(url, search_workers=1) as server:
        ask, rankings = Connection(server).json, []
        for each in published[:: len(published) // _CLUES]:
            ask(get("crossword", pattern=each.pattern, clue=each.clue))
        for each in quick[:_CLUES]:
            found = ask(get("words", "/datamuse", ml=ENUMERATION.sub("", each.clue), max=10))
            rankings.append((each.answer, [ENGLISH.fold(result["word"]) for result in found]))
        show("quick clues asked as ml", first_and_top_ten(rankings))
        return show_worker_peak(server)


def main():
    options = parser(__doc__, puzzles_required=True).parse_args()
    with builtin_database(options.engines[0]) as url:
        load_wordnet(url, None, lambda _: None)
        without = measure(url, clues(options.puzzles))
        show("load-clues --builtin", run_job(url, "load-clues", "--builtin"))
        show("a worker grows by", f"{measure(url, clues(options.puzzles)) - without:.0f} MB")


if __name__ == "__main__":
    main()
