"""Near spellings, by an edit distance in which the usual slips cost least.

Entries are sifted by their sets of letters, and then by how many letters are near their places.
Only the best few hundred are measured properly. A cost is a negative logarithm of likelihood.
"""

from functools import lru_cache
from itertools import combinations, pairwise

import numpy as np

from service.search.related.vocabulary import NOTHING, Related, Vocabulary
from service.words.letters import ENGLISH
from service.words.shelves import Array, Shelf, code_points

MOST_SLIPS = 3
_MEASURED = 300
_PREFIXED_ENTRIES = 100_000  # only the best are offered for a misspelt prefix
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


def near_spellings(vocabulary: Vocabulary, typed: str, prefix: bool = False) -> Related:
    """The entries that `typed` may be a slip for, itself included; or the start of one."""
    slips = min(len(typed) // (4 if prefix else 3) + (not prefix and len(typed) < 6), MOST_SLIPS)
    numbers, roughly = [], []
    for shelf, start in zip(vocabulary.shelves, vocabulary.starts.tolist(), strict=False):
        if -slips <= shelf.length - len(typed) and (prefix or shelf.length - len(typed) <= slips):
            rows, costs = _sifted(shelf, typed, slips, prefix)
            numbers.append(rows + start)
            roughly.append(0.02 * shelf.scores[rows] - costs)
    if not sum(map(len, numbers)):
        return NOTHING
    best = Related(np.concatenate(numbers), np.concatenate(roughly)).best(_MEASURED).numbers
    words = np.concatenate([shelf.strings(rows) for shelf, rows in vocabulary.shelved(best)])
    width = len(typed) + slips
    costs = _distances(
        typed, words.astype(f"<U{width}"), vocabulary.shelves[0].alphabet.vowels, prefix
    )
    return Related(best, -costs).where(costs <= max(_CHANGED + _FIRST_LETTER, 5.5 * slips))


def _sifted(shelf: Shelf, typed: str, slips: int, prefix: bool) -> tuple[Array, Array]:
    """The rows that may be near, and a rough count of their slips."""
    masks, wanted = shelf.masks, shelf.mask(typed)
    if prefix:
        masks = masks[shelf.ranked_within(-1, _PREFIXED_ENTRIES)]
        rows = np.flatnonzero(np.bitwise_count(wanted & ~masks) <= slips)
    else:
        longer = abs(shelf.length - len(typed))
        rows = np.flatnonzero(
            np.bitwise_count(masks ^ wanted) <= min(2 * slips - longer, slips + 1)
        )
    shift = 0 if prefix else len(typed) - shelf.length
    codes = [shelf.inventory.find(letter) for letter in typed]
    costs = np.full(len(rows), 0.7 * abs(shift), np.float32)
    for place, column in enumerate(shelf.codes[: len(typed) if prefix else None]):
        first, last = sorted((place, place + shift))
        table = np.ones(len(shelf.inventory) + 1, np.float32)  # the last is for a foreign letter
        table[codes[max(first - 1, 0) : last + 2]] = 0.3
        table[codes[max(first, 0) : last + 1]] = 0
        costs += table.take(column.take(rows))
    return rows, costs


def _distances(typed: str, words: Array, vowels: str, prefix: bool) -> Array:
    """To each word, or to whichever start of it is nearest. It works on all the words at once."""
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
