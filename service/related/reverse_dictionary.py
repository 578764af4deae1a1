"""The entries that may mean what a text does. The scorer of clues then ranks them."""

import numpy as np

from service.clues.bank_features import BankIndex, BankMatch
from service.clues.clue import Clue
from service.models.embeddings import cosines
from service.related.senses import Senses
from service.words.arrays import Array
from service.words.letters import Alphabet
from service.words.terms import content_words, stemmer
from service.words.vocabulary import NOTHING, Related

_SENSES = 6_000
_LEAST_STRENGTH = 0.15
_LEAST_COSINE = 0.2
_MERIT_OF_STRENGTH = 10
_CLUED_ANSWERS, _MERIT_OF_A_CLUE = 100, 8


def suggested_by(
    text: Clue, alphabet: Alphabet, senses: Senses, vectors: tuple[Array, Array] | None
) -> Related:
    """`vectors` are every sense's, and the text's. A text with no known word suggests nothing."""
    index = senses.index
    overlap = index.overlap(
        list(map(stemmer(alphabet.language), content_words(text.text, alphabet)))
    )
    own, named = senses.of_words([alphabet.fold(text.text)]), np.zeros(index.size, np.float32)
    named[own.senses] = (1 + own.places) ** -0.3
    near = index.spread(named)
    strengths = (overlap.anywhere + overlap.definition + named + near + index.spread(near) / 2) / 2
    if not strengths.any():
        return NOTHING
    if vectors:
        stored, vector = vectors
        strengths += 2 * np.maximum(
            cosines(stored, np.arange(index.size), vector) - _LEAST_COSINE, 0
        )
    strong = np.flatnonzero(strengths >= _LEAST_STRENGTH)
    best = Related(strong, _MERIT_OF_STRENGTH * strengths[strong]).best(_SENSES)
    return senses.entries(*best)


def clued_like(text: Clue, alphabet: Alphabet, book: BankIndex, hides: bool) -> dict[str, float]:
    """The answers whose clues in the book are most like the text, each with its merit."""
    strengths = BankMatch(text, alphabet, book, hides).likest(_CLUED_ANSWERS)
    return {answer: _MERIT_OF_A_CLUE * each for answer, each in strengths.items()}
