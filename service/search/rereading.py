"""A language model reads the few best results of a search again, and puts them in a new order."""

from collections.abc import Callable, Sequence

import numpy as np

from service.words.shelves import Array
from service.words.transformer import Continuations, Transformer

REREADING = ("likelihood", "ending", "tokens")
"""The model's measures of a text: the log-likelihoods of it and of its last mark, and its size."""
PHRASES_REREAD = 20
# The first batch is small, so that a short budget has room for it.
_FIRST_BATCH = 12


def reread(continuations: Continuations, texts: Sequence[str]) -> Array:
    """[text, measure], for as many of the first texts as there was time for."""
    measures = [
        (each[:-1].sum(), each[-1], len(each))
        for batch in (texts[:_FIRST_BATCH], texts[_FIRST_BATCH:])
        for each in continuations.log_likelihoods(batch)
    ]
    return np.reshape(measures, (-1, len(REREADING)))


def reread_phrases(model: Transformer, phrases: Sequence[str], late: Callable[[], bool]) -> Array:
    return reread(Continuations(model, 'The phrase "', late), [f'{each}"' for each in phrases])


def overruled(scores: Array, places: Array, better: Array) -> Array:
    """Those at `places` take the better scores, and the rest follow them in their old order."""
    if not len(places):
        return scores
    rest = np.delete(scores, places)
    changed = scores - (rest.max() if len(rest) else 0) + better.min() - 0.01
    changed[places] = better
    return np.asarray(changed)
