"""Makes each seed's fill its own.

Noise in the search is not enough: a few words, such as ERASE, fit so many fills that every search
ends at them. So belief propagation estimates how often each word would be used, and a seed *rests*
the overused ones, each with the chance that brings it down to a fair share. A word at rest loses
merit but stays an option, so no fill is ruled out.
"""

from collections.abc import Collection, Sequence

import numpy as np

from service.crosswords.beliefs import TINY, Network, Node
from service.crosswords.fill.lexicon import Lexicon, options_in, reordered
from service.crosswords.slots import Slot
from service.questions.budget import Budget
from service.words.arrays import Array

_MOST_OPTIONS = 8_000  # of each slot
_ROUNDS = 5
# A larger grid varies by itself and needs its easy words, so it is changed less.
_CELLS_OF_A_MINI = 25
_FAIR_SHARE, _MOST_FAIR_SHARE = 0.0028, 0.1  # of the fills of a mini, and of the largest grid
_EVEN_SHARES = 3  # a slot with few sound options allows each this many times an even share
_SOUND = 1.8  # in a mini, any word with this merit is as good as any other
_SHARPNESS = 1.5  # how much more a search favours merit than a random fill would
_REST_COST, _MOST_REST_COST = 2.0, 6.0
_NOISE, _MORE_NOISE_IN_A_MINI = 1.0, 2.5


def varied(
    slots: Sequence[Slot],
    lexicons: dict[int, Lexicon],
    domains: dict[int, int],
    clued: Collection[int],
    seed: int,
    budget: Budget,
) -> tuple[dict[int, Lexicon], dict[int, int]]:
    """The open slots' lexicons and domains for one seed. A clued slot keeps its own."""
    cells = len({cell for slot in slots for cell in slot.cells})
    random, strength = np.random.default_rng(seed), min(_CELLS_OF_A_MINI / cells, 1) ** 4
    new_lexicons, new_domains = dict(lexicons), dict(domains)
    duties = _duties(
        slots, lexicons, domains, min(_FAIR_SHARE / strength, _MOST_FAIR_SHARE), budget
    )
    for lexicon, duty in duties.items():
        if sharers := [n for n, own in lexicons.items() if own is lexicon and n not in clued]:
            draws, noise = random.random((2, lexicon.size))
            costs = np.minimum(_REST_COST - np.log(duty), _MOST_REST_COST) * (draws > duty)
            costs += strength * np.maximum(lexicon.merits - _SOUND, 0)
            costs += (_NOISE + strength * _MORE_NOISE_IN_A_MINI) * (noise - 0.5)
            new, order = lexicon.with_merits(lexicon.merits - costs)
            moved = {own: reordered(own, order) for own in {domains[n] for n in sharers}}
            for index in sharers:
                new_lexicons[index], new_domains[index] = new, moved[domains[index]]
    return new_lexicons, new_domains


def _duties(
    slots: Sequence[Slot],
    lexicons: dict[int, Lexicon],
    domains: dict[int, int],
    fair_share: float,
    budget: Budget,
) -> dict[Lexicon, Array]:
    """Each option's chance of not resting. Resting some overuses others, so it takes rounds."""
    options = {index: options_in(domain)[:_MOST_OPTIONS] for index, domain in domains.items()}
    nodes, priors = {}, {}
    for index, own in options.items():
        lexicon = lexicons[index]
        merits = np.minimum(lexicon.merits[own], _SOUND).astype(float)
        priors[index] = np.exp(_SHARPNESS * (merits - merits.max()))
        codes, letters = lexicon.codes.take(own, axis=1), len(lexicon.having[0])
        nodes[index] = Node(slots[index].cells, codes, priors[index], letters)
    even = {index: _EVEN_SHARES / prior.sum() for index, prior in priors.items()}
    network, duties = Network(nodes.values()), {e: np.ones(e.size) for e in lexicons.values()}
    for _ in range(_ROUNDS):
        if not network.propagate(network.nodes, _messages, budget.stop_if_late):
            break
        loads = {each: np.full(each.size, TINY) for each in duties}
        for index, node in nodes.items():
            fair = max(fair_share, even[index], *(even[c.slot] for c in slots[index].crossings))
            beliefs = node.beliefs()
            loads[lexicons[index]][options[index]] += beliefs / (beliefs.sum() + TINY) / fair
        duties = {each: np.minimum(duties[each] / loads[each], 1) for each in duties}
        for index, node in nodes.items():
            node.chances = priors[index] * duties[lexicons[index]][options[index]]
    return duties


def _messages(node: Node) -> Array:
    outgoing = node.outgoing() + TINY
    return np.asarray(outgoing / outgoing.max(axis=1, keepdims=True))
