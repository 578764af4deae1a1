"""The features of each reading that need no language model."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from service.jumble.readings import Reading
from service.jumble.topic import Relevance, Topic
from service.models.sounds.index import SoundIndex
from service.phrases.costs import PhraseModel
from service.words.arrays import Array
from service.words.letters import ENGLISH


class Features(NamedTuple):
    unscrambling: float
    """The cost of the unscramblings that it needs."""
    usage: float
    """The cost of the words that it sounds like."""
    joining: float
    """The cost of its first word after the caption's last."""
    wrong_article: bool
    topic: float
    nearest_topic: float
    """This and `topic` are the cosines of the word that suits the caption best."""
    repeats: bool
    pun: bool = False
    distance: float = 0.0
    pun_topic: float = 0.0
    pun_nearest_topic: float = 0.0
    pun_rarity: float = 0.0
    """How obscure the rarest of the words that make the joke is."""
    meant_rarity: float = 0.0
    meant_phrase: bool = False
    meant_all: bool = False
    """Whether the entry that is meant is the whole answer."""
    merged_words: int = 0
    coined: bool = False
    coined_letters: int = 0
    """A blend's word's length, less three. A short word fits many hosts by chance."""
    further_jokes: int = 0
    """How many more words than one differ from those that are meant."""


def features_of(
    readings: Sequence[Reading],
    caption: str,
    topic: Topic,
    pool_costs: Sequence[float],
    phrase_model: PhraseModel,
    index: SoundIndex,
) -> Array:
    """[reading, feature]"""
    heard = [ENGLISH.words(r.pun.heard) if r.pun else r.phrasing.words for r in readings]
    written = [r.pun.written if r.pun else () for r in readings]
    words = sorted({word for each in (*heard, *written) for word in each})
    scores, tags = index.scores_and_tags(words)
    costs = dict(zip(words, phrase_model.word_costs(words, scores, tags).tolist(), strict=True))
    rarities = dict(zip(words, (1 - scores / 100).tolist(), strict=True))
    relevance = topic.relevance(words)
    # No word joins one that a comma or a full stop has closed.
    last = ENGLISH.words(caption)[-1] if caption[-1].isalnum() else None
    order_costs = phrase_model.costs_of(heard)
    joins = phrase_model.costs_after(last, [each[0] for each in heard]) if last else None
    rows = []
    for place, (reading, spoken, joke) in enumerate(zip(readings, heard, written, strict=True)):
        (cost, own, pool), pun = reading.phrasing, reading.pun
        relevances = [relevance[word] for word in (*own, *joke) if word in relevance] or [
            Relevance()
        ]
        row = Features(
            pool_costs[pool],
            sum(map(costs.__getitem__, spoken)) + order_costs[place]
            if pun
            else cost - pool_costs[pool],
            0 if joins is None else joins[place],
            last == ("a" if spoken[0][0] in "aeio" else "an"),
            max(each.whole for each in relevances),
            max(each.nearest for each in relevances),
            any(each.repeats for each in relevances),
        )
        if pun:
            row = row._replace(
                pun=True,
                distance=pun.distance,
                pun_topic=max(relevance[word].whole for word in joke),
                pun_nearest_topic=max(relevance[word].nearest for word in joke),
                pun_rarity=max(rarities[word] for word in joke),
                meant_rarity=1 - pun.score / 100,
                meant_phrase=" " in pun.meant,
                meant_all=pun.meant == pun.heard,
                merged_words=len(own) - len(spoken),
                coined=pun.coined,
                coined_letters=pun.coined * (len(joke[0]) - 3),
                further_jokes=len(joke) - 1,
            )
        rows.append(row)
    return np.array(rows, float).reshape(-1, len(Features._fields))
