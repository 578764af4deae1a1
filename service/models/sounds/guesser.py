"""Letter-to-sound: a small network that guesses the phones of each letter of an English word.

It works from the end of the word, since endings decide the stress. Each letter is seen with its
neighbours and with the phones just guessed for the letters after it.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from service.words.arrays import Array

LETTERS = " 'abcdefghijklmnopqrstuvwxyz"
"""A space stands for what lies beyond the word."""
NEIGHBOURS = 6
"""How many letters the network sees on each side."""
GUESSES_SEEN = 4


def letter_windows(words: Sequence[str]) -> Array:
    """[word, place from the end, neighbour] of places in LETTERS."""
    longest = max(map(len, words))
    padded = [" " * NEIGHBOURS + word[::-1].ljust(longest + NEIGHBOURS) for word in words]
    codes = np.array([[LETTERS.index(letter) for letter in word] for word in padded], np.int16)
    return np.lib.stride_tricks.sliding_window_view(codes, 2 * NEIGHBOURS + 1, axis=1)


def symbols(windows: Array, guesses: Array, stressed: Array) -> Array:
    """The network's input. `stressed` is whether the main stress has been placed."""
    return np.column_stack((windows, guesses + len(LETTERS) + 2, stressed + len(LETTERS)))


def activations(network: Mapping[str, Array], inputs: Array) -> list[Array]:
    """Each layer's activations. The last layer's are the logits of the chunks."""
    layers = [network["embeddings"][inputs].reshape(len(inputs), -1)]
    for n in range(3):
        summed = layers[-1] @ network[f"weights{n}"] + network[f"biases{n}"]
        layers.append(np.maximum(summed, 0) if n < 2 else summed)
    return layers


class Guesser:
    def __init__(self, stored: Mapping[str, Array]) -> None:
        self._chunks: list[str] = stored["chunks"].tolist()
        """What one letter can sound like: no phone, one or two. The first is no phone."""
        self._network = {k: v.astype(np.float32) for k, v in stored.items() if k != "chunks"}
        self._stresses = np.array(["1" in chunk for chunk in self._chunks])

    def guess(self, words: Sequence[str]) -> list[list[str]]:
        """The phones of each letter, with spaces between them. Words have only LETTERS."""
        windows = letter_windows(words)
        lengths = np.array([len(word) for word in words])
        guesses = np.zeros((len(words), GUESSES_SEEN + lengths.max()), np.int16)
        for place in range(lengths.max()):
            rows = np.flatnonzero(lengths > place)
            stressed = np.count_nonzero(self._stresses[guesses[rows]], axis=1) > 0
            seen = guesses[rows, place : place + GUESSES_SEEN]
            logits = activations(self._network, symbols(windows[rows, place], seen, stressed))[-1]
            guesses[rows, place + GUESSES_SEEN] = logits.argmax(axis=1)
        return [
            [self._chunks[chunk] for chunk in row[GUESSES_SEEN : GUESSES_SEEN + len(word)][::-1]]
            for word, row in zip(words, guesses.tolist(), strict=True)
        ]
