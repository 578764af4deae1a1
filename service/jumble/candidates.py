"""The candidates for a final answer: the best phrasings, homophone puns on them, and blends."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import NamedTuple

from service.jumble.blends import Blend, Hosts, blends
from service.jumble.homophones import homophone_puns
from service.jumble.readings import Pun, Reading
from service.jumble.topic import Topic
from service.models.sounds.index import SoundIndex
from service.models.sounds.pronouncer import Pronouncer
from service.phrases.costs import PhraseModel
from service.phrases.search import Phraser, Phrasing, Shape
from service.questions.budget import Budget
from service.words.filters import matching
from service.words.letters import ENGLISH
from service.words.shelves import ALL_ROWS, Shelf
from service.words.tags import ABBREVIATION, OFFENSIVE, PHRASE, SENSITIVE

_LITERAL = 200
_LISTENED_TO = 120
_TOPIC_WORDS = 80
_LEAST_TOPIC_SCORE = 35
_BLENDS_TRIED, _BLENDS_KEPT = 80, 24
_ENDINGS = 3
"""Phrasings of the letters that a blend leaves."""


class PunIndex(NamedTuple):
    """What finding puns needs to know of a dictionary."""

    entries: SoundIndex
    hosts: Hosts
    pronouncer: Pronouncer


@dataclass(frozen=True)
class FinalSearch:
    """A final answer to be found."""

    shelves: Sequence[Shelf]
    phrase_model: PhraseModel
    shape: Shape
    pools: Mapping[str, float]
    """Each set of circled letters, with its cost. The cheapest is first."""

    def literal(self, limit: int, budget: Budget) -> list[Reading]:
        phraser = Phraser(self.shelves, self.phrase_model, self.shape, self.pools)
        return [
            Reading(each, tuple(map(phraser.spelling, each.words)))
            for each in phraser.best(limit, False, budget)[:limit]
        ]


def proposed(
    final: FinalSearch, topic: Topic, puns: PunIndex, limit: int, budget: Budget
) -> list[Reading]:
    readings = final.literal(max(limit, _LITERAL), budget)
    readings += homophone_puns(readings[:_LISTENED_TO], puns.entries, puns.pronouncer, budget)
    # A blend is no entry, so it cannot meet a filter that asks something of entries.
    criteria = final.shape.criteria
    may_blend = final.shape.open_lengths and not (criteria.only or criteria.min_score)
    if may_blend and not budget.stop_if_late():
        completions = (
            list(_completed(final, pool, blend, budget))
            for pool, blend in _best_blends(final, topic, puns, budget)
            if not budget.stop_if_late()
        )
        readings += chain.from_iterable(islice(filter(None, completions), _BLENDS_KEPT))
    return readings


def _best_blends(
    final: FinalSearch, topic: Topic, puns: PunIndex, budget: Budget
) -> list[tuple[int, Blend]]:
    """The most promising blends, each after the index of its pool."""
    plain = replace(
        final.shape.criteria,
        min_score=_LEAST_TOPIC_SCORE,
        hidden=final.shape.criteria.hidden | ABBREVIATION | PHRASE,
    )
    longest, pools = max(final.shape.open_lengths), list(final.pools.items())[:4]
    spellable = [
        (word, place)
        for place, (letters, _) in enumerate(pools)
        for shelf in final.shelves
        if 2 < shelf.length <= longest
        for word in shelf.strings(matching(shelf, plain, shelf.made_of(letters))).tolist()
        if word.isascii() and word.isalpha()
    ]
    relevance = topic.relevance(word for word, _ in spellable)
    promise = {
        (word, place): relevance[word].whole + relevance[word].nearest - 0.1 * pools[place][1]
        for word, place in spellable
    }
    tried = sorted(promise, key=lambda each: -promise[each])[:_TOPIC_WORDS]
    sounds = puns.pronouncer.sounds(word for word, _ in tried)
    found = [
        (promise[word, place] + _likelihood(blend), place, blend)
        for word, place in tried
        if not budget.stop_if_late()
        for blend in blends(word, sounds[word], pools[place][0], final.shape.layout, puns.hosts)
    ]
    best = sorted(found, reverse=True)[:_BLENDS_TRIED]
    return [(place, blend) for _, place, blend in best if _is_fit(blend, final.shelves)]


def _likelihood(blend: Blend) -> float:
    """The more letters a blend explains, the less it can be chance."""
    letters = len(blend.word) + len("".join(blend.pieces))
    return 0.1 * letters - 0.5 * blend.distance + 0.01 * blend.score


def _is_fit(blend: Blend, shelves: Sequence[Shelf]) -> bool:
    """Whether no piece happens to spell something unfit to print."""
    return not any(
        shelf.tags[row] & (OFFENSIVE | SENSITIVE) and shelf.strings(slice(row, row + 1))[0] == piece
        for piece in blend.pieces
        for shelf in shelves
        if shelf.length == len(piece)
        for row in shelf.anagrams(piece, ALL_ROWS)
    )


def _completed(final: FinalSearch, pool: int, blend: Blend, budget: Budget) -> Iterator[Reading]:
    """The blend, with the best words for the other places."""
    first, pieces = blend.first, blend.pieces
    layout = list(final.shape.layout)
    layout[first : first + len(pieces)] = [ENGLISH.fold(blend.host)]
    rest = "".join((Counter(list(final.pools)[pool]) - Counter("".join(pieces))).elements())
    if rest:
        others = replace(final, shape=replace(final.shape, layout=layout), pools={rest: 0})
        endings = others.literal(_ENDINGS, budget)
    else:
        printed = tuple(map(str, layout))
        endings = [Reading(Phrasing(0, printed, 0), printed)]
    for (cost, words, _), spelt, _ in endings:
        heard = " ".join((*spelt[:first], blend.host, *spelt[first + 1 :]))
        yield Reading(
            Phrasing(cost, (*words[:first], *pieces, *words[first + 1 :]), pool),
            (*spelt[:first], *pieces, *spelt[first + 1 :]),
            Pun(heard, (blend.word,), blend.host, blend.score, blend.distance, True),
        )
