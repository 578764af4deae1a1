"""Fits a log-linear ranker, or a hidden layer to correct one, and cross-validates the first."""

from typing import NamedTuple

import numpy as np

from service.words.arrays import Array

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


def fit_hidden_layer(cases, units, epochs=16, batch=64, rate=0.015, decay=0.1):
    """The weights [feature, unit], biases and outputs of rectified units, by AdamW."""
    rng, cases = np.random.default_rng(0), [case for case in cases if case.answer >= 0]
    every = np.concatenate([case.features for case in cases[::10]])
    mean = every.mean(axis=0)
    parts = [rng.normal(0, 0.3, (len(mean), units)), np.zeros(units), rng.normal(0, 0.1, units)]
    parts = [part.astype(np.float32) for part in parts]
    speeds, squares = ([np.zeros_like(part) for part in parts] for _ in range(2))
    steps = epochs * (len(cases) // batch)
    for step in range(1, steps + 1):
        slopes = _slopes([cases[n] for n in rng.integers(len(cases), size=batch)], mean, *parts)
        pace = rate * min(step / 50, 1) * (1 - step / (steps + 1))
        for part, slope, speed, square in zip(parts, slopes, speeds, squares, strict=True):
            speed[:] += 0.1 * (slope - speed)
            square[:] += 0.01 * (slope**2 - square)
            part[:] -= pace * (speed / (np.sqrt(square / (1 - 0.99**step)) + 1e-6) + decay * part)
    inputs, biases, outputs = (part.astype(float) for part in parts)
    return inputs, biases - mean @ inputs, outputs


def _slopes(cases, mean, inputs, biases, outputs):
    """Of the mean negative log-likelihood of the answers."""
    features = np.concatenate([case.features for case in cases]) - mean
    sizes = np.array([len(case.features) for case in cases])
    starts = np.cumsum(sizes) - sizes
    hidden = np.maximum(features @ inputs + biases, 0)
    logits = hidden @ outputs + np.concatenate([case.offsets for case in cases])
    errors = np.exp(logits - np.repeat(np.maximum.reduceat(logits, starts), sizes))
    errors /= np.repeat(np.add.reduceat(errors, starts), sizes)
    errors[starts + [case.answer for case in cases]] -= 1
    errors = (errors / len(cases)).astype(np.float32)
    back = np.outer(errors, outputs) * (hidden > 0)
    return features.T @ back, back.sum(axis=0), errors @ hidden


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


def fit_best_readings(cases, prior, shrinkage, rounds=3):
    """For answers that have several candidates. Each round fits the best of those that may count.

    A case is its features, which candidates give the answer, and which of those may count.
    """
    weights = prior
    for _ in range(rounds):
        chosen = []
        for features, right, counting in cases:
            if counting.any():
                best = np.flatnonzero(counting)[np.argmax(features[counting] @ weights)]
                chosen.append(Case(np.vstack((features[best], features[~right])), 0))
        weights = fit(chosen, prior, shrinkage)
    return weights
