"""What a clue's answer may be: an entry, or an answer that only the clue bank has."""

from collections.abc import Container
from functools import partial

import numpy as np

from service.puzzles.library import Book
from service.store.packs import read_pack, shelf_pack
from service.store.versions import Version
from service.words.arrays import Arrays
from service.words.layering import with_extras
from service.words.shelves import ALL_ROWS, Shelf

BANK_LABEL = "clue-bank"


class Answers:
    """Each shelf starts with the book's own rows. The bank's other answers, its extras, follow."""

    def __init__(self, book: Book, with_bank: bool = True) -> None:
        self._book, self._bank = book, book.bank if with_bank else None
        self.versions: tuple[Version, ...] = (*book.layers.versions, *filter(None, [self._bank]))
        self.inventory, self.lengths = book.layers.inventory, book.layers.lengths
        if self._bank:
            self.inventory = "".join(sorted({*self.inventory, *self._bank.census.inventory}))
            self.lengths = sorted({*self.lengths, *self._bank.census.lengths})

    def shelf(self, length: int) -> Shelf:
        """Takes one of `lengths`."""
        if not self._bank:
            return self._book.shelf(length)
        key = self.versions, shelf_pack(length)
        unpack = partial(Shelf, self._book.alphabet, self.inventory)
        return self._book.library.held.made(key, partial(self._joined, length), unpack)

    def shelves(self, lengths: Container[int]) -> list[Shelf]:
        """Those that have an answer."""
        shelves = (self.shelf(length) for length in self.lengths if length in lengths)
        return [shelf for shelf in shelves if shelf.size]

    def _joined(self, length: int) -> Arrays:
        """What any layer has is left to the book, so that its tags and bans hold."""
        assert self._bank
        book, bank = self._book, read_pack(self._bank, shelf_pack(length))
        letters = bank.get("letters", np.zeros(0, f"<U{length}"))
        tags = bank.get("tags", np.zeros(0, np.uint8))
        for layer in book.layers.versions:
            if length in layer.census.sizes:
                new = ~np.isin(letters, book.shelf_of(layer, length).strings(ALL_ROWS))
                letters, tags = letters[new], tags[new]
        own = book.shelf(length) if length in book.layers.lengths else None
        return with_extras(own, letters, tags, self.inventory)
