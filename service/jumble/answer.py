"""A whole Jumble: each scramble, then the final answer that the circled letters spell."""

from typing import NamedTuple

from service.errors import BadInput
from service.jumble import captions
from service.jumble.candidates import FinalSearch
from service.jumble.captions import RankedAnswer
from service.jumble.questions import FinalAnswer, Jumble, JumbleRequest, Scramble
from service.jumble.topic import as_prose
from service.phrases.costs import phrase_model
from service.phrases.search import Shape
from service.questions.budget import Budget
from service.questions.results import with_hints
from service.snapshot.library import Snapshot
from service.words.criteria import Criteria
from service.words.entries import Entry
from service.words.filters import matching
from service.words.letters import ENGLISH, Alphabet, signature
from service.words.limits import MAX_LETTERS, MAX_PHRASE_LETTERS, MAX_PHRASE_WORDS
from service.words.tags import ABBREVIATION, NAME, PHRASE, tag_bits
from service.words.tiles import parse_letters, parse_word

# A setter picks scrambles with one everyday answer, so a rival that scores less is a long shot.
_COST_PER_POINT = 0.3
_TAGGED_POINTS = 5
_MAX_POOLS = 256


class _Solved(NamedTuple):
    letters: str
    circles: list[int]
    entries: list[Entry]
    answers: list[tuple[float, str, str]]
    """Each possible unscrambling's cost, letters and spelling."""


class _Choice(NamedTuple):
    cost: float
    answers: tuple[str | None, ...]


def warm(snapshot: Snapshot, request: JumbleRequest) -> None:
    longest = max(len(each.letters) for each in request.scrambles)
    snapshot.shelves(
        range(1, max(longest, sum(len(each.circles) for each in request.scrambles)) + 1)
    )
    if request.layout:
        phrase_model(snapshot)
    if request.caption and not _why_unread(snapshot, request):
        captions.warm(snapshot)


def answer(snapshot: Snapshot, request: JumbleRequest, budget: Budget) -> Jumble:
    solved = _solve_all(snapshot, request)
    pools = _pools(solved)
    final = _final(snapshot, request, pools) if request.layout else None
    finals: list[RankedAnswer] = []
    method, hints = "no_caption", []
    if request.caption and (unread := _why_unread(snapshot, request)):
        hints.append(f"The caption was not used, since {unread}.")
    if final and pools and request.caption and not hints:
        caption = as_prose(request.caption)
        finals, method, hints = captions.captioned(snapshot, final, caption, request.limit, budget)
    elif final and pools:
        readings = final.literal(request.limit, budget)
        finals = [RankedAnswer(each, -each.phrasing.cost, None) for each in readings]
    choices = list(pools.values())
    reply: Jumble = {
        "dictionary": snapshot.name,
        "scrambles": [
            {"letters": each.letters, "results": each.entries[: request.limit]} for each in solved
        ],
        "results": [_shown(each, choices[each.reading.phrasing.pool]) for each in finals],
        "complete": budget.complete,
        "method": method,
    }
    return with_hints(reply, hints)


def final_of(snapshot: Snapshot, request: JumbleRequest) -> FinalSearch:
    """The search that a request with a layout sets."""
    return _final(snapshot, request, _pools(_solve_all(snapshot, request)))


def _why_unread(snapshot: Snapshot, request: JumbleRequest) -> str | None:
    if not request.layout:
        return "with no layout there is no final answer to find"
    if snapshot.language != "en":
        return "only English captions can be read"
    return None if ENGLISH.words(as_prose(request.caption or "")) else "it has no words"


def _solve_all(snapshot: Snapshot, request: JumbleRequest) -> list[_Solved]:
    criteria = Criteria(**request.filters)
    return [_solve(snapshot, each, n, criteria) for n, each in enumerate(request.scrambles, 1)]


def _solve(snapshot: Snapshot, scramble: Scramble, number: int, criteria: Criteria) -> _Solved:
    alphabet, name, field = snapshot.alphabet, f"Scramble {number}", f"scrambles.{number - 1}"
    letters = parse_letters(scramble.letters, alphabet, MAX_LETTERS, f"{field}.letters", name)
    for circle in scramble.circles:
        if not 1 <= circle <= len(letters):
            raise BadInput(
                f"{name} has a circle at {circle}, but only {len(letters)} letters. Count from 1.",
                f"{field}.circles",
                "out_of_range",
            )
        if scramble.circles.count(circle) > 1:
            raise BadInput(
                f"{name} lists the circle at {circle} twice.", f"{field}.circles", "repeated"
            )
    entries = [
        entry
        for shelf in snapshot.shelves([len(letters)])
        for entry in shelf.entries(matching(shelf, criteria, shelf.made_of(letters)))
    ]
    if scramble.answer is not None:
        known = parse_letters(
            scramble.answer, alphabet, MAX_LETTERS, f"{field}.answer", f"{name}'s answer"
        )
        if signature(known) != signature(letters):
            message = f"{name}'s answer, {known}, is not an anagram of {letters}."
            raise BadInput(message, f"{field}.answer", "conflict")
        entries.sort(key=lambda entry: entry["letters"] != known)
        return _Solved(letters, scramble.circles, entries, [(0.0, known, known)])
    points = [
        entry["score"]
        - _TAGGED_POINTS * bool(tag_bits(tuple(entry["tags"])) & (NAME | ABBREVIATION | PHRASE))
        for entry in entries
    ]
    answers = [
        (_COST_PER_POINT * (max(points) - own), entry["letters"], entry["word"])
        for own, entry in zip(points, entries, strict=True)
    ]
    return _Solved(letters, scramble.circles, entries, answers)


def _layout(given: list[int | str], circled: int, alphabet: Alphabet) -> list[int | str]:
    lengths = [part for part in given if isinstance(part, int)]
    if min(lengths, default=1) < 1:
        message = f"layout has a word of {min(lengths)} letters. Each needs at least 1."
        raise BadInput(message, "layout", "out_of_range")
    if sum(lengths) != circled:
        message = f"layout adds up to {sum(lengths)} letters, but {circled} are circled."
        raise BadInput(message, "layout", "conflict")
    if circled > MAX_PHRASE_LETTERS:
        message = f"{circled} letters are circled; the limit is {MAX_PHRASE_LETTERS}."
        raise BadInput(message, "scrambles", "too_long")
    layout: list[int | str] = []
    for part in given:
        if isinstance(part, int):
            layout.append(part)
        else:
            layout += [parse_word(word, alphabet, "layout") for word in part.split() or [part]]
    if len(layout) > MAX_PHRASE_WORDS:
        message = f"layout has {len(layout)} words; the limit is {MAX_PHRASE_WORDS}."
        raise BadInput(message, "layout", "too_long")
    if (printed := sum(len(part) for part in layout if isinstance(part, str))) > MAX_PHRASE_LETTERS:
        message = f"layout has {printed} pre-printed letters; the limit is {MAX_PHRASE_LETTERS}."
        raise BadInput(message, "layout", "too_long")
    return layout


def _final(snapshot: Snapshot, request: JumbleRequest, pools: dict[str, _Choice]) -> FinalSearch:
    circled = sum(len(each.circles) for each in request.scrambles)
    layout = _layout(request.layout or [], circled, snapshot.alphabet)
    return FinalSearch(
        snapshot.shelves(range(1, circled + 1)),
        phrase_model(snapshot),
        Shape(Criteria(**request.filters), len(layout), layout),
        {letters: choice.cost for letters, choice in pools.items()},
    )


def _shown(final: RankedAnswer, choice: _Choice) -> FinalAnswer:
    shown: FinalAnswer = {
        "phrase": " ".join(final.reading.spelt),
        "words": list(final.reading.phrasing.words),
        "score": round(final.score, 2),
        "answers": list(choice.answers),
    }
    if final.pun_on:
        shown["pun_on"] = final.pun_on
    return shown


def _pools(solved: list[_Solved]) -> dict[str, _Choice]:
    """Each set of circled letters, with the likeliest unscramblings that give it."""
    pools = {"": _Choice(0.0, ())}
    for scramble in solved:
        unneeded = [] if scramble.circles else [(0.0, "", None)]
        longer = []
        for letters, pool in pools.items():
            for cost, word, shown in scramble.answers or unneeded:
                circled = "".join(word[c - 1] for c in scramble.circles)
                longer.append((pool.cost + cost, signature(letters + circled), pool, shown))
        pools = {}
        for cost, letters, pool, shown in sorted(longer, key=lambda option: option[0]):
            if len(pools) < _MAX_POOLS:
                pools.setdefault(letters, _Choice(cost, (*pool.answers, shown)))
    return pools
