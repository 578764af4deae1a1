"""Sorts the clue book's files, and lists the lines that need mending."""

import argparse
import sys
from collections.abc import Iterable
from itertools import groupby

from loaders.clue_banks.reader import gather
from loaders.clue_banks.tally import Tally
from loaders.clue_book.files import FOLDER, BookClue, read_book
from scripts.clue_book.checks import Checker
from service.words.letters import ENGLISH
from service.words.past_clues import DIFFICULTIES

# Setters often think of the same short clue. One of this many words is somebody's own.
_ORIGINAL_WORDS = 6


def main() -> int:
    parser = argparse.ArgumentParser("python -m scripts.clue_book", description=__doc__)
    about = f"clue banks: drop each clue of {_ORIGINAL_WORDS} words or more that they have too"
    parser.add_argument("--published", nargs="+", default=[], metavar="FILE", help=about)
    published, checker = _long_clues(parser.parse_args().published), Checker()
    lines = [line for line in read_book() if ENGLISH.fold(line.clue) not in published]
    if faults := [(line, fault) for line in lines if (fault := checker.fault(line))]:
        print(*(f"{line.answer}: {line.clue!r} {fault}" for line, fault in faults), sep="\n")
        return 1
    for initial, some in groupby(lines := tidied(lines), lambda line: line.answer[0].lower()):
        text = "".join("\t".join(line) + "\n" for line in some)
        (FOLDER / f"{initial}.tsv").write_text(text, encoding="utf-8", newline="\n")
    print(f"{len(lines):,} clues for {len({line.answer for line in lines}):,} answers")
    return 0


def tidied(lines: Iterable[BookClue]) -> list[BookClue]:
    """By answer, easiest first, and without clues that differ only in case or punctuation."""
    distinct: dict[tuple[str, str], BookClue] = {}
    for line in sorted(lines, key=lambda e: (e.answer, DIFFICULTIES.index(e.difficulty), e.clue)):
        distinct.setdefault((line.answer, ENGLISH.fold(line.clue)), line)
    return list(distinct.values())


def _long_clues(files: list[str]) -> set[str]:
    tally = Tally(ENGLISH)
    if files:
        gather(files, tally, None, print)
    clues = (clue for each in tally.answers.values() for clue in each)
    return {ENGLISH.fold(clue) for clue in clues if len(clue.split()) >= _ORIGINAL_WORDS}


if __name__ == "__main__":
    sys.exit(main())
