"""How alike two sounds are: an edit distance in which near phones cost little to swap.

A *sound* is bytes, one for each phone. It keeps only whether a vowel is stressed, hears ER as a
vowel and an R, and hears a doubled phone once. Its *skeleton* is its consonants, with near ones
merged, so sounds that are alike mostly share a skeleton.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from service.words.arrays import Array

# Where each vowel starts and ends in the mouth: how far back, and how high.
_VOWELS = {
    "IY": (0, 3, 0, 3), "IH": (0.4, 2.3, 0.4, 2.3), "EY": (0, 1.8, 0, 2.6),
    "EH": (0.3, 1.3, 0.3, 1.3), "AE": (0.3, 0.4, 0.3, 0.4), "AH": (1.2, 1.3, 1.2, 1.3),
    "AA": (1.7, 0, 1.7, 0), "AO": (2, 0.6, 2, 0.6), "OW": (2, 1.3, 2, 2.4),
    "UH": (1.7, 2.2, 1.7, 2.2), "UW": (2, 3, 2, 3), "AY": (1, 0, 0.2, 2.5),
    "AW": (1, 0, 1.9, 2.4), "OY": (2, 0.9, 0.2, 2.5),
}  # fmt: skip
# Consonants of one group are one in a skeleton.
_GROUPS = ("P B", "T D", "K G", "F V", "TH DH", "S Z", "SH ZH CH JH", "M", "N NG", "L", "R", "W")
_GLIDES = ("HH", "Y")
_NEAR = ["P B T D K G", "F V TH DH", "T D TH DH", "S Z TH DH", "S Z SH ZH"]
_NEAR += ["M N NG", "L R W", "B V W"]
_CONSONANTS = [*" ".join(_GROUPS).split(), *_GLIDES]
_PHONES = ["", *_CONSONANTS, *(vowel + stress for vowel in _VOWELS for stress in "01")]
_BONES = {phone: n for n, group in enumerate(_GROUPS, 1) for phone in group.split()}
_TO_BONES = bytes(_BONES.get(phone, 0) for phone in _PHONES).ljust(256, b"\0")
_BONELESS = bytes(code for code, bone in enumerate(_TO_BONES) if not bone)
_DOUBLED = re.compile(rb"(.)(?=\1)", re.DOTALL)


class Sounds(NamedTuple):
    """Many sounds, as arrays."""

    codes: Array
    """[sound, place]. What is past a sound's end means nothing."""
    lengths: Array

    @classmethod
    def of(cls, sounds: Sequence[bytes] | Array) -> "Sounds":
        padded = np.array(sounds, np.bytes_)
        codes = padded.view(np.uint8).reshape(len(padded), padded.itemsize)
        return cls(codes, np.count_nonzero(codes, axis=1).astype(np.uint8))

    def take(self, which: Array) -> "Sounds":
        return Sounds(self.codes[which], self.lengths[which])


@cache
def chunk_sound(chunk: str) -> bytes:
    """The sound of one letter's phones."""
    phones = re.sub(r"ER(\d)", r"AH\1 R", chunk).replace("2", "1").split()
    return bytes(map(_PHONES.index, phones))


def joined(sounds: Iterator[bytes]) -> bytes:
    return _DOUBLED.sub(b"", b"".join(sounds))


def skeleton(sound: bytes) -> bytes:
    return sound.translate(_TO_BONES, _BONELESS)


def near_skeletons(bones: bytes) -> set[bytes]:
    """This consonant skeleton, and those with one consonant more, fewer or different."""
    others = [b"", *(bytes([bone]) for bone in range(1, len(_GROUPS) + 1))]
    places = range(len(bones) + 1)
    return {bones[:n] + new + bones[n + cut :] for n in places for cut in (0, 1) for new in others}


def distances(these: Sounds, those: Sounds) -> Array:
    """The distance between the sounds at each index of two lists. A lost consonant costs 1."""
    swaps, losses = _costs()
    found = np.zeros(len(these.lengths), np.float32)
    if not len(found):
        return found
    columns = np.ascontiguousarray(those.codes[:, : those.lengths.max()].T)
    gains = losses[columns]
    row = np.vstack((found, gains.cumsum(axis=0)))
    for place in range(these.lengths.max() + 1):
        ended = np.flatnonzero(these.lengths == place)
        found[ended] = row[those.lengths[ended], ended]
        if place < these.lengths.max():
            phone = these.codes[:, place]
            swapped = row[:-1] + swaps.take(phone.astype(np.int16) * len(swaps) + columns)
            row += losses[phone]
            np.minimum(row[1:], swapped, out=row[1:])
            for column, gain in enumerate(gains):
                np.minimum(row[column + 1], row[column] + gain, out=row[column + 1])
    return found


def least_distances(sound: bytes, firsts: Array, lasts: Array) -> Array:
    """Lower bounds on the distances to sounds of two phones or more, from their end phones."""
    swaps, losses = _costs()
    anyhow = np.minimum(swaps[list(sound)].min(axis=0), losses)
    first, last = (
        np.minimum.reduce([swaps[phone], losses, losses[phone] + anyhow])
        for phone in (sound[0], sound[-1])
    )
    return np.asarray(first.take(firsts) + last.take(lasts))


@cache
def _costs() -> tuple[Array, Array]:
    """The costs of swapping each phone for each other, and of losing or gaining one."""
    swaps = [[_swap_cost(a, b) for b in _PHONES] for a in _PHONES]
    losses = [0.5 if phone in _GLIDES or phone.endswith("0") else 1 for phone in _PHONES]
    return np.array(swaps, np.float32), np.array(losses, np.float32)


def _swap_cost(first: str, second: str) -> float:
    if first == second:
        return 0
    if first[:-1] in _VOWELS and second[:-1] in _VOWELS:
        apart = np.linalg.norm(np.subtract(_VOWELS[first[:-1]], _VOWELS[second[:-1]]))
        # An unstressed vowel is slurred, so which one it is matters less.
        stressed = first[-1] == second[-1] == "1"
        return float(min(0.3 + 0.25 * apart, 1) if stressed else min(0.05 + 0.12 * apart, 0.4))
    if first not in _CONSONANTS or second not in _CONSONANTS:
        return 2
    if _BONES.get(first, -1) == _BONES.get(second):
        return 0.35
    return 0.7 if any({first, second} <= set(group.split()) for group in _NEAR) else 1.1
