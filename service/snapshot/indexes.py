"""Indexes over a snapshot's entries that several features use: its phrases, and its sounds."""

import numpy as np

from service.models.sounds.index import SoundIndex, index_arrays
from service.snapshot.library import Snapshot
from service.store.packs import PHRASES_PACK, phrases_pack, read_pack
from service.words.arrays import Arrays, unpack_lines
from service.words.known_phrases import KnownPhrases
from service.words.shelves import ALL_ROWS
from service.words.tags import OFFENSIVE


def known_phrases(snapshot: Snapshot) -> KnownPhrases:
    def unpack(arrays: Arrays) -> KnownPhrases:
        return KnownPhrases(*_phrases_and_scores(arrays))

    cache = snapshot.cache
    if snapshot.single:
        return cache.get(snapshot.single, PHRASES_PACK, unpack)
    return cache.derived(
        (snapshot.layers.versions, PHRASES_PACK), lambda: _layered_phrases(snapshot), unpack
    )


def _phrases_and_scores(arrays: Arrays) -> tuple[list[str], list[int]]:
    return unpack_lines(arrays["phrases"]), arrays["scores"].tolist()


def _layered_phrases(snapshot: Snapshot) -> Arrays:
    """Every layer's phrases with the scores that decide, less those banned or offensive above."""
    phrases: dict[str, int] = {}
    decided: dict[str, int] = {}
    for layer in snapshot.layers.versions:
        if layer is not snapshot.layers.versions[-1]:
            for shelf in (snapshot.shelf_of(layer, length) for length in layer.stats.sizes):
                scores = np.where(shelf.tags & OFFENSIVE, 0, shelf.scores).tolist()
                for letters, score in zip(shelf.strings(ALL_ROWS).tolist(), scores, strict=True):
                    decided.setdefault(letters, score)
        for phrase, own in zip(*_phrases_and_scores(read_pack(layer, PHRASES_PACK)), strict=True):
            if (above := decided.get(phrase.replace(" ", ""))) != 0:
                phrases[phrase] = above or own
    return phrases_pack(phrases)


def sound_index(snapshot: Snapshot) -> SoundIndex:
    def make() -> Arrays:
        return index_arrays(snapshot.shelves(), snapshot.models.pronouncer)

    return snapshot.cache.derived((snapshot.layers.versions, "sounds"), make, SoundIndex)
