"""Blends: puns in which a word of the caption's topic replaces a like sound in a *host* word.

The result fills one place of the layout, as `purr` in perfect gives `purrfect`; or it is split over
neighbouring places, as `eight` in created gives `cre eight ed`.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from service.models.sounds.distance import Sounds, chunk_sound, distances, least_distances
from service.models.sounds.index import SoundIndex
from service.models.sounds.pronouncer import Pronouncer
from service.words.arrays import Array, Arrays
from service.words.shelves import NO_ROWS
from service.words.tags import PHRASE

_HOSTS = 40_000
_HOST_LENGTHS = range(4, 15)
_LONGEST_SOUND = 10
_ROUNDING = 1e-4


class Blend(NamedTuple):
    first: int
    """The first place of the layout that it fills."""
    pieces: tuple[str, ...]
    word: str
    host: str
    score: int
    """The host's."""
    distance: float


class _Fit(NamedTuple):
    first: int
    before: int
    """How many of the host's letters come before the word."""
    after: int
    split: bool


def host_arrays(index: SoundIndex, pronouncer: Pronouncer) -> Arrays:
    single = np.flatnonzero(index.tags & PHRASE == 0)
    best = single[np.argsort(-index.scores[single].astype(int), kind="stable")[:_HOSTS]]
    places = [
        place
        for place in best.tolist()
        for word in [index.spelling(place)]
        if word.isascii() and word.isalpha() and len(word) in _HOST_LENGTHS
    ]
    spellings = [index.spelling(place) for place in places]
    words, width = [word.lower() for word in spellings], _HOST_LENGTHS.stop
    sizes, sounds = np.zeros((len(words), width + 1), np.uint8), []
    for row, word in zip(sizes, words, strict=True):
        chunks = list(map(chunk_sound, pronouncer.listed(word)[0]))
        row[1 : len(word) + 1] = list(map(len, chunks))
        sounds.append(b"".join(chunks))
    return {
        "spellings": np.array(spellings, np.bytes_),
        "scores": index.scores[places],
        "lengths": np.array([len(word) for word in words], int),
        "heads": _running_masks(words, width),
        "tails": _running_masks([word[::-1] for word in words], width),
        "starts": sizes.cumsum(axis=1, dtype=np.uint8),
        "codes": np.pad(Sounds.of(sounds).codes, ((0, 0), (0, _LONGEST_SOUND))),
    }


class Hosts(NamedTuple):
    """A dictionary's commonest words, with the place in its sound at which each letter starts."""

    spellings: Array
    scores: Array
    lengths: Array
    heads: Array
    tails: Array
    starts: Array
    codes: Array

    def ending_in(self, foreign: Array, fit: _Fit, most_replaced: int) -> Array:
        """The hosts whose kept ends have no letter of this mask."""
        if fit.before + fit.after >= len(self.heads):
            return NO_ROWS
        rows = np.flatnonzero((self.heads[fit.before] | self.tails[fit.after]) & foreign == 0)
        replaced = self.lengths[rows] - fit.before - fit.after
        return rows.compress((replaced > 0) & (replaced <= most_replaced))

    def middles(
        self, rows: Array, fit: _Fit, sound: bytes, furthest: float
    ) -> tuple[Array, Array, Array]:
        """The rows whose replaced phones may be near a sound; their places in `codes`; how many."""
        lines = rows * self.starts.shape[1]
        starts = self.starts.take(lines + fit.before)
        lengths = self.starts.take(lines + self.lengths.take(rows) - fit.after) - starts.astype(int)
        starts = starts + rows * self.codes.shape[1]
        near = abs(lengths - len(sound)) <= 1
        if len(sound) > 1:
            ends = self.codes.take(starts), self.codes.take(starts + lengths - 1)
            near &= (least_distances(sound, *ends) <= furthest + _ROUNDING) | (lengths < 2)
        return rows.compress(near), starts.compress(near), lengths.compress(near)


def blends(
    word: str, sound: bytes, pool: str, layout: Sequence[int | str], hosts: Hosts
) -> Iterator[Blend]:
    """The blends that are made of this word and other letters of the pool."""
    fits, spare = list(_fits(len(word), layout)), Counter(pool) - Counter(word)
    if not (fits and 0 < len(sound) < _LONGEST_SOUND):
        return
    furthest = min(0.2 + 0.15 * len(sound), 1.1)
    foreign = ~_running_masks(["".join(spare)], len(spare) + 1)[-1, 0]
    found = [
        hosts.middles(hosts.ending_in(foreign, fit, len(word) + 2), fit, sound, furthest)
        for fit in fits
    ]
    which = np.repeat(np.arange(len(fits)), [len(rows) for rows, _, _ in found])
    rows, starts, lengths = map(np.concatenate, zip(*found, strict=True))
    middles = Sounds(hosts.codes.take(starts[:, None] + range(len(sound) + 1)), lengths)
    apart = distances(Sounds.of([sound]).take(np.zeros_like(rows)), middles)
    for n in np.flatnonzero(apart <= furthest).tolist():
        fit, spelling = fits[which[n]], hosts.spellings[rows[n]].decode()
        host = spelling.lower()
        head, tail = host[: fit.before], host[len(host) - fit.after :]
        if Counter(head + tail) <= spare and (fit.split or head + word + tail != host):
            pieces = tuple(filter(None, (head, word, tail))) if fit.split else (head + word + tail,)
            score = int(hosts.scores[rows[n]])
            yield Blend(fit.first, pieces, word, spelling, score, float(apart[n]))


def _fits(length: int, layout: Sequence[int | str]) -> Iterator[_Fit]:
    """The ways in which a word of this length, and what is kept of a host, can fill places."""
    sizes = [0, *(part if isinstance(part, int) else 0 for part in layout), 0]
    for place, (previous, size, following) in enumerate(
        zip(sizes, sizes[1:], sizes[2:], strict=False)
    ):
        if size > length:
            for before in range(size - length + 1):
                yield _Fit(place, before, size - length - before, False)
        elif size == length:
            for before, after in product(sorted({0, previous}), sorted({0, following})):
                if before or after:
                    yield _Fit(place - bool(before), before, after, True)


def _running_masks(words: Sequence[str], width: int) -> Array:
    """[count, word]: a bit for each of the first `count` letters. Any beyond a to z share one."""
    text = "".join(f" {word}".ljust(width) for word in words).encode("ascii", "replace")
    codes = np.frombuffer(text, np.uint8).reshape(-1, width).T
    bits = (codes != ord(" ")).astype(np.uint32) << np.minimum(codes - ord("a"), 26)
    return np.ascontiguousarray(np.bitwise_or.accumulate(bits))
