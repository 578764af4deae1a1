"""Near spellings, by an edit distance in which the usual slips cost least.

A prefilter counts how many of an entry's letters are near their places, and only the best few
hundred entries get the full distance. A cost is a negative logarithm of likelihood.
"""

from functools import lru_cache, reduce
from itertools import combinations, pairwise

import numpy as np

from service.words.arrays import Array, Arrays, code_points
from service.words.letters import ENGLISH
from service.words.shelves import Shelf
from service.words.vocabulary import NOTHING, Related, Vocabulary

MOST_SLIPS = 3
_MEASURED = 300
_PREFIXED_ENTRIES = 100_000  # only the best are offered for a misspelt prefix
_HEAD = 16
_SLIPS_PER_POINT = 0.02  # what an entry's score is worth in the prefilter
_SWAP, _CHANGED, _FIRST_LETTER = 3.6, 7.5, 2.0
_CHANGED_VOWEL, _CHANGED_SOUND, _CHANGED_KEY = 4.8, 5.4, 6.4
_LEFT_OUT, _LEFT_SINGLE = 4.2, 2.4
_PUT_IN, _VOWEL_PUT_IN, _DOUBLED = 6.2, 5.2, 3.4
_LIKE_SOUNDS = ("ckq", "cst", "sz", "sx", "iy", "mn", "fv", "gj", "dt", "bp")
_ACCENT, _DIGRAPH = 2.0, 3.8
_DIGRAPHS = {
    "f": ("ph", "gh"),
    "k": ("ch", "qu"),
    "j": ("dg",),
    "u": ("oo",),
    "x": ("cs", "ks", "cc"),
}
"""The pairs that one letter is often written for."""
_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_CHEAP_CHANGES = {
    **{"".join(pair): _CHANGED_KEY for row in _KEYBOARD for pair in pairwise(row)},
    **{"".join(pair): _CHANGED_SOUND for group in _LIKE_SOUNDS for pair in combinations(group, 2)},
}


def near_spellings(vocabulary: Vocabulary, typed: str) -> Related:
    """The entries that `typed` may be a slip for, itself included."""
    slips = min(len(typed) // 3 + (len(typed) < 6), MOST_SLIPS)
    numbers, roughly = [NOTHING.numbers], [NOTHING.merits]
    for shelf, start in zip(vocabulary.shelves, vocabulary.starts.tolist(), strict=False):
        if abs(shelf.length - len(typed)) <= slips:
            rows, costs = _prefiltered(shelf, typed, slips)
            numbers.append(rows + start)
            roughly.append(_SLIPS_PER_POINT * shelf.scores[rows] - costs)
    sifted = Related(np.concatenate(numbers), np.concatenate(roughly))
    return _measured(vocabulary, sifted, typed, slips, False)


def head_arrays(vocabulary: Vocabulary) -> Arrays:
    """The first letters of the best entries, as [position, entry]. Past a word's end is no code."""
    numbers, heads = [NOTHING.numbers], [np.zeros((_HEAD, 0), np.uint8)]
    for shelf, start in zip(vocabulary.shelves, vocabulary.starts.tolist(), strict=False):
        codes = shelf.codes[:_HEAD, shelf.ranked_within(-1, _PREFIXED_ENTRIES)]
        numbers.append(np.arange(codes.shape[1]) + start)
        lacking = (0, _HEAD - len(codes)), (0, 0)
        heads.append(np.pad(codes, lacking, constant_values=len(shelf.inventory)))
    return {"numbers": np.concatenate(numbers), "codes": np.hstack(heads)}


def near_prefixes(vocabulary: Vocabulary, heads: Arrays, typed: str) -> Related:
    """The entries whose start `typed` may be a slip for."""
    if not vocabulary.shelves:
        return NOTHING
    slips = min(len(typed) // 3, MOST_SLIPS)
    codes = list(map(vocabulary.shelves[0].inventory.find, typed))
    thirds = np.zeros(len(heads["numbers"]), np.uint8)  # of a slip
    for place, column in enumerate(heads["codes"][: len(typed)]):
        # Letters are left out more often than they are put in.
        unlike = [column != code for code in codes[max(place - 2, 0) : place + 2]]
        thirds += (column != codes[place]).view(np.uint8)
        thirds += np.uint8(2) * reduce(np.logical_and, unlike)
    rows = np.flatnonzero(thirds <= len(typed) + 3 * slips)
    numbers = heads["numbers"][rows]
    roughly = _SLIPS_PER_POINT * vocabulary.scores[numbers] - thirds[rows] / 3
    return _measured(vocabulary, Related(numbers, roughly), typed, slips, True)


def _measured(
    vocabulary: Vocabulary, sifted: Related, typed: str, slips: int, prefix: bool
) -> Related:
    if not len(best := sifted.best(_MEASURED).numbers):
        return NOTHING
    words = np.concatenate([shelf.strings(rows) for shelf, rows in vocabulary.shelved(best)])
    vowels = vocabulary.shelves[0].alphabet.vowels
    costs = _distances(typed, words.astype(f"<U{len(typed) + slips}"), vowels, prefix)
    return Related(best, -costs).where(costs <= max(_CHANGED + _FIRST_LETTER, 5.5 * slips))


def _prefiltered(shelf: Shelf, typed: str, slips: int) -> tuple[Array, Array]:
    """The rows that may be near, and a rough count of their slips."""
    shift = len(typed) - shelf.length
    unshared = np.bitwise_count(shelf.masks ^ shelf.mask(typed))
    rows = np.flatnonzero(unshared <= min(2 * slips - abs(shift), slips + 1))
    codes = [shelf.inventory.find(letter) for letter in typed]
    costs = np.full(len(rows), 0.7 * abs(shift), np.float32)
    for place, column in enumerate(shelf.codes):
        first, last = sorted((place, place + shift))
        table = np.ones(len(shelf.inventory) + 1, np.float32)  # the last is for a foreign letter
        table[codes[max(first - 1, 0) : last + 2]] = 0.3
        table[codes[max(first, 0) : last + 1]] = 0
        costs += table.take(column.take(rows))
    return rows, costs


def _distances(typed: str, words: Array, vowels: str, prefix: bool) -> Array:
    """The edit distance to each word, or with `prefix` to whichever start of it is nearest."""
    points = np.ascontiguousarray(words.view(np.uint32).reshape(len(words), -1).T)
    inventory, columns = np.unique(points, return_inverse=True)
    letters, columns = list(map(chr, inventory.tolist())), columns.reshape(points.shape)
    doubled = np.vstack((np.zeros(len(words), bool), points[1:] == points[:-1]))
    left_out = np.vstack(
        (np.zeros(len(words)), np.where(doubled, _LEFT_SINGLE, _LEFT_OUT).cumsum(0))
    )
    changes = {a: np.array([_change(a, b, vowels) for b in letters])[columns] for a in set(typed)}
    same = points == code_points(typed)[:, None, None]
    before = row = left_out
    for place, letter in enumerate(typed):
        is_double = typed[place - 1 : place] == letter
        reached = row + (_DOUBLED if is_double else _VOWEL_PUT_IN if letter in vowels else _PUT_IN)
        np.minimum(reached[1:], row[:-1] + changes[letter], out=reached[1:])
        for digraph in _DIGRAPHS.get(letter, ()):
            first, second = map(ord, digraph)
            spelt = (points[:-1] == first) & (points[1:] == second)
            np.minimum(reached[2:], row[:-2] + _DIGRAPH, out=reached[2:], where=spelt)
        if place:
            swapped = same[place][:-1] & same[place - 1][1:]
            np.minimum(reached[2:], before[:-2] + _SWAP, out=reached[2:], where=swapped)
        before, row = row, np.minimum.accumulate(reached - left_out) + left_out
    lengths = np.strings.str_len(words)
    if prefix:
        costs = np.where(np.arange(len(row))[:, None] <= lengths, row, np.inf).min(axis=0)
    else:
        costs = row[lengths, np.arange(len(words))]
    return np.asarray(costs + _FIRST_LETTER * ~same[0][0])


@lru_cache(4_096)
def _change(typed: str, meant: str, vowels: str) -> float:
    if typed == meant:
        return 0.0
    if ENGLISH.fold(typed) == ENGLISH.fold(meant):
        return _ACCENT
    if typed in vowels and meant in vowels:
        return _CHANGED_VOWEL
    return _CHEAP_CHANGES.get(typed + meant) or _CHEAP_CHANGES.get(meant + typed, _CHANGED)
