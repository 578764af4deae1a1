"""Reranks the few best results of a search with the language model."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from service.models.transformer import Continuations, Transformer
from service.questions.budget import Budget
from service.words.arrays import Array

WEIGHTS_FILE = Path(__file__).with_name("reranker_weights.json")
"""benchmarks/fit_reranker_weights.py writes it."""

MODEL_FEATURES = ("likelihood", "ending", "tokens")
"""The model's features of a text: the log-likelihoods of it and of its last mark, and its size."""
PHRASES_RERANKED = 20
# Each pass over the weights has a fixed cost. With less time than this, a few texts go first.
_SECONDS_FOR_ALL, _FIRST_BATCH = 1.2, 12
_MOST_TOKENS = 600  # of all the texts. Memory grows with its square


def model_features(model: Transformer, prompt: str, texts: Sequence[str], budget: Budget) -> Array:
    """[text, feature], for as many of the first texts as there was time for."""
    sizes = np.cumsum([len(tokens) for tokens in model.tokens(texts)])
    texts = texts[: int(sizes.searchsorted(_MOST_TOKENS, "right"))]
    continuations = Continuations(model, prompt, budget.stop_if_late)
    first = len(texts) if budget.left() >= _SECONDS_FOR_ALL else _FIRST_BATCH
    features = [
        (each[:-1].sum(), each[-1], len(each))
        for batch in (texts[:first], texts[first:])
        for each in continuations.log_likelihoods(batch)
    ]
    return np.reshape(features, (-1, len(MODEL_FEATURES)))


def phrase_features(model: Transformer, phrases: Sequence[str], budget: Budget) -> Array:
    return model_features(model, 'The phrase "', [f'{each}"' for each in phrases], budget)


def overruled(scores: Array, places: Array, better: Array) -> Array:
    """Gives the results at `places` the `better` scores. The rest follow in their old order."""
    if not len(places):
        return scores
    rest = np.delete(scores, places)
    changed = scores - (rest.max() if len(rest) else 0) + better.min() - 0.01
    changed[places] = better
    return np.asarray(changed)


@cache
def reranker_weights() -> Array:
    stored = json.loads(WEIGHTS_FILE.read_bytes())
    return np.array([stored[name] for name in ("score", *MODEL_FEATURES)])
