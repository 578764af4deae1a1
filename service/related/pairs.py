"""Which entries stand next to which: on the web, in the dictionary's phrases, and in WordNet."""

from collections.abc import Mapping
from itertools import islice

import numpy as np

from service.words.arrays import Array, Arrays
from service.words.tags import OFFENSIVE, SENSITIVE
from service.words.vocabulary import FUNCTION_WORD_SCORE, Numbering, Related, Vocabulary

_BATCH = 20_000
_HARMLESS_SCORE = 79
_MOST_BAD_COMPANY = (0.15, 0.25)
# Uses per billion words. The web's list stops at 100, and the other sources fill in below that.
_USES_PER_PHRASE_POINT, _USES_PER_GLOSS = 0.6, 15.0


def pair_arrays(
    numbering: Numbering,
    vocabulary: Vocabulary,
    zipfs: Mapping[str, float],
    phrases: Mapping[str, int],
    glossed: Arrays,
) -> Arrays:
    """`phrases` have their scores. `glossed` is WordNet's pack of relations, if there is one."""
    two_words = {phrase: score for phrase, score in phrases.items() if phrase.count(" ") == 1}
    numbers = [_numbered(numbering, zipfs), _numbered(numbering, two_words)]
    uses = [
        10 ** np.fromiter(zipfs.values(), float),
        _USES_PER_PHRASE_POINT * (1 + np.fromiter(two_words.values(), float)),
    ]
    clean = ~_is_spam(numbers[0], vocabulary)
    numbers[0], uses[0] = numbers[0][clean], uses[0][clean]
    if glossed:
        numbers.append(numbering.of_keys(glossed["pair_keys"])[glossed["pairs"]])
        uses.append(_USES_PER_GLOSS * glossed["pair_counts"])
    every = np.concatenate(numbers).astype(np.int64)
    known = every.min(axis=1, initial=0) >= 0
    pairs, which = np.unique(every[known, 0] << 32 | every[known, 1], return_inverse=True)
    return {
        "firsts": (pairs >> 32).astype(np.int32),
        "seconds": pairs.astype(np.int32),
        "merits": np.log(np.bincount(which, np.concatenate(uses)[known])).astype(np.float32),
    }


def _is_spam(pairs: Array, vocabulary: Vocabulary) -> Array:
    """The web's pairs are full of pornography, much of it in innocent words.

    A word is tainted if it often goes with unfit ones, or with those that they taint. Only its
    pairs with the very commonest words are kept.
    """
    # The last of each stands for no entry.
    unfit = np.append(vocabulary.tags & (OFFENSIVE | SENSITIVE) > 0, True)
    commoner = np.append(vocabulary.scores, 100)[pairs].max(axis=1)
    telling, harmless = commoner < FUNCTION_WORD_SCORE, commoner >= _HARMLESS_SCORE
    words, partners = pairs[telling].ravel(), pairs[telling, ::-1].ravel()
    counts, tainted = np.bincount(words, minlength=len(unfit)) + 1, unfit
    for most in _MOST_BAD_COMPANY:
        tainted = tainted | (np.bincount(words, tainted[partners], len(unfit)) > most * counts)
    return np.asarray(unfit[pairs].any(axis=1) | tainted[pairs].any(axis=1) & ~harmless)


def _numbered(numbering: Numbering, pairs: Mapping[str, object]) -> Array:
    """[pair, word]. In batches, since so many strings at once would take much memory."""
    rest, found = iter(pairs), [np.zeros(0, np.int32)]
    while batch := list(islice(rest, _BATCH)):
        found.append(numbering.of([word for pair in batch for word in pair.split(" ", 1)]))
    return np.concatenate(found).reshape(-1, 2)


class Pairs:
    """A merit is the logarithm of the pair's uses per billion words."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays

    def after(self, number: int) -> Related:
        return self._beside(number, "firsts", "seconds")

    def before(self, number: int) -> Related:
        return self._beside(number, "seconds", "firsts")

    def _beside(self, number: int, own: str, other: str) -> Related:
        rows = np.flatnonzero(self._arrays[own] == number)
        return Related(self._arrays[other][rows], self._arrays["merits"][rows].astype(float))
