"""Every reading worth weighing: the best phrasings, the puns heard in them, and coined ones."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import NamedTuple

from service.search.budget import Budget
from service.search.captions.coining import Coinage, Hosts, coinages
from service.search.captions.hearing import heard_puns
from service.search.captions.readings import Pun, Reading
from service.search.captions.topic import Topic
from service.search.phrase_model import PhraseModel
from service.search.phrasing import Phraser, Phrasing, Shape
from service.words.letters import ENGLISH
from service.words.matching import matching
from service.words.shelves import ALL_ROWS, Shelf
from service.words.sounds.index import SoundIndex
from service.words.sounds.pronouncing import Pronouncer
from service.words.tags import ABBREVIATION, OFFENSIVE, PHRASE, SENSITIVE

_LITERAL = 200
_LISTENED_TO = 120
_TOPIC_WORDS = 80
_LEAST_TOPIC_SCORE = 35
_COINAGES_TRIED, _COINAGES_KEPT = 80, 24
_ENDINGS = 3
"""Phrasings of the letters that a coinage leaves."""


class Ear(NamedTuple):
    """What hearing puns needs to know of a dictionary."""

    entries: SoundIndex
    hosts: Hosts
    pronouncer: Pronouncer


@dataclass(frozen=True)
class Final:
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


def proposed(final: Final, topic: Topic, ear: Ear, limit: int, budget: Budget) -> list[Reading]:
    readings = final.literal(max(limit, _LITERAL), budget)
    readings += heard_puns(readings[:_LISTENED_TO], ear.entries, ear.pronouncer, budget)
    # A coined word is no entry, so it cannot meet a filter that asks something of entries.
    criteria = final.shape.criteria
    may_coin = final.shape.open_lengths and not (criteria.only or criteria.min_score)
    if may_coin and not budget.stop_if_late():
        completions = (
            list(_completed(final, pool, coinage, budget))
            for pool, coinage in _best_coinages(final, topic, ear, budget)
            if not budget.stop_if_late()
        )
        readings += chain.from_iterable(islice(filter(None, completions), _COINAGES_KEPT))
    return readings


def _best_coinages(
    final: Final, topic: Topic, ear: Ear, budget: Budget
) -> list[tuple[int, Coinage]]:
    """Each with its pool's place."""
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
    suiting = topic.suiting(word for word, _ in spellable)
    promise = {
        (word, place): suiting[word].whole + suiting[word].nearest - 0.1 * pools[place][1]
        for word, place in spellable
    }
    tried = sorted(promise, key=lambda each: -promise[each])[:_TOPIC_WORDS]
    sounds = ear.pronouncer.sounds(word for word, _ in tried)
    found = [
        (promise[word, place] + _likelihood(coinage), place, coinage)
        for word, place in tried
        if not budget.stop_if_late()
        for coinage in coinages(word, sounds[word], pools[place][0], final.shape.layout, ear.hosts)
    ]
    best = sorted(found, reverse=True)[:_COINAGES_TRIED]
    return [(place, coinage) for _, place, coinage in best if _is_fit(coinage, final.shelves)]


def _likelihood(coinage: Coinage) -> float:
    """The more letters a coinage explains, the less it can be chance."""
    letters = len(coinage.word) + len("".join(coinage.pieces))
    return 0.1 * letters - 0.5 * coinage.distance + 0.01 * coinage.score


def _is_fit(coinage: Coinage, shelves: Sequence[Shelf]) -> bool:
    """Whether no piece happens to spell something unfit to print."""
    return not any(
        shelf.tags[row] & (OFFENSIVE | SENSITIVE) and shelf.strings(slice(row, row + 1))[0] == piece
        for piece in coinage.pieces
        for shelf in shelves
        if shelf.length == len(piece)
        for row in shelf.anagrams(piece, ALL_ROWS)
    )


def _completed(final: Final, pool: int, coinage: Coinage, budget: Budget) -> Iterator[Reading]:
    """The coinage, with the best words for the other places."""
    first, pieces = coinage.first, coinage.pieces
    layout = list(final.shape.layout)
    layout[first : first + len(pieces)] = [ENGLISH.fold(coinage.host)]
    rest = "".join((Counter(list(final.pools)[pool]) - Counter("".join(pieces))).elements())
    if rest:
        others = replace(final, shape=replace(final.shape, layout=layout), pools={rest: 0})
        endings = others.literal(_ENDINGS, budget)
    else:
        printed = tuple(map(str, layout))
        endings = [Reading(Phrasing(0, printed, 0), printed)]
    for (cost, words, _), spelt, _ in endings:
        heard = " ".join((*spelt[:first], coinage.host, *spelt[first + 1 :]))
        yield Reading(
            Phrasing(cost, (*words[:first], *pieces, *words[first + 1 :]), pool),
            (*spelt[:first], *pieces, *spelt[first + 1 :]),
            Pun(heard, (coinage.word,), coinage.host, coinage.score, coinage.distance, True),
        )
