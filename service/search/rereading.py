"""A language model reads the few best results of a search again, and puts them in a new order."""

from collections.abc import Sequence

import numpy as np

from service.search.budget import Budget
from service.words.arrays import Array
from service.words.transformer import Continuations, Transformer

REREADING = ("likelihood", "ending", "tokens")
"""The model's measures of a text: the log-likelihoods of it and of its last mark, and its size."""
PHRASES_REREAD = 20
# Each pass over the weights has a fixed cost. With less time than this, a few texts go first.
_SECONDS_FOR_ALL, _FIRST_BATCH = 1.2, 12


def reread(model: Transformer, prompt: str, texts: Sequence[str], budget: Budget) -> Array:
    """[text, measure], for as many of the first texts as there was time for."""
    continuations = Continuations(model, prompt, budget.stop_if_late)
    first = len(texts) if budget.left() >= _SECONDS_FOR_ALL else _FIRST_BATCH
    measures = [
        (each[:-1].sum(), each[-1], len(each))
        for batch in (texts[:first], texts[first:])
        for each in continuations.log_likelihoods(batch)
    ]
    return np.reshape(measures, (-1, len(REREADING)))


def reread_phrases(model: Transformer, phrases: Sequence[str], budget: Budget) -> Array:
    return reread(model, 'The phrase "', [f'{each}"' for each in phrases], budget)


def overruled(scores: Array, places: Array, better: Array) -> Array:
    """Those at `places` take the better scores, and the rest follow them in their old order."""
    if not len(places):
        return scores
    rest = np.delete(scores, places)
    changed = scores - (rest.max() if len(rest) else 0) + better.min() - 0.01
    changed[places] = better
    return np.asarray(changed)
