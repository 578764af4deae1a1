"""WordNet's relations by kind, and the pairs of words in its text, as arrays."""

import re
from array import array
from collections.abc import Iterable, Mapping
from itertools import pairwise

import numpy as np

from loaders.definitions.wordnet import Synset, WordNet
from service.words.arrays import Arrays, starts_of
from service.words.letters import ENGLISH
from service.words.terms import keys_of, stop_words

_POINTERS = {
    "broader": {"@", "@i"},
    "narrower": {"~", "~i"},
    "parts": {"%p", "%m", "%s"},
    "wholes": {"#p", "#m", "#s"},
    "similar": {"&"},
    "opposite": {"!"},
}
_RUN_OF_WORDS = re.compile(r"(?<![\w'-])[a-z]+(?: [a-z]+)+(?![\w'-])")


def relation_arrays(wordnet: WordNet) -> Arrays:
    """Senses are numbered as in the glossary. `x_starts` cuts `x` into a slice for each."""
    numbers = {key: number for number, key in enumerate(wordnet.synsets)}
    arrays = _pairs(wordnet.synsets.values())
    for name, symbols in _POINTERS.items():
        targets = [_targets(synset, symbols, numbers) for synset in wordnet.synsets.values()]
        arrays[f"{name}_starts"] = starts_of(map(len, targets))
        arrays[name] = np.array([target for each in targets for target in each], np.int32)
    return arrays


def _targets(synset: Synset, symbols: set[str], numbers: Mapping[str, int]) -> list[int]:
    found = (each.target for each in synset.pointers if each.symbol in symbols)
    return [numbers[target] for target in found if target in numbers]


def _pairs(synsets: Iterable[Synset]) -> Arrays:
    """Neighbouring content words, as places in `pair_keys`."""
    places: dict[str, int] = {}
    found, stops = array("q"), stop_words(ENGLISH)
    for synset in synsets:
        for run in _RUN_OF_WORDS.findall(";".join([synset.definition, *synset.examples])):
            for first, second in pairwise(run.split()):
                if first not in stops and second not in stops:
                    high = places.setdefault(first, len(places)) << 32
                    found.append(high | places.setdefault(second, len(places)))
    pairs, counts = np.unique(np.array(found, np.int64), return_counts=True)
    return {
        "pair_keys": keys_of(list(places)),
        "pairs": np.column_stack((pairs >> 32, pairs & 0xFFFFFFFF)).astype(np.int32),
        "pair_counts": np.minimum(counts, 255).astype(np.uint8),
    }
