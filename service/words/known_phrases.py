"""A dictionary's phrases, and the words that can fill the blank in one such as `___ cream`."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

import numpy as np

from service.words.arrays import Array, Arrays, some_lines
from service.words.key_tables import KeyTable, Words, line_keys, run_keys


class PhraseText:
    """Phrases as one string, which a literal search crosses in about a millisecond."""

    def __init__(self, packed: Array) -> None:
        self._text = f"\n{packed.tobytes().decode()}".replace("\n", " \n ")

    def fillers(
        self, before: list[str], after: list[str], lengths: Collection[int]
    ) -> Iterator[tuple[str, int, str]]:
        """Each word standing where the blank does, how many neighbours agree, and its phrase."""
        text = self._text
        filler = rf"([^ \n]{{{min(lengths)},{max(lengths)}}})"
        # Each starts with a literal, for speed, so the word before one is found by looking back.
        for match in re.finditer(f" {re.escape(before[-1])} (?={filler} )", text) if before else ():
            yield self._around(match.start(1), match.end(1), before, after)
        for match in re.finditer(f" {re.escape(after[0])}(?= )", text) if after else ():
            start = text.rfind(" ", 0, match.start()) + 1
            if match.start() - start in lengths and text[start] != "\n":
                yield self._around(start, match.start(), before, after)

    def _around(
        self, start: int, end: int, before: list[str], after: list[str]
    ) -> tuple[str, int, str]:
        text = self._text
        first, last = text.rfind("\n", 0, start) + 2, text.find("\n", end) - 1
        left = _agreement(text[first:start].split()[::-1], before[::-1])
        return (text[start:end], left + _agreement(text[end:last].split(), after), text[first:last])


def _agreement(words: list[str], context: list[str]) -> int:
    pairs = list(zip(words, context, strict=False))
    return next((count for count, (a, b) in enumerate(pairs) if a != b), len(pairs))


def keyed_phrases(pack: Arrays) -> Arrays:
    """One word list's pack of phrases, with the keys of their letters, words and pairs."""
    packed = pack["phrases"]
    words = Words.of(packed)
    pairs, owners = words.pairs()
    return pack | {
        "letters": line_keys(packed[packed != ord(" ")]),
        "keys": words.run_keys(),
        "pairs": run_keys(pairs),
        "pair_owners": owners.astype(np.int32),
    }


def layered_phrases(layers: Sequence[Arrays], verdicts: Sequence[KeyTable]) -> Arrays:
    """Every layer's `keyed_phrases` with the scores that decide, less those banned above.

    Each layer but the last has `verdicts`: its entries' scores, or 0 for an offensive one.
    """
    parts, taken = [], np.zeros(0, np.uint64)
    for depth, layer in enumerate(layers):
        above = np.full(len(layer["keys"]), -1.0)
        for verdict in verdicts[: depth + 1]:
            above = np.where(above < 0, verdict.get(layer["letters"], -1), above)
        kept = (above != 0) & ~np.isin(layer["keys"], taken)
        taken = np.append(taken, layer["keys"][kept])
        scores = np.where(above < 0, layer["scores"], above).astype(np.uint8)[kept]
        pairs = layer["pairs"][kept[layer["pair_owners"]]]
        parts.append((some_lines(layer["phrases"], kept), scores, pairs))
    packed, scores, pairs = map(np.concatenate, zip(*parts, strict=True))
    return {
        "phrases": packed,
        "scores": scores,
        **KeyTable.of(taken, scores).arrays("whole"),
        **KeyTable(*np.unique(pairs, return_counts=True)).arrays("pair"),
    }


class KnownPhrases:
    """A dictionary's entries of several words, as `ice cream`. Tables take their `run_keys`."""

    def __init__(self, arrays: Arrays) -> None:
        self.packed, self.scores = arrays["phrases"], arrays["scores"]
        self.whole = KeyTable.named("whole", arrays)
        """Each phrase's score."""
        self.pairs = KeyTable.named("pair", arrays)
        """How many phrases have each pair."""

    @cached_property
    def text(self) -> PhraseText:
        return PhraseText(self.packed)
