"""The dictionaries as one process sees them, and the book that one request reads."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import TypeVar

from service.errors import NotLoaded, Unavailable
from service.puzzles.holdings import Holdings
from service.search.models import Models
from service.settings import Settings
from service.store.catalog import Catalog
from service.store.database import Database
from service.store.packs import read_pack, shelf_pack
from service.store.versions import Kind, Replaced, Version, WordList
from service.words.shelves import Shelf

T = TypeVar("T")

_ATTEMPTS = 8


class Library:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.models = Models(settings)
        self.database = Database(settings.url, settings.pool_size, settings.query_timeout_ms)
        self.catalog = Catalog(self.database)
        self.held = Holdings(settings.memory_cache_mb << 20, lambda: self.catalog.live().versions)
        self._resident: dict[str, Book] = {}

    def consult(self, name: str | None, read: Callable[["Book"], T]) -> T:
        """Run `read` on one version from start to end; again, if that version is replaced."""
        name = self._named(name)
        for _ in range(_ATTEMPTS):
            try:
                return read(self._resident.get(name) or self.book(self.catalog.dictionary(name)))
            except Replaced:
                self._resident.pop(name, None)
                self.catalog.refresh()
        raise Unavailable(f"The dictionary {name} keeps being replaced. Try again shortly.")

    def close(self) -> None:
        self.database.close()

    def book(self, version: WordList) -> "Book":
        shared = self.catalog.live().of_kind(Kind.DEFINITIONS)
        language = version.alphabet.language
        glossaries = [version, *(each for each in shared if each.alphabet.language == language)]
        return Book(self, version, [each for each in glossaries if each.senses])

    def resident(self, name: str | None) -> "Book | None":
        """The dictionary, if `keep_in_memory` has read all of it."""
        return self._resident.get(self._named(name))

    def keep_in_memory(self) -> None:
        """Read each dictionary that has changed. Its old version answers until that is done."""
        live = self.catalog.refresh().word_lists
        for name in set(self._resident) - set(live):
            self._resident.pop(name, None)
        for name, version in live.items():
            known = self._resident.get(name)
            shelves = known.resident if known and known.version is version else _read_whole(version)
            if (book := replace(self.book(version), resident=shelves)) != known:
                self._resident[name] = book

    def _named(self, name: str | None) -> str:
        return self.settings.default_dictionary if name is None else name


@dataclass(frozen=True)
class Book:
    """What one request reads: a version of a dictionary, and the versions that define its words."""

    library: Library
    version: WordList
    glossaries: list[Version]
    resident: Mapping[int, Shelf] = field(default_factory=dict)
    """Every shelf by its length, if the dictionary is kept in memory."""

    @cached_property
    def edition(self) -> str:
        """Changes whenever any answer could."""
        digests = (each.digest[:12] for each in (self.version, *self.glossaries))
        return "".join(digests) + self.library.models.edition

    def shelf(self, length: int) -> Shelf:
        """Takes a length that the version's census has."""
        if shelf := self.resident.get(length):
            return shelf
        unpack = partial(Shelf, self.version.alphabet, self.version.census)
        return self.library.held.get(self.version, shelf_pack(length), unpack)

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


def _read_whole(version: WordList) -> dict[int, Shelf]:
    shelves = {}
    for length in version.census.sizes:
        arrays = read_pack(version, shelf_pack(length))
        shelves[length] = shelf = Shelf(version.alphabet, version.census, arrays)
        shelf.build_indexes()
    return shelves
