"""Fits the weights that rank Jumble finals and phrases, and prints a cross-validation.

    python -m benchmarks.fit_phrase_weights PUZZLES

It uses the database of ANAGRID_DATABASE_URL, which needs `en`. The candidates are the best finals
under the stored weights, so run it again after a large change.
"""

import json
import sys

import numpy as np

from benchmarks.published import jumbles
from benchmarks.rankers import FOLDS, Case, first_and_top_ten, fit, held_out_ranks
from service.jumble.questions import JumbleRequest
from service.phrases.costs import WEIGHTS_FILE, EnglishPhraseModel, PhraseWeights, phrase_weights
from service.settings import Settings
from service.snapshot.indexes import english_usage, known_phrases
from service.store.contents import all_entries
from service.words.tags import SENSITIVE
from tests.support.dictionaries import asking

CANDIDATES = 1_000
SHRINKAGE = 0.3
# A layout fixes the number of words, so Jumbles say nothing about what one more word costs.
# Nor do they say how badly the other three read, since too few finals have them.
NOT_FITTED = ("word", "scrap", "abbreviation", "closed_opening")
FITTED = [name for name in PhraseWeights._fields if name not in NOT_FITTED]


def features(models, entries, words):
    """A cost is linear in the weights, so a model with one weight of 1 gives that feature."""
    scores, tags = np.array([entries[word] for word in words]).T
    tags &= ~SENSITIVE  # its cost is a choice, and is not fitted
    return [
        model.word_costs(words, scores, tags).sum() + model.costs_of([words])[0] for model in models
    ]


def jumble_cases(ask, folder):
    snapshot, usage = ask.snapshot, english_usage(ask.snapshot)
    entries = {row[0]: (int(row[1]), row[2]) for row in all_entries(snapshot.single)}
    units = [PhraseWeights(*(each == name for each in PhraseWeights._fields)) for name in FITTED]
    models = [EnglishPhraseModel(known_phrases(snapshot), usage, unit) for unit in units]
    current, cases = np.array([getattr(phrase_weights(), name) for name in FITTED]), []
    for fields, final, *_ in jumbles(folder):
        results = ask(JumbleRequest, limit=CANDIDATES, **fields)["results"]
        finals = ["".join(result["words"]) for result in results]
        if final not in finals:
            cases.append(Case(np.zeros(0), -1))
            continue
        costs = np.array([features(models, entries, result["words"]) for result in results])
        # What is left of each score is not fitted, such as the cost of its unscramblings.
        offsets = np.array([result["score"] for result in results]) + costs @ current
        cases.append(Case(-costs, finals.index(final), offsets))
    return cases


def fitted(stored, cases):
    weights = fit(cases, np.zeros(len(FITTED)), SHRINKAGE).round(3).tolist()
    return stored._replace(**dict(zip(FITTED, weights, strict=True)))


def weights_without_each_fold(ask, folder):
    cases, stored = jumble_cases(ask, folder), phrase_weights()
    return [
        fitted(stored, [case for n, case in enumerate(cases) if n % FOLDS != fold])
        for fold in range(FOLDS)
    ]


def main(folder):
    with asking(Settings.from_environment().url) as ask:
        cases, stored = jumble_cases(ask, folder), phrase_weights()
    ranks = held_out_ranks(cases, np.zeros(len(FITTED)), SHRINKAGE)
    print(f"cross-validated: {first_and_top_ten(ranks)}")
    text = json.dumps(fitted(stored, cases)._asdict(), indent=2)
    WEIGHTS_FILE.write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
