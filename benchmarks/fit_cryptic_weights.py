"""Fits the weights that rank the answers to cryptic clues, and prints a cross-validation.

    python -m benchmarks.fit_cryptic_weights PUZZLES

It uses the database of ANAGRID_DATABASE_URL, which needs `en` and definitions, and no clue bank.
Each clue is read twice: with no letters, and with a third of them. An answer that the dictionary
lacks, or that the prefilter drops, is a miss. It takes about eight minutes on two cores.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

import numpy as np

from benchmarks.networks import SHRINKAGE, chances_of_keeping, interest, logits_of, network, write
from benchmarks.published import FITTED_CRYPTIC_CLUES, cryptic_clues
from benchmarks.rankers import FOLDS, Case, first_and_top_ten, fit
from service.clues.clue import Clue, parse_clue
from service.clues.cryptic.prefilter import SIGNS
from service.clues.cryptic.scorer import FEATURES, WEIGHTS_FILE
from service.clues.network import Weights
from service.clues.setup import cryptic_scorer_for
from service.lookups.by_clue import fitting
from service.questions.budget import Budget
from service.settings import Settings
from service.words.criteria import Criteria
from service.words.letters import ENGLISH
from service.words.patterns import parse_pattern
from service.words.tags import OFFENSIVE
from tests.support.dictionaries import asking

HIDDEN_UNITS = 16
_PARTS = 12
_FIRST_GUESS = [0.5 * (name in ("definition", *SIGNS)) for name in FEATURES]


class Example(NamedTuple):
    clue: Clue
    length: int
    case: Case
    """With every candidate that passed the prefilter."""


def examples(clued):
    """A pair for each clue."""
    with asking(Settings().database_url, memory_cache_mb=1_000) as ask:
        scorer = cryptic_scorer_for(ask.snapshot)
        return [
            [
                _example(ask.snapshot, scorer, each, known)
                for known in ("?" * len(each.answer), each.pattern)
            ]
            for each in clued
        ]


def _example(snapshot, scorer, clued, pattern):
    clue = parse_clue(clued.clue, ENGLISH)
    criteria = Criteria(parse_pattern(pattern, ENGLISH), hidden=OFFENSIVE)
    fits, _ = fitting(snapshot, clue, criteria, Budget())
    if not (fits and (examined := scorer.examine(clue, fits, Budget(), 0))):
        return Example(clue, len(pattern), Case(np.zeros((0, len(FEATURES))), -1))
    zeros = np.zeros(len(examined.words))
    table = np.column_stack([examined.features.get(name, zeros) for name in FEATURES]).astype(
        np.float16
    )
    [answer, *_] = [*np.flatnonzero(examined.words == clued.answer), -1]
    return Example(clue, len(pattern), Case(table, answer))


def sampled(case, weights, rng):
    features, answer = case.features.astype(np.float32), case.answer
    if not len(features):
        return case
    is_answer = np.arange(len(features)) == answer
    chances = np.where(is_answer, 1, chances_of_keeping(interest(features @ weights)))
    kept = rng.random(len(features)) < chances
    return Case(features[kept], kept[:answer].sum() if answer >= 0 else -1, -np.log(chances[kept]))


def fitted(pairs):
    """A first fit chooses the wrong candidates that the second learns from."""
    every, rng = [each for pair in pairs for each in pair], np.random.default_rng(0)
    rough = fit([sampled(each.case, _FIRST_GUESS, rng) for each in every], _FIRST_GUESS, SHRINKAGE)
    cases = [sampled(each.case, rough, rng) for each in every]
    return network(cases, FEATURES, HIDDEN_UNITS, [(each.clue, each.length) for each in every])


def rank(weights, case):
    if case.answer < 0:
        return np.inf
    logits = logits_of(weights, case.features)
    return (logits >= logits[case.answer]).sum()


def cross_validate(pairs):
    ranks = np.zeros((len(pairs), 2))
    for fold in range(FOLDS):
        weights = Weights(fitted([pair for n, pair in enumerate(pairs) if n % FOLDS != fold]))
        ranks[fold::FOLDS] = [[rank(weights, e.case) for e in pair] for pair in pairs[fold::FOLDS]]
    for name, own in zip(("no letters", "a third known"), ranks.T, strict=True):
        print(f"{name}: {first_and_top_ten(own)}, never weighed {np.isinf(own).mean():.1%}")


def main(folder):
    clued = cryptic_clues(folder)[:FITTED_CRYPTIC_CLUES]
    with ProcessPoolExecutor() as pool:
        parts = pool.map(examples, [clued[start::_PARTS] for start in range(_PARTS)])
        pairs = [pair for part in parts for pair in part]
    cross_validate(pairs)
    write(WEIGHTS_FILE, fitted(pairs))


if __name__ == "__main__":
    main(sys.argv[1])
