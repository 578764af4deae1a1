"""Fits the weight of each clue measure, and prints what cross-validation makes of them.

    python -m benchmarks.fit_clue_weights PUZZLES

It uses the database of ANAGRID_DATABASE_URL, which needs `en` and definitions with embeddings.
"""

import json
import sys
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from benchmarks.published import clues
from service.puzzles.clues import fitting, judge_for
from service.puzzles.library import Book, Library
from service.search.clues.evidence import Measures
from service.search.clues.parsing import parse_clue
from service.search.clues.ranking import WEIGHTS_FILE, Judge
from service.settings import Settings
from service.words.criteria import Criteria
from service.words.entries import OFFENSIVE
from service.words.letters import ENGLISH
from service.words.patterns import parse_pattern
from service.words.shelves import Array

FOLDS = 4
SHRINKAGE = 0.1


class Case(NamedTuple):
    source: str
    measures: Measures
    answer: int
    """Its place among the candidates, or -1 if the dictionary lacks it."""


def cases(book: Book, judge: Judge, folder: str) -> list[Case]:
    found = []
    for each in clues(folder, seed=1):
        clue = parse_clue(each.clue, ENGLISH)
        fits, _ = fitting(
            book, clue, Criteria(parse_pattern(each.pattern, ENGLISH), hidden=OFFENSIVE)
        )
        words = [word for shelf, rows in fits for word in shelf.strings(rows).tolist()]
        if each.answer in words:
            found.append(
                Case(each.source, judge.judge(clue, fits).measures, words.index(each.answer))
            )
        else:
            found.append(Case(each.source, {}, -1))
    return found


def matrix(case: Case, names: list[str]) -> Array:
    zeros = np.zeros(len(case.measures["score"]))
    return np.column_stack([case.measures.get(name, zeros) for name in names]).astype(float)


def fit(training: list[Case], names: list[str]) -> Array:
    """Multinomial logistic regression, by Newton's method with a bounded step."""
    examples = [(matrix(case, names), case.answer) for case in training if case.answer >= 0]
    weights = np.zeros(len(names))
    for _ in range(30):
        slope, curve = SHRINKAGE * weights, SHRINKAGE * np.eye(len(names))
        for values, answer in examples:
            logits = values @ weights
            chances = np.exp(logits - logits.max())
            chances /= chances.sum()
            mean = chances @ values
            slope += mean - values[answer]
            curve += (values.T * chances) @ values - np.outer(mean, mean)
        step = np.linalg.solve(curve, slope)
        weights -= step / max(1, np.abs(step).max())
        if np.abs(step).max() < 0.01:
            break
    return weights


def cross_validate(every: list[Case], names: list[str]) -> str:
    ranks: dict[str, list[float]] = {"guardian-quick": [], "nyt-mini": [], "nyt-mon": []}
    for fold in range(FOLDS):
        weights = fit([case for n, case in enumerate(every) if n % FOLDS != fold], names)
        for case in every[fold::FOLDS]:
            rank = np.inf
            if case.answer >= 0:
                logits = matrix(case, names) @ weights
                rank = float((logits >= logits[case.answer]).sum())
            ranks.get(case.source, []).append(rank)
    return "; ".join(
        f"{source} first {np.mean(np.array(own) <= 1):.1%},"
        f" top ten {np.mean(np.array(own) <= 10):.1%}"
        for source, own in ranks.items()
    )


def main(folder: str) -> None:
    library = Library(Settings.from_environment())
    book = library.book(library.catalog.dictionary("en"))
    full = judge_for(book)
    light = replace(full, sources=[replace(each, vectors=None) for each in full.sources])
    fitted = {}
    for judge in (light, full):
        every = cases(book, judge, folder)
        names = list(dict.fromkeys(name for case in every for name in case.measures))
        print(f"{judge.method}: {cross_validate(every, names)}")
        fitted[judge.method] = dict(zip(names, fit(every, names).round(1).tolist(), strict=True))
    WEIGHTS_FILE.write_text(json.dumps(fitted, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
