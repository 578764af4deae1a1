"""The words that meet every constraint, in the order that the constraints and the context give."""

from dataclasses import replace
from functools import reduce

from service.errors import BadInput
from service.puzzles.datamuse.constraints import (
    in_context,
    meaning_like,
    on_topics,
    prepare,
    related,
    sounding_like,
)
from service.puzzles.datamuse.listing import SpellingShape, listed, matching_shape, shape_of
from service.puzzles.datamuse.metadata import add_metadata
from service.puzzles.datamuse.requests import RELATIONS, WordsRequest
from service.puzzles.datamuse.thesaurus import Thesaurus
from service.puzzles.library import Book
from service.puzzles.replies import RelatedWord, RelatedWords
from service.search.budget import Budget
from service.search.related.spelling import near_spellings
from service.search.related.vocabulary import BEYOND_ANY_SCORE, Related
from service.words.criteria import Criteria
from service.words.tiles import parse_word

_ONLY_ENGLISH = ("sl", *RELATIONS, "topics", "lc", "rc")


def warm(book: Book, request: WordsRequest) -> None:
    _check_language(book, request)
    prepare(
        Thesaurus(book, True), {name for name in ("ml", *_ONLY_ENGLISH) if getattr(request, name)}
    )
    if "f" in request.md:
        book.library.models.zipf("", book.alphabet.language)


def answer(book: Book, request: WordsRequest, budget: Budget) -> RelatedWords:
    thesaurus, results = Thesaurus(book, request.hides_offensive), []
    shape = shape_of(request.sp, book.alphabet)
    if request.sp or request.ml or any(getattr(request, name) for name in _ONLY_ENGLISH):
        found = _ordered(thesaurus, request, _admitted(thesaurus, request, shape, budget))
        results = listed(
            thesaurus.vocabulary, found, shape or SpellingShape(), request.limit, budget
        )
    results = _with_echo(book, request, results)
    add_metadata(book, request, results, budget)
    return {"results": results}


def _check_language(book: Book, request: WordsRequest) -> None:
    for name in _ONLY_ENGLISH if book.alphabet.language != "en" else ():
        if getattr(request, name):
            raise BadInput(f"{name} is supported only for English, and {book.name} is not English.")


def _admitted(
    thesaurus: Thesaurus, request: WordsRequest, shape: SpellingShape | None, budget: Budget
) -> Related:
    vocabulary, criteria = thesaurus.vocabulary, Criteria(**request.filters)
    sets = [related(thesaurus, name, word) for name, word in request.relations]
    if request.sl:
        sets.append(sounding_like(thesaurus, request.sl))
    if shape:
        criteria = replace(criteria, pattern=shape.pattern)
    elif request.sp:
        near = near_spellings(vocabulary, parse_word(request.sp, thesaurus.book.alphabet, "sp"))
        sets.append(near.plus(BEYOND_ANY_SCORE * (near.merits == 0)))

    def narrow(*more: Related) -> Related:
        every = [*more, *sets]
        found = vocabulary.matching(
            criteria, reduce(Related.both, every) if every else None, budget.charge
        )
        return matching_shape(vocabulary, found, shape or SpellingShape())

    return narrow(meaning_like(thesaurus, request.ml, narrow)) if request.ml else narrow()


def _ordered(thesaurus: Thesaurus, request: WordsRequest, found: Related) -> Related:
    if request.lc:
        found = in_context(thesaurus, found, request.lc, True)
    if request.rc:
        found = in_context(thesaurus, found, request.rc, False)
    return on_topics(thesaurus, found, request.topics) if request.topics else found


def _with_echo(book: Book, request: WordsRequest, results: list[RelatedWord]) -> list[RelatedWord]:
    if not (value := request.qe and getattr(request, request.qe)):
        return results
    word = book.alphabet.lower(value if isinstance(value, str) else value[0]).strip()
    score = results[0]["score"] + 1 if results else 1
    echo: RelatedWord = {"word": word, "score": score, "tags": ["query"]}
    return [echo, *(each for each in results if each["word"] != word)][: request.limit]
