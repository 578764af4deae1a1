"""What a clue's answer may be: an entry, or an answer that only the clue bank has."""

from collections.abc import Container
from functools import partial

import numpy as np

from service.snapshot.library import Snapshot
from service.store.packs import read_pack, shelf_pack
from service.store.versions import Version
from service.words.arrays import Arrays
from service.words.merged_shelves import with_bank_answers
from service.words.shelves import ALL_ROWS, Shelf

BANK_LABEL = "clue-bank"


class Answers:
    """Each shelf has the dictionary's entries, followed by the bank-only answers."""

    def __init__(self, snapshot: Snapshot, with_bank: bool = True) -> None:
        self._snapshot, self._bank = snapshot, snapshot.bank if with_bank else None
        self.versions: tuple[Version, ...] = (
            *snapshot.layers.versions,
            *filter(None, [self._bank]),
        )
        self.inventory, self.lengths = snapshot.layers.inventory, snapshot.layers.lengths
        if self._bank:
            self.inventory = "".join(sorted({*self.inventory, *self._bank.stats.inventory}))
            self.lengths = sorted({*self.lengths, *self._bank.stats.lengths})

    def shelf(self, length: int) -> Shelf:
        """`length` must be one of `lengths`."""
        if not self._bank:
            return self._snapshot.shelf(length)
        key = self.versions, shelf_pack(length)
        unpack = partial(Shelf, self._snapshot.alphabet, self.inventory)
        return self._snapshot.cache.derived(key, partial(self._joined, length), unpack)

    def shelves(self, lengths: Container[int]) -> list[Shelf]:
        """The shelves of these lengths that are not empty."""
        shelves = (self.shelf(length) for length in self.lengths if length in lengths)
        return [shelf for shelf in shelves if shelf.size]

    def _joined(self, length: int) -> Arrays:
        """What any layer has is left to the snapshot, so that its tags and bans hold."""
        assert self._bank
        snapshot, bank = self._snapshot, read_pack(self._bank, shelf_pack(length))
        letters = bank.get("letters", np.zeros(0, f"<U{length}"))
        tags = bank.get("tags", np.zeros(0, np.uint8))
        for layer in snapshot.layers.versions:
            if length in layer.stats.sizes:
                new = ~np.isin(letters, snapshot.shelf_of(layer, length).strings(ALL_ROWS))
                letters, tags = letters[new], tags[new]
        own = snapshot.shelf(length) if length in snapshot.layers.lengths else None
        return with_bank_answers(own, letters, tags, self.inventory)
