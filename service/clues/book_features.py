"""Features from the clue book: how close in meaning this clue is to each answer's clues.

The book has only a few clues for an answer, so a new one seldom shares their wording. Embeddings
find the ones that say the same in other words. A text's vector is the sum of its tokens', so the
book keeps only tokens, and a cosine is a sum of the tokens' products with the clue.
"""

from collections.abc import Collection, Sequence

import numpy as np

from service.clues.bank_features import BankIndex
from service.clues.sense_features import Features
from service.models.embeddings import cosines, unit, word_cosines
from service.words.arrays import Array
from service.words.past_clues import rarity, short
from service.words.terms import keys_of, stemmer

_MOST_WORDS = 6
_NAMES = (
    "nearest clue",
    "very near clue",
    "mean clue",
    "words near one clue",
    "words near any clue",
    "words very near any clue",
    "furthest word",
)


def rarest_words(words: Sequence[str], book: BankIndex) -> dict[str, float]:
    """A clue's most telling words, each with its share of their rarity."""
    words = list(dict.fromkeys(words))
    rarities = rarity(book.counts(short(keys_of(list(map(stemmer("en"), words))))), book.clues)
    rarest = np.argsort(-rarities, kind="stable")[:_MOST_WORDS]
    return {words[n]: rarities[n] / rarities[rarest].sum() for n in rarest.tolist()}


class BookMatch:
    """How near one clue is to the clues of the book's answers of some lengths.

    `text_starts` cuts `text_tokens` into each clue's tokens, and `content_starts` cuts
    `content_words` into its words, which `word_tokens` spells. `clue_starts` cuts the clues by
    answer, and `length_starts` the answers by length.
    """

    def __init__(
        self,
        book: BankIndex,
        lengths: Collection[int],
        words: dict[str, float],
        whole: Array,
        by_word: Array,
    ) -> None:
        """`whole` has every token's product with the clue; `by_word`, with each of the `words`."""
        self._book, self._arrays = book, book.arrays
        # A last column stands for a word that is not in the book.
        self._of_answers = np.zeros((len(_NAMES), book.size + 1), np.float32)
        shares = np.array(list(words.values()), np.float32)
        near = word_cosines(by_word, self._arrays["word_tokens"], self._arrays["word_norms"])
        for length in lengths:
            first, end = self._arrays["length_starts"][length : length + 2]
            if first < end:
                starts = self._arrays["clue_starts"][first : end + 1]
                self._of_answers[:3, first:end] = self._by_text(starts, whole)
                if words:
                    self._of_answers[3:, first:end] = self._by_words(starts, near, shares)
        self._meaning = self._meaning_of(book.answers(keys_of(list(words))), shares)

    def features(self, own: Array, kin: Array) -> Features:
        """`own` are the candidates' answers in the book, and `kin` those of their other forms."""
        answers, stored = np.where(own >= 0, own, kin), self._book.vectors
        assert stored is not None
        found = np.zeros(len(answers), np.float32)
        found[answers >= 0] = np.maximum(cosines(stored, answers[answers >= 0], self._meaning), 0)
        features = dict(zip(_NAMES, self._of_answers.take(own, axis=1), strict=True))
        return features | {"clued as the clue's words are": found}

    def _by_text(self, clue_starts: Array, products: Array) -> list[Array]:
        tokens, starts = self._cut("text_tokens", "text_starts", clue_starts)
        norms = self._arrays["text_norms"][clue_starts[0] : clue_starts[-1]]
        each = np.maximum(np.add.reduceat(products.take(tokens), starts) / norms, 0)
        firsts = clue_starts[:-1] - clue_starts[0]
        nearest = np.maximum.reduceat(each, firsts)
        return [nearest, nearest**3, np.add.reduceat(each, firsts) / np.diff(clue_starts)]

    def _by_words(self, clue_starts: Array, near: Array, shares: Array) -> list[Array]:
        """Each word of the clue counts as much as the nearest word of the book's is like it."""
        words, starts = self._cut("content_words", "content_starts", clue_starts)
        firsts = clue_starts[:-1] - clue_starts[0]
        by_clue = np.array([np.maximum.reduceat(each.take(words), starts) for each in near])
        by_answer = np.maximum(np.maximum.reduceat(by_clue, firsts, axis=1), 0)
        return [
            np.maximum.reduceat(shares @ by_clue, firsts),
            shares @ by_answer,
            shares @ by_answer**2,
            by_answer.min(axis=0),
        ]

    def _cut(self, items: str, starts: str, clue_starts: Array) -> tuple[Array, Array]:
        """The items of these answers' clues, and where each clue's start among them."""
        places = self._arrays[starts][clue_starts[0] : clue_starts[-1] + 1]
        return self._arrays[items][places[0] : places[-1]], places[:-1] - places[0]

    def _meaning_of(self, answers: Array, shares: Array) -> Array:
        """What the book says of those of the clue's words that are its answers."""
        stored, centre = self._book.vectors, self._book.centre
        assert stored is not None and centre is not None
        known = answers >= 0
        vector = shares[known] @ stored[answers[known]].astype(np.float32)
        return np.asarray(unit(vector - (vector @ centre) * centre) * shares[known].sum())
