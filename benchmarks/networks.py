"""Fits and writes what `Weights` reads: a weight for each feature, and a hidden layer."""

import json
import re

import numpy as np

from benchmarks.rankers import Case, fit, fit_hidden_layer
from service.clues.network import Weights
from service.clues.scorer import signs_of_unknown

SHRINKAGE = 0.3
_CANDIDATES_KEPT = 130


def interest(logits):
    """How much each wrong candidate has to teach."""
    likelihoods = np.exp(0.7 * (logits - logits.max()))
    return likelihoods / likelihoods.sum()


def chances_of_keeping(interests):
    """Likely words always, and the rest by lot."""
    scale = _CANDIDATES_KEPT / interests.sum()
    for _ in range(3):
        scale *= _CANDIDATES_KEPT / np.minimum(scale * interests, 1).sum()
    return np.minimum(scale * interests, 1)


def network(cases, names, units, slots):
    """`slots` has each case's clue and length."""
    own = fit(cases, np.zeros(len(names)), SHRINKAGE)
    rest = [case._replace(offsets=case.offsets + case.features @ own) for case in cases]
    inputs, biases, outputs = fit_hidden_layer(rest, units)
    stored = {
        "features": dict(zip(names, np.column_stack((own, inputs)).round(2).tolist(), strict=True)),
        "biases": biases.round(2).tolist(),
        "outputs": outputs.round(2).tolist(),
        "unknown": {},
    }
    return stored | {"unknown": _unknown_weights(slots, cases, Weights(stored))}


def logits_of(weights, features):
    return weights.logits(dict(zip(weights.names, features.T, strict=True)), len(features))


def _unknown_weights(slots, cases, weights):
    """A choice between two: the answer is a candidate, or it is not."""
    choices = []
    for (clue, length), (features, answer, offsets) in zip(slots, cases, strict=True):
        if len(features):
            logits = logits_of(weights, features) + offsets
            signs = signs_of_unknown(clue, length, logits.max() - np.logaddexp.reduce(logits))
            choices.append(Case(np.outer([0, 1], list(signs.values())), int(answer < 0)))
    found = fit(choices, np.zeros(len(signs)), SHRINKAGE)
    return dict(zip(signs, found.round(2).tolist(), strict=True))


def write(path, weights):
    """A line for each feature."""
    text = re.sub(
        r"\[[^\[\]]*\]", lambda row: "".join(row[0].split()), json.dumps(weights, indent=1)
    )
    path.write_text(text + "\n", encoding="utf-8")
