"""Anagrams of several words, most natural first."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

import numpy as np

from service.errors import BadInput
from service.puzzles.fields import word_lengths
from service.puzzles.known_phrases import phrase_model
from service.puzzles.library import Book
from service.puzzles.replies import Phrase, Phrases
from service.puzzles.requests import PhrasesRequest
from service.search.budget import Budget
from service.search.phrasing import Phraser, Phrasing, Shape
from service.search.rereading import PHRASES_REREAD, overruled, reread_phrases
from service.words.arrays import Array
from service.words.criteria import Criteria
from service.words.letters import signature
from service.words.limits import MAX_PHRASE_LETTERS, MAX_PHRASE_WORDS
from service.words.tiles import parse_letters, parse_word
from service.words.transformer import Transformer

# The words as they were typed are a solution, but not the one that anybody wants.
_ECHO_COST = 20.0
_REREADING_MS = 1_000  # the least timeout_ms that the language model is used with


def warm(book: Book, request: PhrasesRequest) -> None:
    book.shelves(range(1, len(book.alphabet.fold(request.letters)) + 1))
    phrase_model(book)
    _rereader(book, request)


def answer(book: Book, request: PhrasesRequest, budget: Budget) -> Phrases:
    alphabet = book.alphabet
    letters = parse_letters(request.letters, alphabet, MAX_PHRASE_LETTERS)
    shape = Shape(
        Criteria(min_length=request.min_length, **request.filters),
        request.max_words,
        word_lengths(request.lengths),
        _words(book, request.include, "include"),
        _words(book, request.exclude, "exclude"),
    )
    _check(shape, letters)
    rest = signature("".join((Counter(letters) - Counter("".join(shape.include))).elements()))
    shelves = book.shelves(range(1, len(letters) + 1))
    phraser = Phraser(shelves, phrase_model(book), shape, {rest: 0.0})
    typed = sorted(alphabet.words(request.letters))
    ranked = sorted(
        each._replace(cost=each.cost + _ECHO_COST) if sorted(each.words) == typed else each
        for each in phraser.best(request.limit, request.total, budget)
    )
    if (model := _rereader(book, request)) and len(ranked) > 1:
        # What has been ranked down on purpose stays down, however well it reads.
        fit = (
            place
            for place, each in enumerate(ranked)
            if sorted(each.words) != typed and not any(map(phraser.is_unfit, each.words))
        )
        places = list(islice(fit, PHRASES_REREAD))
        texts = [" ".join(map(phraser.spelling, ranked[place].words)) for place in places]
        measures = reread_phrases(model, texts, budget)
        ranked = _reordered(ranked, places, measures, book.library.models.rereading_weights)
    reply: Phrases = {
        "dictionary": book.name,
        "query": {"letters": letters, "signature": signature(letters)},
        "results": _shown(phraser, ranked[: request.limit]),
        "complete": budget.complete,
    }
    if request.total:
        reply["total"] = phraser.total
    return reply


def _rereader(book: Book, request: PhrasesRequest) -> Transformer | None:
    hurried = (request.timeout_ms or _REREADING_MS) < _REREADING_MS
    if hurried or book.alphabet.language != "en":
        return None
    model = book.library.models.transformer()
    return None if isinstance(model, str) else model


def _reordered(
    ranked: list[Phrasing], places: list[int], measures: Array, weights: Array
) -> list[Phrasing]:
    scores, read = -np.array([each.cost for each in ranked]), np.array(places[: len(measures)], int)
    scores = overruled(scores, read, np.c_[scores[read], measures] @ weights)
    return sorted(
        each._replace(cost=-score) for each, score in zip(ranked, scores.tolist(), strict=True)
    )


def _shown(phraser: Phraser, ranked: Sequence[Phrasing]) -> list[Phrase]:
    """`words` are letters, which programs can count. `phrase` is them as they are spelt."""
    return [
        {
            "phrase": " ".join(map(phraser.spelling, words)),
            "words": list(words),
            "score": round(-cost, 2),
        }
        for cost, words, _ in ranked
    ]


def _words(book: Book, typed: list[str], field: str) -> list[str]:
    parts = (part for text in typed for part in text.split() or [text])
    return [parse_word(part, book.alphabet, field) for part in parts]


def _check(shape: Shape, letters: str) -> None:
    if missing := Counter("".join(shape.include)) - Counter(letters):
        raise BadInput(f"include needs letters that are not there: {''.join(missing.elements())}.")
    if clash := set(shape.include) & set(shape.exclude):
        raise BadInput(f"{min(clash)} is in both include and exclude. Take it out of one.")
    lengths = [part for part in shape.layout if isinstance(part, int)]
    if not lengths:
        if len(shape.include) > shape.max_words:
            raise BadInput(
                f"include has {len(shape.include)} words, but max_words is {shape.max_words}."
            )
    elif sum(lengths) != len(letters):
        raise BadInput(f"lengths add up to {sum(lengths)}, but there are {len(letters)} letters.")
    elif len(lengths) > MAX_PHRASE_WORDS:
        raise BadInput(f"lengths has {len(lengths)} words; the limit is {MAX_PHRASE_WORDS}.")
    elif unseated := Counter(map(len, shape.include)) - Counter(lengths):
        raise BadInput(
            f"include has a word of {min(unseated)} letters, and lengths has no place for it."
        )
