"""Trains the letter-to-sound network, by Adam."""

from collections import Counter
from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from service.models.sounds.guesser import (
    GUESSES_SEEN,
    LETTERS,
    activations,
    letter_windows,
    symbols,
)
from service.words.arrays import Array, Arrays

_EMBEDDING = 20
_HIDDEN = (512, 256)
_EPOCHS = 7
_BATCH = 512
_RATE = 0.003
_DECAY = 0.05
_RAREST_CHUNK = 20


def trained(words: Mapping[str, list[str]]) -> Arrays:
    """What a `Guesser` is made from. Takes the phones of each word's letters."""
    uses = Counter(chunk for chunks in words.values() for chunk in chunks)
    chunks = sorted(chunk for chunk, count in uses.items() if count >= _RAREST_CHUNK)
    inputs, targets = _examples({w: c for w, c in words.items() if set(c) <= set(chunks)}, chunks)
    rng = np.random.default_rng(0)
    network = {"embeddings": rng.normal(0, 0.5, (len(LETTERS) + 2 + len(chunks), _EMBEDDING))}
    for n, (wide, narrow) in enumerate(
        pairwise((inputs.shape[1] * _EMBEDDING, *_HIDDEN, len(chunks)))
    ):
        network[f"weights{n}"] = rng.normal(0, (2 / wide) ** 0.5, (wide, narrow))
        network[f"biases{n}"] = np.zeros(narrow)
    network = {name: part.astype(np.float32) for name, part in network.items()}
    speeds, squares = ({k: np.zeros_like(v) for k, v in network.items()} for _ in range(2))
    batches = len(inputs) // _BATCH
    orders = (rng.permutation(len(inputs))[: batches * _BATCH] for _ in range(_EPOCHS))
    for step, rows in enumerate((rows for each in orders for rows in np.split(each, batches)), 1):
        pace = _RATE * min(step / 200, 1) * (1 - step / (_EPOCHS * batches))
        for name, slope in _slopes(network, inputs[rows], targets[rows]).items():
            speeds[name] += 0.1 * (slope - speeds[name])
            squares[name] += 0.01 * (slope**2 + 1e-14 - squares[name])
            network[name] -= pace * (speeds[name] / np.sqrt(squares[name]) + _DECAY * network[name])
    return {"chunks": np.array(chunks), **{k: v.astype(np.float16) for k, v in network.items()}}


def _examples(words: Mapping[str, list[str]], chunks: list[str]) -> tuple[Array, Array]:
    """For each letter, the network's input if all its guesses so far were right; and the answer."""
    windows, places = letter_windows(list(words)), {chunk: n for n, chunk in enumerate(chunks)}
    right = np.zeros((len(words), GUESSES_SEEN + windows.shape[1]), np.int16)
    for row, sounded in zip(right, words.values(), strict=True):
        row[GUESSES_SEEN:][: len(sounded)] = [places[chunk] for chunk in reversed(sounded)]
    stressed = np.array(["1" in chunk for chunk in chunks])[right].cumsum(axis=1) > 0
    word, place = np.nonzero(np.arange(windows.shape[1]) < np.array([[len(w)] for w in words]))
    seen = right[word[:, None], place[:, None] + np.arange(GUESSES_SEEN)]
    inputs = symbols(windows[word, place], seen, stressed[word, place + GUESSES_SEEN - 1])
    return inputs, right[word, place + GUESSES_SEEN]


def _slopes(network: Arrays, inputs: Array, targets: Array) -> Arrays:
    """Of the mean cross-entropy."""
    *layers, logits = activations(network, inputs)
    errors = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -20))
    errors /= errors.sum(axis=1, keepdims=True)
    errors[np.arange(len(targets)), targets] -= 1
    errors /= len(targets)
    slopes = {}
    for n in (2, 1, 0):
        slopes[f"weights{n}"], slopes[f"biases{n}"] = layers[n].T @ errors, errors.sum(axis=0)
        errors = errors @ network[f"weights{n}"].T * (layers[n] > 0 if n else True)
    size = len(network["embeddings"])
    columns = errors.reshape(inputs.size, -1).T
    sums = [np.bincount(inputs.ravel(), column, size) for column in columns]
    return slopes | {"embeddings": np.array(sums, np.float32).T}
