"""Puts what is known of a word on the score scale: 0 to 100, where about 50 is everyday."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

from loaders.errors import LoadError
from service.words.frequencies import languages_with_frequencies, pair_zipfs, word_zipfs
from service.words.letters import ALPHABETS, Alphabet

TOP_SCORE = 100.0
_POINTS_A_ZIPF = 12.5
_UNKNOWN_WORD = 10.0


def alphabet_for(language: str) -> Alphabet:
    """Languages with no letter rule of their own get the general one. `und` is no language."""
    code = re.split("[-_]", language.lower())[0]
    if code in ALPHABETS:
        return ALPHABETS[code]
    if code not in (known := sorted([*languages_with_frequencies(), "und"])):
        raise LoadError(f"--language {language} is not known. Choose from: {' '.join(known)}.")
    return Alphabet(code)


def score_of_count(count: float, highest: float, lowest: float) -> float:
    """Counts keep their order on a logarithmic scale, from 10 for the lowest to 100."""
    if count <= 0:
        return 0.0
    if highest == lowest:
        return TOP_SCORE / 2
    share = math.log(count / lowest) / math.log(highest / lowest)
    return min(_UNKNOWN_WORD + (TOP_SCORE - _UNKNOWN_WORD) * share, TOP_SCORE)


class Usage:
    """How much a language uses a word or phrase."""

    def __init__(self, alphabet: Alphabet) -> None:
        self.words = word_zipfs(alphabet.language)
        self._pairs = pair_zipfs() if alphabet.language == "en" else {}
        self._alphabet = alphabet
        self._folded: dict[str, float] | None = None

    def zipf(self, spelling: str, words: Sequence[str] = ()) -> float:
        """0 for what the language's corpus never saw. `words` saves splitting it again."""
        key = spelling.casefold()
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
        """For lists with no scores. Word-game lists drop accents, so letters are tried too."""
        zipf = self.zipf(spelling)
        if spelling.isalnum():
            zipf = max(zipf, self._by_letters().get(letters, 0.0) - 0.01)
        return min(max(_POINTS_A_ZIPF * zipf, _UNKNOWN_WORD), TOP_SCORE)

    def _by_letters(self) -> dict[str, float]:
        if self._folded is None:
            accented = (
                (word, zipf) for word, zipf in reversed(self.words.items()) if not word.isascii()
            )
            self._folded = {self._alphabet.fold(word): zipf for word, zipf in accented}
        return self._folded
