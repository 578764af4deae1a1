"""Fits the weights by which `scripts/clue_book/answers.py` chooses answers for the clue book.

Each is a Poisson regression on the answers of puzzles that no measure uses.
"""

import json
from collections import Counter

import numpy as np

from benchmarks.harness import builtin_database, parser
from benchmarks.published import FITTED_QUICK_YEAR, bank_rows, clues
from scripts.clue_book.answers import FILLS, WEIGHTS_FILE, candidates, features
from scripts.clue_book.filler_uses import count_uses
from tests.support.dictionaries import asking

_FIRST_DAILY_YEAR = "2012"


def published_uses(folder):
    _, *rows = bank_rows(folder)
    recent = (row for row in rows if row[0] == "nytmini" or row[1] >= _FIRST_DAILY_YEAR)
    quick = (each for each in clues(folder) if each.source == "guardian-quick")
    return {
        "american": Counter(row[2].lower() for row in recent),
        "quick": Counter(each.answer for each in quick if each.date.startswith(FITTED_QUICK_YEAR)),
    }


def poisson_regression(table, counts):
    weights = np.zeros(table.shape[1])
    weights[0] = np.log(counts.mean())
    for _ in range(60):
        rates = np.exp(table @ weights)
        curvature = table.T @ (table * rates[:, None]) + np.eye(len(weights))
        step = np.linalg.solve(curvature, table.T @ (counts - rates) - weights)
        weights += step / max(1, np.abs(step).max())
    return weights


def fit(entries, columns, folder):
    table, weights = np.column_stack(list(columns.values())).astype(float), {}
    for style, uses in published_uses(folder).items():
        fitted = poisson_regression(table, np.array([uses[each.letters] for each in entries]))
        weights[style] = dict(zip(columns, fitted.round(2).tolist(), strict=True))
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=1) + "\n")


def main():
    options = parser(__doc__, puzzles_required=True).parse_args()
    with builtin_database("sqlite") as url, asking(url) as ask:
        uses = count_uses(ask.snapshot, FILLS)
    entries = candidates()
    fit(entries, features(entries, uses), options.puzzles)


if __name__ == "__main__":
    main()
