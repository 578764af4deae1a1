"""A dictionary's commoner entries, to be found by their sound."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from service.words.letters import ENGLISH
from service.words.shelves import Array, Arrays, Shelf, pack_lines, unpack_lines
from service.words.sounds.likeness import (
    Sounds,
    chunk_sound,
    distances,
    joined,
    near_skeletons,
    skeleton,
)
from service.words.sounds.pronouncing import Pronouncer, spoken_words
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

    def rows() -> Iterator[tuple[bytes, bytes, str, int, int]]:
        for shelf in shelves:
            fit = shelf.tags & (ABBREVIATION | OFFENSIVE | SENSITIVE) == 0
            for row in np.flatnonzero(fit & (shelf.rankings < _BEST_ENTRIES)).tolist():
                spelling = shelf.word(row)
                words = spoken_words(spelling)
                spoken = len("".join(words).replace("'", "")) == shelf.length
                if spoken and all(map(usual, words)):
                    sound = joined(map(usual, words))
                    if len(sound) <= _MAX_PHONES:
                        yield skeleton(sound), sound, spelling, shelf.scores[row], shelf.tags[row]

    # The first row is no entry. It stands for a word that is not here, and fills an empty index.
    skeletons, sounds, spellings, scores, tags = zip(
        (b"", b"", "", 0, 0), *sorted(rows()), strict=True
    )
    return {
        "skeletons": np.array(skeletons, np.bytes_),
        **Sounds.of(sounds)._asdict(),
        "spellings": pack_lines(spellings),
        "scores": np.array(scores, np.uint8),
        "tags": np.array(tags, np.uint8),
    }


class SoundIndex:
    def __init__(self, arrays: Arrays) -> None:
        self.spellings = unpack_lines(arrays["spellings"])
        self.scores, self.tags = arrays["scores"], arrays["tags"]
        self._words = {
            ENGLISH.fold(self.spellings[place]): place
            for place in np.flatnonzero(self.tags & PHRASE == 0).tolist()
        }
        self._skeletons = arrays["skeletons"]
        self._sounds = Sounds(arrays["codes"], arrays["lengths"])

    def scores_and_tags(self, words: Sequence[str]) -> tuple[Array, Array]:
        """A word that is not here counts as obscure."""
        places = [self._words.get(word, 0) for word in words]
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
