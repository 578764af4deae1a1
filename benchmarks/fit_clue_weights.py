"""Fits the weight of each clue measure, and prints what cross-validation makes of them.

    python -m benchmarks.fit_clue_weights PUZZLES

It uses the database of ANAGRID_DATABASE_URL, which needs `en` and definitions with embeddings.
"""

import json
import sys

import numpy as np

from benchmarks.fitting import Case, first_and_top_ten, fit, held_out_ranks
from benchmarks.published import SOURCES, clues
from service.puzzles.clues import fitting, judge_for
from service.search.budget import Budget
from service.search.clues.parsing import parse_clue
from service.search.models import CLUE_WEIGHTS_FILE
from service.settings import Settings
from service.words.criteria import Criteria
from service.words.letters import ENGLISH
from service.words.patterns import parse_pattern
from service.words.tags import OFFENSIVE
from tests.support.dictionaries import asking

SHRINKAGE = 0.1
# A clue that says (anag), "opposite of" or "not" means it. Too few do for a fit to find that out.
FIXED = {"anagram": 40.0, "opposite": 24.0, "negation": 10.0}


def measured(book, judge, clued):
    """The candidates' measures, and the answer's place among them."""
    clue = parse_clue(clued.clue, ENGLISH)
    criteria = Criteria(parse_pattern(clued.pattern, ENGLISH), hidden=OFFENSIVE)
    fits, _ = fitting(book, clue, criteria, Budget())
    words = [word for shelf, rows in fits for word in shelf.strings(rows).tolist()]
    if clued.answer not in words:
        return {"score": np.zeros(0)}, -1
    return judge.measures(clue, fits), words.index(clued.answer)


def matrix(measures, names):
    zeros = np.zeros(len(measures["score"]))
    return np.column_stack([measures.get(name, zeros) for name in names]).astype(float)


def main(folder):
    published, fitted = clues(folder, seed=1), {}
    for embeddings in (False, True):
        with asking(Settings.from_environment().url, embeddings=embeddings) as ask:
            book, judge = ask.book, judge_for(ask.book)
            every = [measured(book, judge, each) for each in published]
        names = list(dict.fromkeys(name for measures, at in every if at >= 0 for name in measures))
        names = [name for name in names if name not in FIXED]
        cases = [
            Case(matrix(measures, names), answer, matrix(measures, FIXED) @ list(FIXED.values()))
            for measures, answer in every
        ]
        prior = np.zeros(len(names))
        ranks = held_out_ranks(cases, prior, SHRINKAGE)
        for source in SOURCES:
            own = ranks[[each.source == source for each in published]]
            print(f"{judge.method}, {source}: {first_and_top_ten(own)}")
        weights = fit(cases, prior, SHRINKAGE).round(1).tolist()
        fitted[judge.method] = dict(zip(names, weights, strict=True)) | FIXED
    CLUE_WEIGHTS_FILE.write_text(json.dumps(fitted, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
