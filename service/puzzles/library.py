"""The dictionaries as one process sees them: their live versions, and what it holds in memory."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from cachetools import LRUCache

from service.errors import NotLoaded, Unavailable
from service.settings import Settings
from service.store.catalog import Catalog, Replaced, Version
from service.store.database import Database
from service.store.packs import read_pack, shelf_pack
from service.store.tables import WORDNET
from service.words.shelves import Arrays, Shelf

T = TypeVar("T")

_ATTEMPTS = 8
# What is derived from a pack, such as a shelf's letter masks, adds about half to its size.
_GROWTH = 1.5


class Library:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.database = Database(settings.url, settings.pool_size, settings.query_timeout_ms)
        self.catalog = Catalog(self.database)
        self._held: LRUCache[tuple[Version, str], tuple[Any, int]] = LRUCache(
            settings.memory_cache_mb << 20, getsizeof=lambda held: held[1]
        )
        self._lock = threading.Lock()

    def consult(self, name: str | None, read: Callable[["Book"], T]) -> T:
        """Run `read` on one version from start to end; again, if that version is replaced."""
        name = self.settings.default_dictionary if name is None else name
        for _ in range(_ATTEMPTS):
            try:
                return read(self.book(self.catalog.dictionary(name)))
            except Replaced:
                self.catalog.refresh()
        raise Unavailable(f"The dictionary {name} keeps being replaced. Try again shortly.")

    def close(self) -> None:
        self.database.close()

    def book(self, version: Version) -> "Book":
        wordnet = self.catalog.live().get(WORDNET) if version.alphabet.language == "en" else None
        return Book(self, version, [each for each in (version, wordnet) if each and each.senses])

    def held(self, version: Version, pack: str, unpack: Callable[[Arrays], T]) -> T:
        """A pack, read on first need and kept until it is replaced or memory is short."""
        with self._lock:
            if (version, pack) not in self._held:
                live = self.catalog.live().values()
                for key in [key for key in self._held if key[0] not in live]:
                    del self._held[key]
                arrays = read_pack(version, pack)
                size = int(_GROWTH * sum(array.nbytes for array in arrays.values()))
                self._held[version, pack] = unpack(arrays), min(size, int(self._held.maxsize))
            unpacked: T = self._held[version, pack][0]
            return unpacked


@dataclass(frozen=True)
class Book:
    """What one request reads: a version of a dictionary, and the versions that define its words."""

    library: Library
    version: Version
    glossaries: list[Version]

    @property
    def edition(self) -> str:
        """Changes whenever any answer could."""
        return "".join(each.digest[:12] for each in (self.version, *self.glossaries))

    def shelf(self, length: int) -> Shelf:
        """Takes a length that the version's census has."""
        alphabet, inventory = self.version.alphabet, self.version.census.inventory
        return self.library.held(
            self.version, shelf_pack(length), lambda arrays: Shelf(alphabet, inventory, arrays)
        )

    def shelves(self, lengths: range) -> list[Shelf]:
        return [self.shelf(length) for length in self.version.census.lengths_within(lengths)]

    def require_definitions(self) -> None:
        if self.glossaries:
            return
        if self.version.alphabet.language == "en":
            raise NotLoaded(
                "No definitions are loaded. Run `anagrid load-definitions` to add them."
            )
        raise NotLoaded(
            f"The dictionary {self.version.name} has no definitions, and those of `anagrid "
            "load-definitions` are English. Run `anagrid load` on a list that has its own."
        )
