"""How a clue bank's load and a worker's memory grow with the bank."""

import tempfile
from pathlib import Path

from benchmarks.client import Connection, get
from benchmarks.figures import Timings, show, time_each
from benchmarks.harness import builtin_database, parser, run_job, show_worker_peak
from benchmarks.published import bank_rows, clues
from tests.support.processes import Server


def enlarged(folder, times, path):
    """Each further copy adds a word to every clue, and changes a letter of one answer in four."""
    header, *rows = bank_rows(folder)
    words = " ".join(row[3] for row in rows[::9]).split()
    with path.open("w", encoding="utf-8") as file:
        file.writelines("\t".join(row) + "\n" for row in (header, *rows))
        for copy in range(1, times):
            for publication, year, original, clue in rows:
                answer = original
                if sum(map(ord, answer)) % 4 == copy % 4:
                    answer = answer[:-1] + chr(ord("A") + (ord(answer[-1]) + copy) % 26)
                added = words[(sum(map(ord, clue)) * 7_919 + copy * len(clue)) % len(words)]
                file.write(f"{publication}\t{year}\t{answer}\t{clue} {added}\n")


def main():
    options = parser(__doc__, puzzles_required=True).parse_args()
    asked = [
        get("crossword", pattern=each.pattern, clue=each.clue)
        for each in clues(options.puzzles)[::10]
    ]
    with (
        builtin_database(options.engines[0], definitions=True) as url,
        tempfile.TemporaryDirectory() as scratch,
    ):
        for times in (0, 1, 5):
            print(f"{options.engines[0]}, {times} times the clue bank")
            if times:
                enlarged(options.puzzles, times, Path(scratch, "bank.tsv"))
                job = run_job(url, "load-clues", Path(scratch, "bank.tsv"))
                show("load-clues", f"{job}. {job.last_line}")
            with Server(url, search_workers=1) as server:
                ask = Connection(server).json
                show("first clue", f"{time_each(ask, asked)[0]:.1f} s")
                show("one clue", Timings(time_each(ask, asked)))
                show_worker_peak(server)


if __name__ == "__main__":
    main()
