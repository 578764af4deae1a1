"""What is left of a game of Wordle, and what to guess next."""

from dataclasses import replace

import numpy as np

from service.errors import BadInput
from service.games.guesses import marks_of, most_answers, ranked
from service.games.marks import GREEN, Marked, fitting, parse_guesses
from service.games.questions import Suggestion, Wordle, WordleCandidate, WordleRequest
from service.games.traps import TURNS, Lookahead
from service.questions.budget import Budget
from service.questions.results import with_hints
from service.snapshot.library import Snapshot
from service.words.arrays import Array, code_points
from service.words.criteria import Criteria
from service.words.entries import Entry
from service.words.filters import matching
from service.words.shelves import Shelf
from service.words.tags import EVERYDAY, INFLECTION
from service.words.terms import keys_of

_USUAL_LENGTH = 5
_LIKELY = 0.15  # of the likeliest answer's weight. The lookahead makes sure of such answers
_LOOKED_AT = 25
# An answer's weight, beside an everyday word's. It falls with each point under a common score.
_OTHER_WORD, _INFLECTED = 0.1, 0.2
_COMMON, _POINTS_TO_HALVE = 35, 5


class _Words:
    """Some rows of some shelves, end to end, spelt by one inventory."""

    def __init__(self, parts: list[tuple[Shelf, Array]], inventory: str) -> None:
        self._parts, points = parts, code_points(inventory)
        recoded = (
            points.searchsorted(code_points(s.inventory))[s.codes[:, rows]] for s, rows in parts
        )
        self.codes = np.concatenate(list(recoded), axis=1).astype(np.min_scalar_type(len(points)))

    def entry(self, place: int) -> Entry:
        for shelf, rows in self._parts:
            if place < len(rows):
                return shelf.entries(rows[place : place + 1])[0]
            place -= len(rows)
        raise IndexError(place)


def warm(snapshot: Snapshot, request: WordleRequest) -> None:
    length = _length(parse_guesses(request.guesses, request.length, snapshot.alphabet), request)
    for each in (snapshot, _source(snapshot, request)):
        each.shelves([length])


def answer(snapshot: Snapshot, request: WordleRequest, budget: Budget) -> Wordle:
    played = parse_guesses(request.guesses, request.length, snapshot.alphabet)
    length, source = _length(played, request), _source(snapshot, request)
    criteria = Criteria(**request.filters)
    # A list of answers is taken whole, apart from what is hidden.
    of_answers = (
        replace(criteria, only=0, min_score=0, max_score=None) if request.answers else criteria
    )
    left, weights = [], np.zeros(0)
    for shelf in source.shelves([length]):
        rows = matching(shelf, of_answers)
        rows = rows[fitting(shelf.codes[:, rows], shelf.inventory, played)]
        weights = np.ones(len(rows)) if request.answers else _weights(shelf, rows)
        order = np.argsort(-weights, kind="stable")
        left, weights = [(shelf, rows[order])], weights[order]
    likeliest = [entry for shelf, rows in left for entry in shelf.entries(rows[: request.limit])]
    total = weights.sum()
    candidates: list[WordleCandidate] = [
        {**entry, "chance": round(float(weight / total), 4)}
        for entry, weight in zip(likeliest, weights[: request.limit], strict=True)
    ]
    reply: Wordle = {
        "dictionary": snapshot.name,
        "guesses": [guess._asdict() for guess in played],
        "remaining": len(weights),
        "candidates": candidates,
        "suggestions": [],
    }
    if any(set(guess.marks) == {GREEN} for guess in played):
        return with_hints(reply, ["The game is won."])
    if not len(weights):
        advice = "Check them, or try another dictionary." if played else ""
        return with_hints(
            reply,
            [f"No word of {length} letters in {source.name} fits the marks. {advice}".strip()],
        )
    taken = [word for shelf, rows in left for word in shelf.strings(rows)]
    probes = [
        (shelf, _probes(shelf, criteria, played, taken, request.hard))
        for shelf in snapshot.shelves([length])
    ]
    inventory = "".join(sorted({*snapshot.layers.inventory, *source.layers.inventory}))
    reply["suggestions"] = _suggestions(_Words(left + probes, inventory), weights, request)
    return reply


def _probes(
    shelf: Shelf, criteria: Criteria, played: list[Marked], answers: list[str], hard: bool
) -> Array:
    """The rows that cannot be the answer, and may still be guessed to learn more."""
    rows, taken = matching(shelf, criteria), keys_of([*answers, *(each.word for each in played)])
    rows = rows[~np.isin(keys_of(shelf.strings(rows)), taken)]
    if hard:
        rows = rows[fitting(shelf.codes[:, rows], shelf.inventory, played, loosely=True)]
    return rows


def _suggestions(guesses: _Words, weights: Array, request: WordleRequest) -> list[Suggestion]:
    """The guesses start with the answers, which have these weights."""
    own = np.zeros(guesses.codes.shape[1])
    own[: len(weights)] = weights
    sample, weighed = _sample(weights, most_answers(len(guesses.codes)))
    turns = TURNS - len(request.guesses)
    if turns == 1:  # only the likeliest answers are worth the last guess
        order = places = np.arange(min(len(weights), request.limit))
        marks = marks_of(guesses.codes[:, places], guesses.codes[:, sample])
    else:
        places, marks = ranked(guesses.codes, guesses.codes[:, sample], weighed, own)
        is_likely = weighed >= _LIKELY * weighed.max()
        best = places[:_LOOKED_AT], marks[:_LOOKED_AT, is_likely]
        first = Lookahead(guesses.codes, request.hard).first_sure(*best, sample[is_likely], turns)
        order = np.append(first, np.delete(np.arange(len(places)), first))
    suggestions: list[Suggestion] = []
    for rank in order[: request.limit].tolist():
        _, parts, sizes = np.unique(marks[rank], return_inverse=True, return_counts=True)
        rivals = (sizes[parts] - 1) * len(weights) / len(sample)
        left = (rivals + 1) * (sample != places[rank]) @ weighed / weighed.sum()
        chance = round(float(own[places[rank]] / weights.sum()), 4)
        suggestions.append(
            {**guesses.entry(places[rank]), "chance": chance, "leaves": round(float(left), 1)}
        )
    return suggestions


def _sample(weights: Array, most: int) -> tuple[Array, Array]:
    """The answers to judge by, and their weights. Of too many, some spread evenly by weight."""
    if len(weights) <= most:
        return np.arange(len(weights)), weights
    steps = (np.arange(most) + 0.5) * weights.sum() / most
    places, counts = np.unique(weights.cumsum().searchsorted(steps), return_counts=True)
    return places, counts * weights.sum() / most


def _length(played: list[Marked], request: WordleRequest) -> int:
    return len(played[0].word) if played else request.length or _USUAL_LENGTH


def _source(snapshot: Snapshot, request: WordleRequest) -> Snapshot:
    if not request.answers:
        return snapshot
    source = snapshot.other(request.answers).standard
    if not source.alphabet.folds_like(snapshot.alphabet):
        message = f"{source.name} and {snapshot.name} have different languages or letter rules."
        raise BadInput(
            f"{message} Name a dictionary that matches the answers.", "answers", "conflict"
        )
    return source


def _weights(shelf: Shelf, rows: Array) -> Array:
    """In a user's list every ordinary word is `everyday`, so a rare one of those is lighter too."""
    bits, scores = shelf.bits[rows], shelf.scores[rows].astype(float)
    rarity = 0.5 ** (np.maximum(_COMMON - scores, 0) / _POINTS_TO_HALVE)
    others = _OTHER_WORD * rarity * np.where(bits & INFLECTION, _INFLECTED, 1)
    everyday = np.maximum(rarity**0.25, 2 * _OTHER_WORD)
    return np.asarray(np.where(bits & EVERYDAY, everyday, others))
