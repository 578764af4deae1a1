"""Which letters make a hard grid easier to finish, beyond the slots that they are in.

Counting a crossing slot's options looks one step ahead. A few rounds of belief propagation look
further: each slot tells its crossings how many of its options have each letter, weighing every
option by what its other crossings have said. More rounds do worse, because they settle on a few
words such as ASSESSES, and a fill cannot repeat those.
"""

from collections.abc import Iterator

import numpy as np

from service.search.filling.backtracking import Backtracker, Leanings, Link
from service.search.filling.lexicon import options_in
from service.words.arrays import Array

_ROUNDS = 3
_MOST_OPTIONS = 15_000  # of each slot
_OPTIONS_AN_EFFORT = 100
_STRENGTH, _LOWEST, _HIGHEST = 1.2, -3.0, 1.5
_TINY, _LEAST_BELIEF = 1e-20, -15.0


def leanings(search: Backtracker, domains: dict[int, int]) -> Leanings:
    """What the beliefs add to a plain count, as logarithms. Empty if time runs out."""
    messages: Leanings = {}
    counted: Leanings = {}
    for index in [*domains] * _ROUNDS:
        if search.budget.stop_if_late():
            return {}
        options = options_in(domains[index])[:_MOST_OPTIONS]
        codes = search.lexicons[index].codes.take(options, axis=1)
        search.effort += len(options) // _OPTIONS_AN_EFFORT
        for link, belief in _messages_from(index, search.links[index], codes, messages):
            key = link.other, link.cell
            if key not in messages:
                counted[key] = _log_totals(codes[link.position], len(belief))
            messages[key] = belief
    gains = {key: belief - counted[key] for key, belief in messages.items()}
    return {
        key: _STRENGTH * np.clip(gain - gain[messages[key].argmax()], _LOWEST, _HIGHEST)
        for key, gain in gains.items()
    }


def _messages_from(
    index: int, links: list[Link], codes: Array, messages: Leanings
) -> Iterator[tuple[Link, Array]]:
    """What a slot tells each crossing, leaving out what it has heard from that crossing."""
    incoming = [messages.get((index, link.cell), np.zeros(len(link.mine))) for link in links]
    totals = np.zeros(codes.shape[1])
    for link, belief in zip(links, incoming, strict=True):
        totals += belief.take(codes[link.position])
    weights = np.exp(totals - totals.max())
    for link, belief in zip(links, incoming, strict=True):
        outgoing = _log_totals(codes[link.position], len(belief), weights) - belief
        yield link, np.maximum(outgoing - outgoing.max(), _LEAST_BELIEF)


def _log_totals(codes: Array, letters: int, weights: Array | None = None) -> Array:
    logs: Array = np.log(np.bincount(codes, weights, letters) + _TINY)
    return logs
