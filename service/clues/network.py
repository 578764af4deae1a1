"""Turns a candidate's features into a logit: a weight for each, and one small hidden layer.

The hidden layer learns what weights alone cannot, such as that a past clue counts for less in a
British quick crossword. benchmarks/fit_clue_weights.py fits both.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from service.words.arrays import Array

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


class Weights:
    def __init__(self, stored: Mapping[str, Any]) -> None:
        """`stored` gives each feature a weight, followed by its weight in each hidden unit."""
        self.names: list[str] = list(stored["features"])
        self._places = {name: place for place, name in enumerate(self.names)}
        self._matrix = np.array(list(stored["features"].values()), np.float32).T.copy()
        self._biases = np.array(stored["biases"], np.float32)[:, None]
        self._outputs = np.array(stored["outputs"], np.float32)
        self._unknown: dict[str, float] = stored["unknown"]

    def logits(self, features: Mapping[str, Array], count: int) -> Array:
        """A feature that is left out is zero."""
        table = np.zeros((len(self.names), count), np.float32)
        for name, values in features.items():
            table[self._places[name]] = values
        sums = self._matrix @ table
        return np.asarray(sums[0] + self._outputs @ np.maximum(sums[1:] + self._biases, 0))

    def roughly(self, features: Mapping[str, Array]) -> Array:
        """Logits without the hidden layer, for comparing a few features alone."""
        own = self._matrix[0]
        return np.asarray(sum(own[self._places[name]] * each for name, each in features.items()))

    def chance_unknown(self, signs: Mapping[str, float]) -> float:
        """The chance that the answer is none of the candidates."""
        logit = sum(self._unknown[name] * value for name, value in signs.items())
        return float(1 / (1 + np.exp(-logit)))


@cache
def clue_weights() -> dict[str, Weights]:
    """The weights of each method of scoring."""
    return {name: Weights(each) for name, each in json.loads(WEIGHTS_FILE.read_bytes()).items()}
