"""From ranked entries to Datamuse's list of words, in which a space is a character too."""

import re
from collections.abc import Iterator
from fnmatch import translate
from itertools import islice
from typing import NamedTuple

from service.errors import BadInput
from service.questions.budget import Budget
from service.related.questions import RelatedWord
from service.words.entries import SPELLING_SEPARATOR
from service.words.letters import WORD_BREAKS, Alphabet
from service.words.patterns import ANYTHING, Pattern, parse_pattern
from service.words.vocabulary import Related, Vocabulary

_WILDCARD = re.compile(r"[*?@#\[]")
_ONELOOK = re.compile(r"//|[,+:&|]|^-")
_ONE_LETTER = re.compile(r"[?@#]|\[[^\]]*\]")
_LETTERS_PER_SPELLING = 2_000  # testing one takes as long as reading this many on a shelf


class SpellingShape(NamedTuple):
    """A pattern matches letters only, so an expression checks where the words break."""

    pattern: Pattern = ANYTHING
    breaks: re.Pattern[str] | None = None
    is_phrase: bool = False

    def fits(self, spelling: str, alphabet: Alphabet) -> bool:
        """Whether the word breaks fit too, in a spelling whose letters match the pattern."""
        if not self.breaks or spelling.isalpha():
            return not self.is_phrase
        return bool(self.breaks.match(" ".join(alphabet.words(spelling))))


def shape_of(typed: str, alphabet: Alphabet) -> SpellingShape | None:
    """Parses `sp` as a pattern. Returns None if it has no wildcard."""
    if found := _ONELOOK.search(typed):
        message = f"sp: OneLook's {found[0]} is not supported. Write letters, * and ?."
        raise BadInput(message, "sp", "unsupported")
    if not _WILDCARD.search(typed):
        return None
    parts = [parse_pattern(part, alphabet, "sp").text for part in _split(typed)]
    expression = translate(" ".join(_ONE_LETTER.sub("[! ]", part) for part in parts))
    return SpellingShape(
        parse_pattern("".join(parts), alphabet, "sp"), re.compile(expression), len(parts) > 1
    )


def _split(typed: str) -> list[str]:
    """Splits at spaces and hyphens, but not within a class such as [a-m]."""
    return list(filter(None, re.split(rf"{WORD_BREAKS.pattern}(?![^\[]*\])", typed)))


def listed(
    vocabulary: Vocabulary, found: Related, shape: SpellingShape, limit: int, budget: Budget
) -> list[RelatedWord]:
    def every() -> Iterator[RelatedWord]:
        for shelf, row, merit in vocabulary.ranked(vocabulary.with_scores(found), limit):
            budget.charge(_LETTERS_PER_SPELLING)
            for spelling in shelf.spellings(row).split(SPELLING_SEPARATOR):
                if shape.fits(spelling, shelf.alphabet):
                    score = max(round(100 * merit) + 3_000, 1)
                    yield {"word": shelf.alphabet.lower(spelling), "score": score}
                    break

    return list(islice(every(), limit))


def matching_shape(vocabulary: Vocabulary, found: Related, shape: SpellingShape) -> Related:
    """Leaves out what cannot have a word break, if the shape needs one."""
    if not shape.is_phrase:
        return found
    return found.where(vocabulary.punctuated(found.numbers))
