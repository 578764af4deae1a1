"""Makes a word search: chooses the words, the size and the directions."""

import math

from service.crosswords.files.prose import plain_line
from service.errors import BadInput, Code
from service.make.letter_grid import STEPS, LetterGrid
from service.make.questions import Compass, MadeWordSearch, MakeWordSearchRequest
from service.make.slurs import slurs_of
from service.make.topics import warm_topics, words_about
from service.make.words import Word, is_right_to_left, left_out, parse_words
from service.questions.budget import Budget
from service.questions.results import with_hints
from service.snapshot.library import Snapshot
from service.words.limits import MAX_GRID_SIDE
from service.words.seeds import random_for

_FORWARDS: list[Compass] = ["e", "s", "se", "ne"]
_FORWARDS_FROM_THE_RIGHT: list[Compass] = ["w", "s", "sw", "nw"]
_SMALLEST = 8
_WORD_SHARE = 0.6  # of the cells
_TRIES = 6


def warm(snapshot: Snapshot, request: MakeWordSearchRequest) -> None:
    if bool(request.words) == bool(request.topic):
        code: Code = "conflict" if request.words else "missing"
        raise BadInput("Give either words or a topic.", "words", code)
    slurs_of(snapshot)
    if request.topic:
        warm_topics(snapshot)


def answer(snapshot: Snapshot, request: MakeWordSearchRequest, budget: Budget) -> MadeWordSearch:
    seed = request.settled_seed()
    random = random_for(seed)
    given = words_about(snapshot, request, random) if request.topic else request.words
    words, hints = parse_words(given, snapshot.alphabet, "words")
    is_mirrored = is_right_to_left("".join(word.text for word in words))
    usual = _FORWARDS_FROM_THE_RIGHT if is_mirrored else _FORWARDS
    directions = [each for each in STEPS if each in (request.directions or usual)]

    def attempt(size: int) -> LetterGrid:
        grid = LetterGrid(size, words, directions, slurs_of(snapshot), random)
        grid.hide_words()
        return grid

    best = None
    for size in _sizes(words, request.size):
        for _ in range(_TRIES):
            if (grid := attempt(size)).fill() and (not best or grid.merit > best.merit):
                best = grid
            if best and (budget.left() <= 0 or (best.is_crowded and size == MAX_GRID_SIDE)):
                break
        if best and not best.is_crowded:
            break
    if not (best and best.placements):
        raise BadInput(
            "None of the words could be hidden exactly once. Each needs two or more letters, and "
            f"no more than the size, which is at most {MAX_GRID_SIDE}.",
            "words",
            "conflict",
        )
    reasons = {word.spelling: best.reasons[word] for word in words if word in best.reasons}
    reply: MadeWordSearch = {
        "dictionary": snapshot.name,
        "seed": seed,
        "title": plain_line(request.title or (request.topic or "").strip().capitalize()),
        "rows": list(map("".join, best.rows)),
        "placements": [best.placements[word] for word in words if word in best.placements],
        "unplaced": [] if request.topic else list(reasons),
    }
    if any(len(cell) > 1 for row in best.rows for cell in row):
        reply["grid"] = best.rows
    if request.topic and len(best.placements) < request.limit:
        hints.append(f"Only {len(best.placements)} words on that topic were found, and fit.")
    return with_hints(reply, hints, () if request.topic else left_out(reasons))


def _sizes(words: list[Word], size: int | None) -> list[int]:
    """The one that was asked for, or else those to try in turn."""
    lengths = [len(word.letters) for word in words if len(word.letters) <= MAX_GRID_SIDE]
    least = max(_SMALLEST, *lengths, math.ceil(math.sqrt(sum(lengths) / _WORD_SHARE)))
    return [size] if size else [*range(least, MAX_GRID_SIDE, 2), MAX_GRID_SIDE]
