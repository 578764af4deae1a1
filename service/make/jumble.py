"""Makes a Jumble, or a sheet of scrambles."""

import math
from collections import Counter
from collections.abc import Sequence
from random import Random

import numpy as np

from service.crosswords.files.prose import plain_line
from service.crosswords.fill.relatives import roots_of
from service.errors import BadInput
from service.make.puns import Pun, puns_from
from service.make.questions import MadeJumble, MadeScramble, MakeJumbleRequest
from service.make.scrambles import scrambled
from service.make.slurs import slurs_of
from service.make.words import Word, left_out, named, parse_words
from service.questions.budget import Budget
from service.questions.results import with_hints
from service.snapshot.library import Snapshot
from service.words.arrays import Array, Arrays
from service.words.criteria import Criteria
from service.words.filters import matching
from service.words.limits import MAX_PHRASE_LETTERS, MAX_PHRASE_WORDS, MAX_SCRAMBLES
from service.words.seeds import Seed, random_for
from service.words.shelves import ALL_ROWS, Shelf
from service.words.tags import EVERYDAY, OFFENSIVE, SENSITIVE, STANDARD
from service.words.terms import content_words
from service.words.tiles import parse_letters

_LENGTHS = (5, 6)
_USUAL_WORDS = 4
_CIRCLES_PER_WORD = 3.5
_KNOWN_RIVAL = 30  # an anagram with this score would be a second answer, even if it is a name
_FAMILIAR = 35
_ENOUGH_WORDS = 300
_TRIES = 60
_PUNS_TRIED = 20

Circled = list[tuple[Word, list[int]]]
"""Each word, with its circles."""


def warm(snapshot: Snapshot, request: MakeJumbleRequest) -> None:
    slurs_of(snapshot)
    for shelf in () if request.words else snapshot.shelves(_LENGTHS):
        _unrivalled(snapshot, shelf)


def answer(snapshot: Snapshot, request: MakeJumbleRequest, budget: Budget) -> MadeJumble:
    seed = request.settled_seed()
    random, final = random_for(seed), _given_final(snapshot, request)
    words, hints = parse_words(request.words, snapshot.alphabet, "words")
    if words:
        words, reasons = _scramblable(snapshot, words)
        circled = _circled_in(snapshot, words, final, random)
        hints += [*left_out(reasons), *_second_answers(snapshot, words)]
    else:
        reasons, (final, circled) = {}, _chosen(snapshot, request, final, seed, random)
    parts = snapshot.alphabet.words(final.answer) if final else []
    reply: MadeJumble = {
        "dictionary": snapshot.name,
        "seed": seed,
        "title": plain_line(request.title),
        "scrambles": [_scramble(snapshot, *each, random) for each in circled],
        "layout": list(map(len, parts)) or None,
        "caption": (final and final.caption) or None,
        "answer": " ".join(parts) or None,
        "printed": final.answer if final else None,
        "unplaced": list(reasons),
    }
    return with_hints(reply, hints)


def _given_final(snapshot: Snapshot, request: MakeJumbleRequest) -> Pun | None:
    if request.answer is None:
        if request.caption:
            raise BadInput("A caption needs the answer that completes it.", "answer", "missing")
        return None
    parse_letters(request.answer, snapshot.alphabet, MAX_PHRASE_LETTERS, "answer")
    if (count := len(snapshot.alphabet.words(request.answer))) > MAX_PHRASE_WORDS:
        message = f"answer has {count} words; the limit is {MAX_PHRASE_WORDS}."
        raise BadInput(message, "answer", "too_long")
    return Pun(plain_line(request.answer), plain_line(request.caption or ""))


def _chosen(
    snapshot: Snapshot, request: MakeJumbleRequest, final: Pun | None, seed: Seed, random: Random
) -> tuple[Pun, Circled]:
    if not final and snapshot.language != "en":
        message = "The built-in puns are English. Give an answer and a caption, or words."
        raise BadInput(message, "answer", "missing")
    pools = [_pool(snapshot, shelf, request) for shelf in snapshot.shelves(_LENGTHS)]
    for pun in [final] if final else puns_from(seed)[:_PUNS_TRIED]:
        for _ in range(_TRIES):
            if circled := _dealt(snapshot, pools, pun, random):
                return pun, circled
    held = {letter for shelf, rows in pools for letter in "".join(shelf.strings(rows))}
    lacking = sorted(set(snapshot.alphabet.fold(final.answer)) - held) if final else []
    raise BadInput(
        f"{snapshot.name} has too few everyday words of five or six letters"
        + (f" with {named(lacking)}" if lacking else " to spell the answer")
        + ". Change the answer, loosen the filters, or give words of your own.",
        "answer",
        "conflict",
    )


def _pool(snapshot: Snapshot, shelf: Shelf, request: MakeJumbleRequest) -> tuple[Shelf, Array]:
    rows = matching(shelf, Criteria(**request.filters), _unrivalled(snapshot, shelf))
    return shelf, rows[: max(np.count_nonzero(shelf.scores[rows] >= _FAMILIAR), _ENOUGH_WORDS)]


def _unrivalled(snapshot: Snapshot, shelf: Shelf) -> Array:
    """The rows of the everyday words that no other word is an anagram of."""

    def make() -> Arrays:
        _, groups = np.unique(np.sort(shelf.codes, axis=0), axis=1, return_inverse=True)
        rivals = np.bincount(groups, (shelf.bits & STANDARD > 0) | (shelf.scores >= _KNOWN_RIVAL))
        is_fit = shelf.bits & (EVERYDAY | SENSITIVE | OFFENSIVE) == EVERYDAY
        is_varied = (shelf.codes != shelf.codes[0]).any(axis=0)
        return {"rows": np.flatnonzero(is_fit & is_varied & (rivals[groups] == 1))}

    key = snapshot.layers.versions, f"unrivalled-{shelf.length}"
    return snapshot.cache.derived(key, make, dict)["rows"]


def _dealt(
    snapshot: Snapshot, pools: Sequence[tuple[Shelf, Array]], pun: Pun, random: Random
) -> Circled | None:
    """Each word in turn takes its share of the letters, with the rarest that is left."""
    alphabet = snapshot.alphabet
    final = alphabet.fold(pun.answer)
    count = min(max(_USUAL_WORDS, math.ceil(len(final) / _CIRCLES_PER_WORD)), MAX_SCRAMBLES)
    count, left, circled = min(count, len(final)), Counter(final), Circled()
    told = content_words(f"{pun.answer} {pun.caption}", alphabet)
    taken = set[str]().union(*(roots_of(word, alphabet) for word in told))
    for number in range(count if pools else 0):
        shelf, rows = pools[number * len(pools) // count]
        share, codes = left.total() // (count - number), shelf.codes.take(rows, axis=1)
        held = {letter: (codes == shelf.inventory.find(letter)).sum(axis=0) for letter in left}
        rarest = min(held, key=lambda letter: np.count_nonzero(held[letter]) / left[letter])
        covered = sum(np.minimum(held[letter], left[letter]) for letter in left)
        if not len(fit := rows[(covered >= share) & (held[rarest] > 0)]):
            return None
        row = fit[random.randrange(len(fit))]
        letters = tuple(shelf.strings(slice(row, row + 1))[0])
        roots = roots_of("".join(letters), alphabet)
        if roots & taken or "".join(letters) in final:
            return None
        places = random.sample(range(shelf.length), shelf.length)
        places.sort(key=lambda place: letters[place] != rarest)
        circled.append((Word("", letters), _taken(letters, places, left, share)))
        taken, left = taken | roots, +left
    spelt = "".join(word.letters[place - 1] for word, circles in circled for place in circles)
    return None if spelt == final and len(set(final)) > 2 else circled


def _taken(
    letters: Sequence[str], places: Sequence[int], left: Counter[str], most: int
) -> list[int]:
    """Circles up to `most` of these places, and takes their letters from `left`."""
    circles: list[int] = []
    for place in places:
        if left[letters[place]] > 0 and len(circles) < most:
            left[letters[place]] -= 1
            circles.append(place + 1)
    return sorted(circles)


def _scramblable(snapshot: Snapshot, words: list[Word]) -> tuple[list[Word], dict[str, str]]:
    kept = [word for word in words if _mixed(snapshot, word, random_for(0))]
    if not kept:
        message = (
            "None of the words can be scrambled. Give some with two or more different letters."
        )
        raise BadInput(message, "words", "invalid")
    reason = "Its letters have no other order that can be printed."
    return kept, {word.spelling: reason for word in words if word not in kept}


def _circled_in(
    snapshot: Snapshot, words: list[Word], final: Pun | None, random: Random
) -> Circled:
    """The user's words take a letter each in turn, so that the circles are spread evenly."""
    left = Counter(snapshot.alphabet.fold(final.answer) if final else "")
    circled: Circled = [(word, []) for word in words]
    for _ in range(left.total()):
        for word, circles in random.sample(circled, len(circled)):
            free = [place for place in range(len(word.letters)) if place + 1 not in circles]
            plain = list(map(snapshot.alphabet.fold, word.letters))
            circles.extend(_taken(plain, random.sample(free, len(free)), left, 1))
            circles.sort()
    if lacking := sorted(left.elements()):
        message = (
            f"The words lack {named(lacking)} for the answer. Add a word, or change the answer."
        )
        raise BadInput(message, "answer", "conflict")
    return circled


def _scramble(snapshot: Snapshot, word: Word, circles: list[int], random: Random) -> MadeScramble:
    while not (letters := _mixed(snapshot, word, random)):
        continue
    scramble: MadeScramble = {"letters": letters, "circles": circles, "answer": word.text}
    if word.clue:
        scramble["clue"] = word.clue
    return scramble


def _mixed(snapshot: Snapshot, word: Word, random: Random) -> str | None:
    others = set(_anagrams(snapshot, word, 0))
    slurs, vowels = slurs_of(snapshot), snapshot.alphabet.vowels
    return scrambled(word.letters, random, slurs, vowels, others)


def _anagrams(snapshot: Snapshot, word: Word, label: int) -> list[str]:
    letters, found = snapshot.alphabet.fold(word.text), []
    for shelf in snapshot.shelves([len(letters)]):
        rows = shelf.anagrams(letters, ALL_ROWS)
        if label:
            rows = rows[(shelf.bits[rows] & (label | SENSITIVE | OFFENSIVE) == label)]
        found += shelf.strings(rows).tolist()
    return [each for each in found if each != letters]


def _second_answers(snapshot: Snapshot, words: list[Word]) -> list[str]:
    rivals = ((word, _anagrams(snapshot, word, EVERYDAY)) for word in words if not word.clue)
    pairs = [f"{word.spelling} ({others[0]})" for word, others in rivals if others]
    return [f"These have a second answer, so a clue would help: {named(pairs)}."] if pairs else []
