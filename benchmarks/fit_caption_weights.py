"""Fits the weights that rank Jumble finals by a caption, and prints a cross-validation.

    python -m benchmarks.fit_caption_weights PUZZLES

It uses the database of ANAGRID_DATABASE_URL, which needs `en`, and the installed language model.
Each puzzle is ranked wholly by weights that were fitted on the other folds, phrase weights too.
"""

import json
import sys
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from benchmarks.fit_phrase_weights import weights_without_each_fold
from benchmarks.published import Jumble, jumbles
from benchmarks.rankers import FOLDS, first_and_top_ten, fit_best_readings
from service.jumble import captions
from service.jumble.answer import final_of
from service.jumble.features import Features
from service.jumble.questions import JumbleRequest
from service.jumble.topic import as_prose
from service.phrases.costs import EnglishPhraseModel
from service.phrases.reranker import overruled
from service.questions.budget import Budget
from service.settings import Settings
from service.snapshot.indexes import english_usage, known_phrases
from service.words.arrays import Array
from tests.support.dictionaries import asking

SHRINKAGE = 0.2
LIMIT = 50
PRIOR = {"unscrambling": -1, "usage": -1, "pun": -2, "distance": -2}


class Puzzle(NamedTuple):
    published: Jumble
    readings: list
    places: Array
    """Of the readings that are measured."""
    features: Array

    @property
    def case(self):
        """An answer that was not printed as a pun counts as it is written, if it can."""
        readings = [self.readings[place] for place in self.places]
        right = np.array(
            ["".join(r.phrasing.words) == self.published.final for r in readings], bool
        )
        written = right & np.array([not each.pun for each in readings], bool)
        fitted = right if self.published.quoted or not written.any() else written
        return self.features, right, fitted


def measure_all(ask, folder, phrase_weights):
    puzzles, known = [], known_phrases(ask.snapshot)
    for n, each in enumerate(jumbles(folder)):
        model = EnglishPhraseModel(known, english_usage(ask.snapshot), phrase_weights[n % FOLDS])
        final = replace(final_of(ask.snapshot, JumbleRequest(**each.fields)), phrase_model=model)
        readings, features = [], np.zeros((0, len(Features._fields)))
        if final.pools:
            caption = as_prose(each.caption)
            readings, features = captions.candidate_readings(
                ask.snapshot, final, caption, LIMIT, Budget()
            )
        puzzles.append(Puzzle(each, readings, np.arange(len(readings)), features))
    return puzzles


def fit_and_hold_out(puzzles, prior):
    """The weights fitted on all, and each puzzle's scores by those fitted on the other folds."""
    cases = [puzzle.case for puzzle in puzzles]
    folds = [
        fit_best_readings([c for n, c in enumerate(cases) if n % FOLDS != fold], prior, SHRINKAGE)
        for fold in range(FOLDS)
    ]
    scores = [puzzle.features @ folds[n % FOLDS] for n, puzzle in enumerate(puzzles)]
    return fit_best_readings(cases, prior, SHRINKAGE), scores


def report(method, puzzles, scores):
    ranks, named = np.full(len(puzzles), np.inf), np.zeros(len(puzzles), bool)
    for n, (puzzle, own) in enumerate(zip(puzzles, scores, strict=True)):
        for rank, each in enumerate(captions.ranked(puzzle.readings, own), 1):
            if "".join(each.reading.phrasing.words) == puzzle.published.final:
                ranks[n], named[n] = rank, bool(each.pun_on)
                break
    quoted = np.array([puzzle.published.quoted for puzzle in puzzles])
    print(f"{method}: {first_and_top_ten(ranks)}; never found {np.isinf(ranks).mean():.1%}")
    for name, some in (("quoted puns", quoted), ("the others", ~quoted)):
        print(f"  {name}: {first_and_top_ten(ranks[some])}; pun_on {named[some].mean():.1%}")
    print(f"  every second puzzle: {first_and_top_ten(ranks[1::2])}", flush=True)


def main(folder):
    settings, fitted = Settings.from_environment(), {}
    with asking(settings.url, model_file=settings.model_file) as ask:
        if isinstance(model := ask.library.models.transformer(), str):
            raise SystemExit(model)
        phrase_weights = weights_without_each_fold(ask, folder)
    prior = np.array([PRIOR.get(name, 0.0) for name in Features._fields])
    for method in ("text", "embeddings"):
        with asking(settings.url, embeddings=method == "embeddings") as ask:
            puzzles = measure_all(ask, folder, phrase_weights)
        fitted[method], scores = fit_and_hold_out(puzzles, prior)
        report(method, puzzles, scores)
    for n, (each, readings, _, features) in enumerate(puzzles):
        read = captions.read_by_model(
            model, as_prose(each.caption), readings, features, scores[n], Budget()
        )
        puzzles[n] = Puzzle(each, readings, *read)
    fitted["language_model"], better = fit_and_hold_out(puzzles, np.r_[0.4 * prior, 0.5, 0.5, 0])
    scores = [
        overruled(own, puzzle.places, new)
        for puzzle, own, new in zip(puzzles, scores, better, strict=True)
    ]
    report("language_model", puzzles, scores)
    named = {
        method: dict(zip(captions.ALL_FEATURES, weights.round(3).tolist(), strict=False))
        for method, weights in fitted.items()
    }
    captions.WEIGHTS_FILE.write_text(json.dumps(named, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
