"""Puts what is known of a word on the score scale: 0 to 100, where about 50 is everyday."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from service.models.frequencies import in_latin_serbian, pair_zipfs, word_zipfs
from service.words.letters import Alphabet

TOP_SCORE = 100.0
_POINTS_PER_ZIPF = 12.5
_UNKNOWN_WORD = 10.0


def score_of_count(count: float, highest: float, lowest: float) -> float:
    """Counts keep their order on a logarithmic scale, from 10 for the lowest to 100."""
    if count <= 0:
        return 0.0
    if highest == lowest:
        return TOP_SCORE / 2
    share = math.log(count / lowest) / math.log(highest / lowest)
    return min(_UNKNOWN_WORD + (TOP_SCORE - _UNKNOWN_WORD) * share, TOP_SCORE)


def score_of_signed(value: float, highest: float, lowest: float) -> float:
    """Numbers on both sides of zero keep their order on a straight scale, from 10 to 100."""
    if highest == lowest:
        return TOP_SCORE / 2
    share = (value / 2 - lowest / 2) / (highest / 2 - lowest / 2)  # halves cannot overflow
    return _UNKNOWN_WORD + (TOP_SCORE - _UNKNOWN_WORD) * share


class Usage:
    """How much a language uses a word or phrase."""

    def __init__(self, alphabet: Alphabet) -> None:
        self.words = word_zipfs(alphabet.language)
        self._alphabet = alphabet

    def zipf(self, spelling: str, words: Sequence[str] = ()) -> float:
        """0 for what the language's corpus never saw. `words` saves splitting it again."""
        key = self._alphabet.lower(spelling).casefold()
        if self._alphabet.language in ("sh", "sr"):
            key = in_latin_serbian(key)
        if key.isalnum() or key in self.words:
            return self.words.get(key, 0.0)
        words = words or self._alphabet.words(spelling)
        if len(words) == 1:
            return self.words.get(words[0], 0.0)
        # A phrase is no commoner than its rarest pair, and each further word makes it rarer.
        rarest = min(self.words.get(word, 0.0) for word in words)
        pairs = (self._pairs.get(f"{a} {b}", min(rarest / 2.5, 2)) for a, b in pairwise(words))
        return max(min(rarest, *pairs) - 0.8 * (len(words) - 2), 0.0)

    def score(self, spelling: str, letters: str) -> float:
        """Scores by frequency. Word-game lists drop accents, so the letters are tried too."""
        zipf = self.zipf(spelling)
        if spelling.isalnum() or not self._alphabet.words(spelling)[1:]:
            zipf = max(zipf, self._by_letters.get(letters, 0.0) - 0.01)
        return min(max(_POINTS_PER_ZIPF * zipf, _UNKNOWN_WORD), TOP_SCORE)

    @cached_property
    def _pairs(self) -> dict[str, float]:
        return pair_zipfs() if self._alphabet.language == "en" else {}

    @cached_property
    def _by_letters(self) -> dict[str, float]:
        accented = (pair for pair in reversed(self.words.items()) if not pair[0].isascii())
        return {self._alphabet.fold(word): zipf for word, zipf in accented}
