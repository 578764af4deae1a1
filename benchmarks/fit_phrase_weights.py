"""Fits the weights that rank Jumble finals and phrases, and prints a cross-validation.

    python -m benchmarks.fit_phrase_weights PUZZLES

It uses the database of ANAGRID_DATABASE_URL, which needs `en`. The candidates are the best finals
under the stored weights, so run it again after a large change.
"""

import json
import sys

import numpy as np

from benchmarks.fitting import Case, first_and_top_ten, fit, held_out_ranks
from benchmarks.published import jumbles
from service.puzzles.phrases import known_phrases
from service.puzzles.requests import JumbleRequest
from service.search.language import English, PhraseWeights
from service.search.models import PHRASE_WEIGHTS_FILE, Models
from service.settings import Settings
from service.store.contents import all_entries
from service.words.letters import ENGLISH
from service.words.tags import SENSITIVE
from tests.support.dictionaries import asking

CANDIDATES = 1_000
SHRINKAGE = 0.3
# A layout fixes the number of words, so Jumbles say nothing about what one more word costs.
# Nor do they say how badly the other three read, since too few finals have them.
NOT_FITTED = ("word", "scrap", "abbreviation", "closed_opening")


def features(models, entries, words):
    """A cost is linear in the weights, so a model with one weight of 1 measures that feature."""
    scores, tags = np.array([entries[word] for word in words]).T
    tags &= ~SENSITIVE  # its cost is a choice, and is not fitted
    return [
        model.word_costs(words, scores, tags).sum() + model.order_cost(words) for model in models
    ]


def main(folder):
    loaded = Models(Settings.from_environment())
    stored, usage = loaded.phrase_weights, loaded.usage
    names = [name for name in stored._fields if name not in NOT_FITTED]
    current, cases = np.array([getattr(stored, name) for name in names]), []
    with asking(Settings.from_environment().url) as ask:
        book = ask.book
        entries = {row[0]: (int(row[1]), row[2]) for row in all_entries(book.single)}
        models = [
            English(
                known_phrases(book),
                usage,
                PhraseWeights(*(each == name for each in stored._fields)),
            )
            for name in names
        ]
        for fields, final in jumbles(folder):
            results = ask(JumbleRequest, limit=CANDIDATES, **fields)["results"]
            finals = ["".join(result["words"]) for result in results]
            if (answer := ENGLISH.fold(final)) not in finals:
                cases.append(Case(np.zeros(0), -1))
                continue
            costs = np.array([features(models, entries, result["words"]) for result in results])
            # What is left of each score is not fitted, such as the cost of its unscramblings.
            offsets = np.array([result["score"] for result in results]) + costs @ current
            cases.append(Case(-costs, finals.index(answer), offsets))
    prior = np.zeros(len(names))
    print(f"cross-validated: {first_and_top_ten(held_out_ranks(cases, prior, SHRINKAGE))}")
    fitted = dict(zip(names, fit(cases, prior, SHRINKAGE).round(3).tolist(), strict=True))
    PHRASE_WEIGHTS_FILE.write_text(json.dumps(stored._asdict() | fitted, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
