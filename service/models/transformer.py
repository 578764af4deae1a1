"""A Llama-style language model in NumPy, which says how likely a text is to follow a prompt.

The texts that follow one prompt share a tree of tokens. Each token is computed once, and attends
only to its ancestors, so one pass over the weights scores many texts.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from service.words.arrays import Array

_MAX_PROMPT = 100  # tokens, from its end
_TOKENS_PER_BATCH = 1_024  # of the vocabulary, so that their rows stay in the processor's cache
_WEIGHTS_PER_BATCH = 250_000  # likewise


class Geometry(NamedTuple):
    layers: int
    heads: int
    key_heads: int
    head_size: int
    rope_base: float
    epsilon: float
    start_token: int


class Transformer(NamedTuple):
    geometry: Geometry
    weights: Mapping[str, Array]
    tokenizer: Any

    def tokens(self, texts: Sequence[str]) -> list[list[int]]:
        return [e.ids for e in self.tokenizer.encode_batch(list(texts), add_special_tokens=False)]


def singles(stored: Array) -> Array:
    """Converts to float32. Integer arrays hold bfloat16, which is a float32's upper half."""
    if stored.dtype == np.uint16:
        return np.left_shift(stored, 16, dtype=np.uint32).view(np.float32)
    return stored.astype(np.float32, copy=False)


class Continuations:
    """What may follow one prompt. Making it costs nothing; `log_likelihoods` does the work."""

    def __init__(self, model: Transformer, prompt: str, late: Callable[[], bool] = bool) -> None:
        """`late` is asked before each layer. Once it is true, no more is read."""
        self._model, self._late = model, late
        self._prompt = (model.geometry.start_token, *model.tokens([prompt])[0][-_MAX_PROMPT:])
        self._rows: dict[tuple[int, ...], int] = {}
        """For each run of tokens that has been read, its last token's row in the arrays below."""
        shape = model.geometry
        empty = np.zeros((shape.key_heads, 0, shape.head_size), np.float32)
        self._keys, self._values = [empty] * shape.layers, [empty] * shape.layers
        self._states = np.zeros((0, model.weights["output"].shape[1]), np.float32)
        self._normalisers = np.zeros(0, np.float32)

    def log_likelihoods(self, texts: Sequence[str]) -> list[Array]:
        """Of each token of each text, given the prompt and the tokens before it.

        If it becomes late, the list is empty.
        """
        paths = [(*self._prompt, *tokens) for tokens in self._model.tokens(texts)]
        runs = dict.fromkeys(path[:end] for path in paths for end in range(1, len(path)))
        if unread := [run for run in runs if run not in self._rows]:
            self._read(unread)
        if len(self._states) < len(self._rows):
            return []
        output, start = self._model.weights["output"], len(self._prompt)
        likelihoods = []
        for path in paths:
            rows = [self._rows[path[:end]] for end in range(start, len(path))]
            logits = (self._states[rows] * singles(output[list(path[start:])])).sum(axis=1)
            likelihoods.append(logits - self._normalisers[rows])
        return likelihoods

    def _read(self, runs: list[tuple[int, ...]]) -> None:
        """Runs the model on these runs of tokens. Each must come after its own prefixes."""
        shape, weights = self._model.geometry, self._model.weights
        self._rows.update((run, row) for row, run in enumerate(runs, len(self._rows)))
        mask = np.full((len(runs), len(self._rows)), -np.inf, np.float32)
        for line, run in zip(mask, runs, strict=True):
            line[[self._rows[run[:end]] for end in range(1, len(run) + 1)]] = 0
        speeds = shape.rope_base ** -(np.arange(0, shape.head_size, 2) / shape.head_size)
        angles = np.outer([len(run) - 1 for run in runs], speeds)
        turns = np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32)
        states = singles(weights["input"][[run[-1] for run in runs]])
        for layer in range(shape.layers):
            if self._late():
                return
            states += self._times(self._attend(layer, states, turns, mask), f"{layer}.attended")
            widened = self._times(_normalised(states, shape.epsilon), f"{layer}.widen")
            gates, values = np.split(widened, 2, axis=1)
            # This is x * sigmoid(x), in a form that cannot overflow.
            opened = gates * (0.5 + 0.5 * np.tanh(0.5 * gates))
            states += self._times(opened * values, f"{layer}.narrow")
        states = _normalised(states, shape.epsilon) * weights["output_scale"]
        normalisers = np.zeros(len(runs), np.float32)
        predicting = np.flatnonzero([len(run) >= len(self._prompt) for run in runs])
        normalisers[predicting] = _normalisers(states[predicting], weights["output"])
        self._states = np.concatenate((self._states, states))
        self._normalisers = np.concatenate((self._normalisers, normalisers))

    def _times(self, inputs: Array, name: str) -> Array:
        """Applies one matrix. If it has no scale for its inputs, that is folded into it."""
        matrix, inputs = (
            self._model.weights[name],
            inputs * self._model.weights.get(f"{name}_scale", 1),
        )
        outputs = np.empty((len(matrix), len(inputs)), np.float32)
        step = max(_WEIGHTS_PER_BATCH // matrix.shape[1], 1)
        for start in range(0, len(matrix), step):
            np.matmul(
                singles(matrix[start : start + step]), inputs.T, outputs[start : start + step]
            )
        return outputs.T

    def _attend(self, layer: int, states: Array, turns: tuple[Array, Array], mask: Array) -> Array:
        shape, count = self._model.geometry, len(states)
        projected = self._times(_normalised(states, shape.epsilon), f"{layer}.attend")
        heads = projected.reshape(count, -1, shape.head_size).transpose(1, 0, 2)
        turned = _rotated(heads[: shape.heads + shape.key_heads], *turns)
        keys = np.concatenate((self._keys[layer], turned[shape.heads :]), axis=1)
        values = np.concatenate((self._values[layer], heads[-shape.key_heads :]), axis=1)
        self._keys[layer], self._values[layer] = keys, values
        queries = turned[: shape.heads].reshape(shape.key_heads, -1, count, shape.head_size)
        scores = (queries * shape.head_size**-0.5) @ keys[:, None].swapaxes(2, 3) + mask
        scores -= scores.max(axis=-1, keepdims=True)
        np.exp(scores, out=scores)
        mixed = (scores @ values[:, None]) / scores.sum(axis=-1, keepdims=True)
        return np.asarray(mixed.transpose(2, 0, 1, 3).reshape(count, -1))


def _normalisers(states: Array, output: Array) -> Array:
    """For each state, the logarithm of the sum of the exponentials of its logits."""
    parts = []
    for start in range(0, len(output), _TOKENS_PER_BATCH):
        logits = singles(output[start : start + _TOKENS_PER_BATCH]) @ states.T
        most = logits.max(axis=0)
        logits -= most
        parts.append(most + np.log(np.exp(logits, out=logits).sum(axis=0)))
    return np.asarray(np.logaddexp.reduce(parts))


def _normalised(states: Array, epsilon: float) -> Array:
    return np.asarray(states / np.sqrt((states * states).mean(axis=1, keepdims=True) + epsilon))


def _rotated(heads: Array, cosines: Array, sines: Array) -> Array:
    """Rotary position embedding."""
    first, second = np.split(heads, 2, axis=-1)
    return np.concatenate(
        (first * cosines - second * sines, second * cosines + first * sines), axis=-1
    )
