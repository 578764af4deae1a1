"""How well a grid's crossings support each slot's candidates, by loopy belief propagation."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from service.crosswords.grids import Slot
from service.search.budget import Budget
from service.words.arrays import Array
from service.words.limits import MAX_RESULTS

_ROUNDS = 6
_MAX_WEIGHED = 2 * MAX_RESULTS
# The chance that a slot's real answer is not in the dictionary, and so could have any letter.
_DOUBT = 0.01


class Options(NamedTuple):
    """The entries that fit one slot's own letters."""

    rows: Array
    codes: Array
    """[position, option]"""
    merits: Array
    """Log-likelihoods, from scores and any clue."""


class Support(NamedTuple):
    crosses: Array
    """For each option, whether every crossing slot has a candidate with its letter."""
    order: Array
    """The likeliest options: those that cross, and then the rest."""


def weigh(
    slots: Sequence[Slot], options: Sequence[Options], letters: int, budget: Budget, reserve: float
) -> list[Support]:
    """`letters` is the size of the dictionary's inventory."""
    crosses = _crosses(slots, options, letters)
    weighed = list(map(_likeliest, (each.merits for each in options), crosses))
    codes = [
        each.codes[:, some].astype(np.intp) for each, some in zip(options, weighed, strict=True)
    ]
    merits = [each.merits[some] for each, some in zip(options, weighed, strict=True)]
    # The message that each slot has been sent about each of its cells, as log-likelihoods.
    messages = [np.zeros((len(slot.cells), letters)) for slot in slots]
    prior = sum((np.bincount(c.ravel(), minlength=letters) for c in codes), np.ones(letters))
    prior /= prior.sum()

    def beliefs(index: int) -> Array:
        return np.asarray(
            merits[index] + np.take_along_axis(messages[index], codes[index], 1).sum(0)
        )

    senders = [index for index, slot in enumerate(slots) if slot.crossings and len(merits[index])]
    for index in senders * _ROUNDS:
        if budget.stop_if_late(reserve):
            break
        belief = beliefs(index)
        likelihood = np.exp(belief - belief.max())
        for position, other, other_position in slots[index].crossings:
            # A message leaves out what its receiver sent, and the letters' prior.
            marginal = np.bincount(codes[index][position], likelihood, letters) / np.exp(
                messages[index][position]
            )
            messages[other][other_position] = np.log(
                marginal / marginal.sum() / prior**0.7 + _DOUBT
            )

    supports = []
    for index, (fit, some) in enumerate(zip(crosses, weighed, strict=True)):
        evidence = merits[index] if budget.stop_if_late(reserve / 2) else beliefs(index)
        order = some[np.argsort(-evidence, kind="stable")]
        supports.append(Support(fit, np.concatenate((order[fit[order]], order[~fit[order]]))))
    return supports


def _crosses(slots: Sequence[Slot], options: Sequence[Options], letters: int) -> list[Array]:
    """Slots that share a pattern share their options, so each set of letters is found once."""
    offered: dict[tuple[str, int], Array] = {}
    crosses = []
    for slot, own in zip(slots, options, strict=True):
        fit = np.ones(len(own.rows), bool)
        for position, other, other_position in slot.crossings:
            if len(options[other].rows):
                here, there = (slot.pattern, position), (slots[other].pattern, other_position)
                for key, each in ((here, own), (there, options[other])):
                    if key not in offered:
                        offered[key] = np.bincount(each.codes[key[1]], minlength=letters) > 0
                if (offered[here] > offered[there]).any():
                    fit &= offered[there].take(own.codes[position])
        crosses.append(fit)
    return crosses


def _likeliest(merits: Array, crosses: Array) -> Array:
    """The options worth weighing: more than any reply shows, and those that cross first."""
    if len(merits) <= _MAX_WEIGHED:
        return np.arange(len(merits))
    if (merits[1:] <= merits[:-1]).all():  # with no clue they are in order already
        return np.concatenate((np.flatnonzero(crosses), np.flatnonzero(~crosses)))[:_MAX_WEIGHED]
    return np.lexsort((-merits, ~crosses))[:_MAX_WEIGHED]
