"""Which entries stand next to which: on the web, in the dictionary's phrases, and in WordNet."""

import numpy as np

from service.models.frequencies import EnglishUsage
from service.words.arrays import Array, Arrays
from service.words.key_tables import Words, run_keys
from service.words.known_phrases import KnownPhrases
from service.words.tags import OFFENSIVE, SENSITIVE
from service.words.vocabulary import FUNCTION_WORD_SCORE, Numbering, Related, Vocabulary

_HARMLESS_SCORE = 79
_MOST_BAD_COMPANY = (0.15, 0.25)
# Uses per billion words. The web's list stops at 100, and the other sources fill in below that.
_USES_PER_PHRASE_POINT, _USES_PER_GLOSS = 0.6, 15.0


def pair_arrays(
    numbering: Numbering,
    vocabulary: Vocabulary,
    usage: EnglishUsage,
    phrases: KnownPhrases,
    glossed: Arrays,
) -> Arrays:
    """`glossed` is WordNet's pack of relations, if there is one."""
    web, _ = Words.of(usage.packed_pairs).pairs()
    words = Words.of(phrases.packed)
    known, owners = words.pairs()
    is_whole = np.diff(words.starts)[owners] == 2
    numbers = [numbering.of_keys(each) for each in (web, known[is_whole])]
    uses = [
        10 ** usage.pairs.get(run_keys(web), 0),
        _USES_PER_PHRASE_POINT * (1.0 + phrases.scores[owners[is_whole]]),
    ]
    clean = ~_is_spam(numbers[0], vocabulary)
    numbers[0], uses[0] = numbers[0][clean], uses[0][clean]
    if glossed:
        numbers.append(numbering.of_keys(glossed["pair_keys"])[glossed["pairs"]])
        uses.append(_USES_PER_GLOSS * glossed["pair_counts"])
    every = np.concatenate(numbers).astype(np.int64)
    listed = every.min(axis=1, initial=0) >= 0
    pairs, which = np.unique(every[listed, 0] << 32 | every[listed, 1], return_inverse=True)
    return {
        "firsts": (pairs >> 32).astype(np.int32),
        "seconds": pairs.astype(np.int32),
        "merits": np.log(np.bincount(which, np.concatenate(uses)[listed])).astype(np.float32),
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
