"""The words that meet every constraint, in the order that the constraints and the context give."""

from dataclasses import replace
from functools import reduce

from service.errors import BadInput
from service.questions.budget import Budget
from service.related import constraints
from service.related.metadata import add_metadata
from service.related.questions import RELATIONS, RelatedWord, RelatedWords, WordsRequest
from service.related.results import SpellingShape, listed, matching_shape, shape_of
from service.related.thesaurus import Thesaurus
from service.snapshot.indexes import zipfs_of
from service.snapshot.library import Snapshot
from service.words.criteria import Criteria
from service.words.near_spellings import near_spellings
from service.words.tiles import parse_word
from service.words.vocabulary import BEYOND_ANY_SCORE, Related

_ONLY_ENGLISH = ("sl", *RELATIONS, "topics", "lc", "rc")


def warm(snapshot: Snapshot, request: WordsRequest) -> None:
    _check_language(snapshot, request)
    constraints.prepare(
        Thesaurus(snapshot, True),
        {name for name in ("ml", *_ONLY_ENGLISH) if getattr(request, name)},
    )
    if "f" in request.md:
        zipfs_of(snapshot, [])


def answer(snapshot: Snapshot, request: WordsRequest, budget: Budget) -> RelatedWords:
    thesaurus, results = Thesaurus(snapshot, request.hides_offensive), []
    shape = shape_of(request.sp, snapshot.alphabet)
    if request.sp or request.ml or any(getattr(request, name) for name in _ONLY_ENGLISH):
        found = _ordered(thesaurus, request, _admitted(thesaurus, request, shape, budget))
        results = listed(
            thesaurus.vocabulary, found, shape or SpellingShape(), request.limit, budget
        )
    results = _with_echo(snapshot, request, results)
    add_metadata(snapshot, request, results, budget)
    return {"results": results}


def _check_language(snapshot: Snapshot, request: WordsRequest) -> None:
    for name in _ONLY_ENGLISH if snapshot.language != "en" else ():
        if getattr(request, name):
            message = f"{name} is supported only for English, and {snapshot.name} is not English."
            raise BadInput(message, name, "unsupported")


def _admitted(
    thesaurus: Thesaurus, request: WordsRequest, shape: SpellingShape | None, budget: Budget
) -> Related:
    vocabulary, criteria = thesaurus.vocabulary, Criteria(**request.filters)
    sets = [constraints.related(thesaurus, name, word) for name, word in request.relations]
    if request.sl:
        sets.append(constraints.sounding_like(thesaurus, request.sl))
    if shape:
        criteria = replace(criteria, pattern=shape.pattern)
    elif request.sp:
        near = near_spellings(vocabulary, parse_word(request.sp, thesaurus.snapshot.alphabet, "sp"))
        sets.append(near.plus(BEYOND_ANY_SCORE * (near.merits == 0)))

    def narrow(*more: Related) -> Related:
        every = [*more, *sets]
        found = vocabulary.matching(
            criteria, reduce(Related.both, every) if every else None, budget.charge
        )
        return matching_shape(vocabulary, found, shape or SpellingShape())

    return (
        narrow(constraints.meaning_like(thesaurus, request.ml, narrow)) if request.ml else narrow()
    )


def _ordered(thesaurus: Thesaurus, request: WordsRequest, found: Related) -> Related:
    if request.lc:
        found = constraints.in_context(thesaurus, found, request.lc, True)
    if request.rc:
        found = constraints.in_context(thesaurus, found, request.rc, False)
    return constraints.on_topics(thesaurus, found, request.topics) if request.topics else found


def _with_echo(
    snapshot: Snapshot, request: WordsRequest, results: list[RelatedWord]
) -> list[RelatedWord]:
    if not (value := request.qe and getattr(request, request.qe)):
        return results
    word = snapshot.alphabet.lower(value if isinstance(value, str) else value[0]).strip()
    score = results[0]["score"] + 1 if results else 1
    echo: RelatedWord = {"word": word, "score": score, "tags": ["query"]}
    return [echo, *(each for each in results if each["word"] != word)][: request.limit]
