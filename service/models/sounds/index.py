"""A dictionary's commoner entries, to be found by their sound."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from service.models.sounds.distance import (
    Sounds,
    chunk_sound,
    distances,
    joined,
    near_skeletons,
    skeleton,
)
from service.models.sounds.pronouncer import Pronouncer, spoken_words
from service.words.arrays import Array, Arrays
from service.words.letters import ENGLISH
from service.words.shelves import Shelf
from service.words.tags import ABBREVIATION, OFFENSIVE, PHRASE, SENSITIVE

_BEST_ENTRIES = 240_000
_MAX_PHONES = 28


class Alike(NamedTuple):
    """Matches, as columns."""

    asked: Array
    """Places among the sounds that were asked about."""
    entries: Array
    distances: Array


def index_arrays(shelves: Sequence[Shelf], pronouncer: Pronouncer) -> Arrays:
    """The family-safe entries whose every word CMUdict has, in order of their skeletons."""

    @cache
    def usual(word: str) -> bytes:
        listed = pronouncer.listed(word)
        return b"".join(map(chunk_sound, listed[0])) if listed else b""

    def columns(shelf: Shelf) -> list[Array]:
        """One shelf's part of the index. Arrays take far less memory than Python objects would."""
        fit = shelf.tags & (ABBREVIATION | OFFENSIVE | SENSITIVE) == 0
        rows, sounds, spellings = [], [], []
        for row in np.flatnonzero(fit & (shelf.rankings < _BEST_ENTRIES)).tolist():
            spelling = shelf.word(row)
            words = spoken_words(spelling)
            spoken = len("".join(words).replace("'", "")) == shelf.length
            if spoken and all(map(usual, words)):
                sound = joined(map(usual, words))
                if len(sound) <= _MAX_PHONES:
                    rows.append(row)
                    sounds.append(sound)
                    spellings.append(spelling.encode())
        texts = (list(map(skeleton, sounds)), sounds, spellings)
        return [
            *(np.array(each, np.bytes_) for each in texts),
            shelf.scores[rows],
            shelf.tags[rows],
        ]

    # The first row is no entry. It stands for a word that is not here, and fills an empty index.
    first = [np.zeros(1, kind) for kind in ("S1", "S1", "S1", np.uint8, np.uint8)]
    every = [np.concatenate(each) for each in zip(first, *map(columns, shelves), strict=True)]
    order = np.lexsort(every[2::-1])
    skeletons, sounds, spellings, scores, tags = (each[order] for each in every)
    places = np.flatnonzero(tags & PHRASE == 0)
    words = np.array(
        [ENGLISH.fold(each.decode()).encode() for each in spellings[places]], np.bytes_
    )
    by_word = np.argsort(words, kind="stable")
    return {
        "words": words[by_word],
        "places": places[by_word].astype(np.int32),
        "skeletons": skeletons,
        **Sounds.of(sounds)._asdict(),
        "spellings": spellings,
        "scores": scores,
        "tags": tags,
    }


class SoundIndex:
    def __init__(self, arrays: Arrays) -> None:
        self._spellings = arrays["spellings"]
        self.scores, self.tags = arrays["scores"], arrays["tags"]
        self._words, self._places = arrays["words"], arrays["places"]
        self._skeletons = arrays["skeletons"]
        self._sounds = Sounds(arrays["codes"], arrays["lengths"])

    def spelling(self, place: int) -> str:
        return str(self._spellings[place].decode())

    def scores_and_tags(self, words: Sequence[str]) -> tuple[Array, Array]:
        """A word that is not here counts as obscure."""
        wanted = np.array([word.encode() for word in words], np.bytes_)
        nearest = self._words.searchsorted(wanted, "right") - 1
        places = np.where(self._words[nearest] == wanted, self._places[nearest], 0)
        return self.scores[places], self.tags[places]

    def alike(self, sounds: Sequence[bytes], furthest: Array) -> Alike:
        """The entries that are no further from each sound than its `furthest`.

        An entry must share the sound's skeleton; or nearly so, if `furthest` is 1 or more.
        """
        keys = [
            sorted(near_skeletons(skeleton(sound))) if limit >= 1 else [skeleton(sound)]
            for sound, limit in zip(sounds, furthest, strict=True)
        ]
        flat = np.array([key for each in keys for key in each], self._skeletons.dtype)
        starts = self._skeletons.searchsorted(flat)
        sizes = self._skeletons.searchsorted(flat, "right") - starts
        asked = np.repeat(np.repeat(np.arange(len(keys)), list(map(len, keys))), sizes)
        entries = np.arange(sizes.sum()) + np.repeat(starts - (sizes.cumsum() - sizes), sizes)
        these = Sounds.of(sounds)
        similar = abs(these.lengths[asked].astype(int) - self._sounds.lengths[entries]) <= 1
        similar &= entries > 0
        asked, entries = asked[similar], entries[similar]
        apart = distances(these.take(asked), self._sounds.take(entries))
        near = apart <= furthest[asked]
        return Alike(asked[near], entries[near], apart[near])
