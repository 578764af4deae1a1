"""Ranks a Jumble's final answers by its caption. An answer scores as its best reading does.

A score is a weighted sum of features. A language model, if there is one, adds features of its own
for the readings that score best without it. benchmarks/fit_caption_weights.py fits the weights.
"""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from service.jumble.blends import Hosts, host_arrays
from service.jumble.candidates import FinalSearch, PunIndex, proposed
from service.jumble.features import Features, features_of
from service.jumble.readings import Reading
from service.jumble.topic import Topic
from service.models.transformer import Transformer
from service.phrases.reranker import MODEL_FEATURES, model_features, overruled
from service.questions.budget import Budget
from service.snapshot.indexes import sound_index
from service.snapshot.library import Snapshot
from service.store.indexes import Index
from service.words.arrays import Array, Arrays

ALL_FEATURES = (*Features._fields, *MODEL_FEATURES)
_READINGS_RERANKED = 32
_PUN_MARGIN = 2.0
"""A pun is named if it scores no more than this under its answer's best reading."""


# Shares of the budget that the search for readings leaves.
_FOR_FEATURES, _FOR_THE_MODEL = 0.15, 0.5
_SECONDS_TO_REPLY = 0.07  # with the layer that the model is in when time runs out


class RankedAnswer(NamedTuple):
    reading: Reading
    score: float
    pun_on: str | None


WEIGHTS_FILE = Path(__file__).with_name("weights.json")


class Captioned(NamedTuple):
    finals: list[RankedAnswer]
    method: str
    hints: list[str]


def warm(snapshot: Snapshot) -> None:
    pun_index(snapshot)
    if snapshot.models.embeds:
        _ = snapshot.models.embedder
    snapshot.models.transformer()


def pun_index(snapshot: Snapshot) -> PunIndex:
    hosts = snapshot.cache.indexed(_hosts(snapshot))
    return PunIndex(sound_index(snapshot), hosts, snapshot.models.pronouncer)


def indexes(snapshot: Snapshot) -> Iterator[Index[object]]:
    if snapshot.language == "en":
        yield _hosts(snapshot)


def _hosts(snapshot: Snapshot) -> Index[Hosts]:
    def make() -> Arrays:
        return host_arrays(sound_index(snapshot), snapshot.models.pronouncer)

    return Index(snapshot.layers.versions, "hosts", make, lambda arrays: Hosts(**arrays))


def candidate_readings(
    snapshot: Snapshot, final: FinalSearch, caption: str, limit: int, budget: Budget
) -> tuple[list[Reading], Array]:
    models, puns = snapshot.models, pun_index(snapshot)
    topic = Topic(caption, models.embedder if models.embeds else None)
    readings = proposed(final, topic, puns, limit, budget)
    costs = list(final.pools.values())
    return readings, features_of(readings, caption, topic, costs, final.phrase_model, puns.entries)


def captioned(
    snapshot: Snapshot, final: FinalSearch, caption: str, limit: int, budget: Budget
) -> Captioned:
    models = snapshot.models
    model, method = models.transformer(), "embeddings" if models.embeds else "text"
    budget.set_aside(_SECONDS_TO_REPLY)
    with budget.keeping(_FOR_THE_MODEL if isinstance(model, Transformer) else _FOR_FEATURES):
        readings, features = candidate_readings(snapshot, final, caption, limit, budget)
    scores, hints = features @ _weights(method), []
    if isinstance(model, str):
        hints.append(f"{model} The caption was read by a lighter method.")
    elif readings:
        places, fuller = read_by_model(model, caption, readings, features, scores, budget)
        if len(places):
            method = "language_model"
            scores = overruled(scores, places, fuller @ _weights(method))
        else:
            hints.append("There was no time for the language model within the time limit.")
    return Captioned(ranked(readings, scores)[:limit], method, hints)


def read_by_model(
    model: Transformer,
    caption: str,
    readings: Sequence[Reading],
    features: Array,
    scores: Array,
    budget: Budget,
) -> tuple[Array, Array]:
    """The places of the best readings that there was time for, and [place, model feature]."""
    best = np.argsort(-scores, kind="stable")[:_READINGS_RERANKED]
    read = model_features(model, caption, [f" {readings[place].heard}." for place in best], budget)
    return best[: len(read)], np.hstack((features[best[: len(read)]], read))


def ranked(readings: Sequence[Reading], scores: Array) -> list[RankedAnswer]:
    answers: dict[tuple[str, ...], RankedAnswer] = {}
    for place in np.argsort(-scores, kind="stable").tolist():
        reading, score = readings[place], float(scores[place])
        best = answers.setdefault(reading.phrasing.words, RankedAnswer(reading, score, None))
        if reading.pun and not best.pun_on and score >= best.score - _PUN_MARGIN:
            answers[reading.phrasing.words] = best._replace(pun_on=reading.pun.heard)
    return list(answers.values())


@cache
def _weights(method: str) -> Array:
    stored = json.loads(WEIGHTS_FILE.read_bytes())[method]
    return np.array([stored[name] for name in ALL_FEATURES[: len(stored)]])
