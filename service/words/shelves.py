"""A shelf is a dictionary's entries of one length, best first, as compact arrays."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from service.words.criteria import Criteria
from service.words.entries import (
    PHRASE,
    Entry,
    best_spelling,
    enumeration_key,
    enumerations,
    make_entry,
)
from service.words.letters import Alphabet
from service.words.patterns import BLANK, Cell, Run

Array = NDArray[Any]
Arrays = dict[str, Array]


def code_points(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


def pack_lines(lines: Sequence[str]) -> Array:
    return np.frombuffer("\n".join([*lines, ""]).encode(), np.uint8)


def unpack_lines(packed: Array) -> list[str]:
    return packed.tobytes().decode().split("\n")[:-1]


def pack_shelf(
    inventory: str,
    letters: Sequence[str],
    rankings: Sequence[int],
    scores: Sequence[int],
    tags: Sequence[int],
    spellings: Sequence[str],
) -> Arrays:
    """The stored form of a shelf. A letter's code is its place in the sorted `inventory`."""
    codes = np.searchsorted(code_points(inventory), code_points("".join(letters)))
    narrow = codes.astype(np.min_scalar_type(len(inventory)))
    return {
        "codes": np.ascontiguousarray(narrow.reshape(len(letters), -1).T),
        "rankings": np.array(rankings, np.int32),
        "scores": np.array(scores, np.uint8),
        "tags": np.array(tags, np.uint8),
        "spellings": pack_lines(spellings),
    }


class Shelf:
    """Methods take and give `rows`: ascending indexes of entries on the shelf."""

    def __init__(self, alphabet: Alphabet, inventory: str, arrays: Arrays) -> None:
        self.alphabet = alphabet
        self.inventory = inventory
        self.codes = arrays["codes"]  # [position, row]
        self.rankings = arrays["rankings"]
        self.scores = arrays["scores"]
        self.tags = arrays["tags"]
        self.length, self.size = self.codes.shape
        self._points = code_points(inventory)
        self._spellings = arrays["spellings"].tobytes()
        ends = np.flatnonzero(arrays["spellings"] == ord("\n")) + 1
        self._starts = np.concatenate(([0], ends)).astype(np.uint32)

    def strings(self, rows: Array) -> Array:
        """The entries' letters, as an array of strings."""
        points = np.ascontiguousarray(self._points[self.codes[:, rows].T])
        return points.view(f"<U{self.length}").ravel()

    def spellings(self, row: int) -> str:
        return str(self._spellings[self._starts[row] : self._starts[row + 1] - 1].decode())

    def word(self, row: int) -> str:
        return best_spelling(self.spellings(row))

    def entries(self, rows: Array) -> list[Entry]:
        return list(
            map(
                make_entry,
                self.strings(rows).tolist(),
                self.scores[rows].tolist(),
                self.tags[rows].tolist(),
                map(self.spellings, rows.tolist()),
            )
        )

    def made_of(self, letters: str, blanks: int = 0) -> Array:
        """The rows that these tiles can spell, each tile used once."""
        rows = np.flatnonzero(np.bitwise_count(self._masks & ~self._mask(letters)) <= blanks)
        codes = self.codes[:, rows]
        covered = np.zeros(len(rows), np.uint8)
        for code, count in self._coded(letters).items():
            covered += np.minimum((codes == code).sum(axis=0, dtype=np.uint8), count)
        return rows.compress(covered + blanks >= self.length)

    def matching(self, criteria: Criteria, rows: Array | None = None) -> Array:
        """The rows, of those given or of all, that meet the criteria."""
        if rows is None:
            rows = np.arange(self.size)
        if self.length not in criteria.lengths:
            return rows[:0]
        if criteria.somewhere and len(rows):
            needed = self._mask(criteria.somewhere)
            rows = rows[self._masks[rows] & needed == needed]
        if not len(rows):
            return rows
        for position, cell in enumerate(criteria.pattern.anchored(self.length)):
            if cell != BLANK:
                rows = rows[self._admits(cell, self.codes[position, rows])]
        if criteria.pattern.floating:
            rows = self._holding_in_order(criteria.pattern.runs, rows)
        rows = rows[(self.scores[rows] >= criteria.min_score)]
        rows = rows[self.tags[rows] & criteria.hidden == 0]
        for letter, count in Counter(criteria.contains).items():
            rows = rows[self._admits(Cell(letter), self.codes[:, rows]).sum(axis=0) >= count]
        if criteria.excludes:
            rows = rows[~self._admits(Cell(criteria.excludes), self.codes[:, rows]).any(axis=0)]
        return self.split_as(criteria.enumeration, rows) if criteria.enumeration else rows

    def split_as(self, enumeration: tuple[int, ...], rows: Array) -> Array:
        """The rows that have a spelling with these word lengths."""
        if len(enumeration) == 1:
            return rows.compress(self.tags[rows] & PHRASE == 0)
        rows = rows[self._starts[rows + 1] - self._starts[rows] > self.length + 1]
        key = enumeration_key(enumeration)
        splits = (enumerations(self.alphabet, self.spellings(row)) for row in rows.tolist())
        return np.extract([key in split for split in splits], rows)

    @cached_property
    def _masks(self) -> Array:
        """A bit for each letter in an entry. Past 64 letters bits are shared, so it only sifts."""
        masks = np.zeros(self.size, np.uint64)
        for column in self.codes:
            masks |= np.uint64(1) << (column % 64).astype(np.uint64)
        return masks

    def _mask(self, letters: str) -> np.uint64:
        return np.uint64(sum({1 << code % 64 for code in self._coded(letters)}))

    def _coded(self, letters: str) -> dict[int, int]:
        counts = Counter(map(self.inventory.find, letters))
        return {code: count for code, count in counts.items() if code >= 0}

    def _admits(self, cell: Cell, codes: Array) -> Array:
        if cell.known:
            return np.asarray(codes == self.inventory.find(cell.letters))
        admitted = np.full(len(self.inventory), cell.negated)
        admitted[list(self._coded(cell.letters))] = not cell.negated
        return np.asarray(admitted.take(codes))

    def _holding_in_order(self, runs: tuple[Run, ...], rows: Array) -> Array:
        """Placing each floating run as early as it fits never loses a match: no backtracking."""
        earliest = np.full(len(rows), len(runs[0]))
        for run in runs[1:-1]:
            starts = self.length - len(runs[-1]) - len(run) + 1
            codes = self.codes.take(rows, axis=1)
            fits = np.arange(starts)[:, None] >= earliest
            for offset, cell in enumerate(run):
                if cell != BLANK:
                    fits &= self._admits(cell, codes[offset : offset + starts])
            somewhere = fits.any(axis=0)
            rows, earliest = rows[somewhere], fits[:, somewhere].argmax(axis=0) + len(run)
        return rows
