"""Turns the readings' measures into a ranking of answers. An answer is worth its best reading.

A score is a weighted sum of measures. A language model, if there is one, adds measures of its own
for the readings that score best without it. benchmarks/fit_caption_weights.py fits the weights.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from service.search.budget import Budget
from service.search.captions.measuring import Measures
from service.search.captions.readings import Reading
from service.search.rereading import REREADING, reread
from service.words.arrays import Array
from service.words.transformer import Transformer

MODEL_MEASURES = (*Measures._fields, *REREADING)
_READINGS_REREAD = 32
_PUN_MARGIN = 2.0
"""A pun is named if it scores no more than this under its answer's best reading."""


class Judged(NamedTuple):
    reading: Reading
    score: float
    pun_on: str | None


def read_by_model(
    model: Transformer,
    caption: str,
    readings: Sequence[Reading],
    measures: Array,
    scores: Array,
    budget: Budget,
) -> tuple[Array, Array]:
    """The places of the best readings that there was time for, and [place, model measure]."""
    best = np.argsort(-scores, kind="stable")[:_READINGS_REREAD]
    read = reread(model, caption, [f" {readings[place].heard}." for place in best], budget)
    return best[: len(read)], np.hstack((measures[best[: len(read)]], read))


def ranked(readings: Sequence[Reading], scores: Array) -> list[Judged]:
    answers: dict[tuple[str, ...], Judged] = {}
    for place in np.argsort(-scores, kind="stable").tolist():
        reading, score = readings[place], float(scores[place])
        best = answers.setdefault(reading.phrasing.words, Judged(reading, score, None))
        if reading.pun and not best.pun_on and score >= best.score - _PUN_MARGIN:
            answers[reading.phrasing.words] = best._replace(pun_on=reading.pun.heard)
    return list(answers.values())
