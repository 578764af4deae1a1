"""Autocompletion: the entries that start as typed, and then those that it may be a slip for."""

from dataclasses import replace

from service.puzzles.datamuse.listing import SpellingShape, listed, matching_shape, shape_of
from service.puzzles.datamuse.requests import SugRequest
from service.puzzles.datamuse.thesaurus import Thesaurus
from service.puzzles.library import Book
from service.puzzles.replies import RelatedWords
from service.search.budget import Budget
from service.search.related.spelling import near_prefixes
from service.search.related.vocabulary import BEYOND_ANY_SCORE, Related
from service.words.criteria import Criteria
from service.words.limits import MAX_LETTERS

_SHORTEST_SLIP = 4


def answer(book: Book, request: SugRequest, budget: Budget) -> RelatedWords:
    """A search box may hold anything, so what is no letter is passed over."""
    filters, words = Criteria(**request.filters), book.alphabet.words(request.s)
    if not 0 < len(letters := "".join(words)) <= MAX_LETTERS:
        return {"results": []}
    thesaurus = Thesaurus(book, request.hides_offensive)
    vocabulary = thesaurus.vocabulary
    shape = shape_of(" ".join(words) + " " * request.s.endswith(" ") + "*", book.alphabet)
    assert shape
    exact = vocabulary.matching(replace(filters, pattern=shape.pattern), None, budget.charge)
    results = listed(
        vocabulary, matching_shape(vocabulary, exact, shape), shape, request.limit, budget
    )
    if len(results) < request.limit and len(letters) >= _SHORTEST_SLIP:
        near = vocabulary.matching(filters, near_prefixes(vocabulary, thesaurus.heads(), letters))
        later = Related(near.numbers, near.merits - BEYOND_ANY_SCORE)
        shown = {each["word"] for each in results}
        more = listed(vocabulary, later, SpellingShape(), request.limit, budget)
        results += [each for each in more if each["word"] not in shown]
    return {"results": results[: request.limit]}
