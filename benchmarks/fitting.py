"""Fits a log-linear ranker, and cross-validates it."""

from typing import NamedTuple

import numpy as np

from service.words.shelves import Array

FOLDS = 4


class Case(NamedTuple):
    """One question's candidates."""

    features: Array
    """[candidate, feature]"""
    answer: int
    """The right one's place among them, or -1 if it is not there."""
    offsets: Array | float = 0.0
    """A part of each candidate's logit that is not fitted."""


def fit(cases, prior, shrinkage):
    """Multinomial logistic regression by Newton's method, with an L2 pull towards `prior`."""
    weights = np.array(prior, float)
    for _ in range(40):
        slope, curve = shrinkage * (weights - prior), shrinkage * np.eye(len(weights))
        for features, answer, offsets in cases:
            if answer >= 0:
                logits = features @ weights + offsets
                chances = np.exp(logits - logits.max())
                chances /= chances.sum()
                mean = chances @ features
                slope += mean - features[answer]
                curve += (features.T * chances) @ features - np.outer(mean, mean)
        step = np.linalg.solve(curve, slope)
        weights -= step / max(1, np.abs(step).max())
        if np.abs(step).max() < 0.005:
            break
    return weights


def held_out_ranks(cases, prior, shrinkage):
    """Each answer's rank, from 1, under weights that were fitted on the other folds."""
    ranks = np.full(len(cases), np.inf)
    for fold in range(FOLDS):
        weights = fit([case for n, case in enumerate(cases) if n % FOLDS != fold], prior, shrinkage)
        for n in range(fold, len(cases), FOLDS):
            features, answer, offsets = cases[n]
            if answer >= 0:
                logits = features @ weights + offsets
                ranks[n] = (logits >= logits[answer]).sum()
    return ranks


def first_and_top_ten(ranks):
    return f"first {np.mean(ranks <= 1):.1%}, top ten {np.mean(ranks <= 10):.1%}"
