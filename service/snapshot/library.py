"""The dictionaries as one process sees them, and the snapshot that one request reads."""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from typing import TypeVar

from service.errors import NotLoaded, Unavailable
from service.models.registry import Models
from service.settings import Settings
from service.snapshot.array_files import ArrayFiles
from service.snapshot.cache import PackCache
from service.snapshot.layers import Layers, layer_names, layers_of
from service.store.catalog import Catalog, Live
from service.store.database import Database
from service.store.packs import read_pack, shelf_pack
from service.store.versions import ClueBank, Kind, Replaced, Version, WordList
from service.words.arrays import Arrays
from service.words.letters import Alphabet
from service.words.limits import MAX_LETTERS
from service.words.merged_shelves import layered_shelf
from service.words.shelves import Shelf
from service.words.standard_shelves import standard_shelf

T = TypeVar("T")

_ATTEMPTS = 8
_SNAPSHOTS_KEPT = 64


class Library:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.database = Database(settings.url, settings.pool_size, settings.query_timeout_ms)
        self.catalog = Catalog(self.database)
        self.files = ArrayFiles(settings.cache_path, self.database.reader.place)
        self.cache = PackCache(settings.memory_cache_mb << 20, self.catalog, self.files)
        self.models = Models(settings, self.cache.of_model)
        self._snapshots = lru_cache(_SNAPSHOTS_KEPT)(self._new_snapshot)
        self._resident: dict[str, Snapshot] = {}

    def read(
        self, name: str | None, read: Callable[["Snapshot"], T], language: str | None = None
    ) -> T:
        """Run `read` on one version of each layer; again, if one of them is replaced.

        With no name, a `language` chooses the dictionary.
        """
        names = self._names(name)
        for _ in range(_ATTEMPTS):
            try:
                if language is not None and name is None:
                    return read(self._of_language(language))
                return read(self._named(name))
            except Replaced:
                for each in names:
                    self._resident.pop(each, None)
                self.catalog.refresh()
        raise Unavailable(
            f"The dictionary {','.join(names)} keeps being replaced. Try again shortly."
        )

    def _named(self, name: str | None) -> "Snapshot":
        return self.resident(name) or self.snapshot(
            *map(self.catalog.dictionary, self._names(name))
        )

    def _of_language(self, language: str) -> "Snapshot":
        """The default dictionary, the one named for the language, its largest, or none."""
        live, default = self.catalog.live(), self._names(None)
        own = {n: v for n, v in live.word_lists.items() if v.alphabet.language == language}
        largest = sorted(own, key=lambda name: -own[name].stats.entries)[:1]
        for names in (default, [language], largest):
            if names and own.keys() >= set(names):
                return self.resident(",".join(names)) or self.snapshot(*(own[n] for n in names))
        shared = live.glossaries(language)
        layers = layers_of((), shared[0].alphabet if shared else Alphabet(language))
        return Snapshot(
            self.settings, self.models, self.cache, layers, shared, None, None, self._named
        )

    def close(self) -> None:
        self.database.close()

    def snapshot(self, *versions: WordList) -> "Snapshot":
        """A snapshot of these layers, the top one first."""
        return self._snapshots(versions, self.catalog.live())

    def _new_snapshot(self, versions: tuple[WordList, ...], live: Live) -> "Snapshot":
        layers = layers_of(versions)
        language = layers.alphabet.language
        glossaries = [*versions, *live.glossaries(language)]
        bank, book = (
            each if each and _suits(each.alphabet, layers.alphabet) else None
            for each in (live.clue_banks.get(language), live.clue_book)
        )
        defined = [each for each in glossaries if each.senses]
        return Snapshot(
            self.settings, self.models, self.cache, layers, defined, bank, book, self._named
        )

    def resident(self, name: str | None) -> "Snapshot | None":
        """The dictionary, if `keep_in_memory` has read all of each layer."""
        names = self._names(name)
        snapshots = [snapshot for each in names if (snapshot := self._resident.get(each))]
        if len(snapshots) < len(names):
            return None
        if len(snapshots) == 1:
            return snapshots[0]
        *upper, bottom = snapshots
        own = [g for each in upper for g in each.glossaries if g.kind == Kind.WORD_LIST]
        return replace(
            bottom,
            layers=layers_of(tuple(snapshot.layers.versions[0] for snapshot in snapshots)),
            glossaries=[*own, *bottom.glossaries],
            resident={
                key: shelf for snapshot in snapshots for key, shelf in snapshot.resident.items()
            },
        )

    def keep_in_memory(self) -> None:
        """Read each dictionary that has changed. Its old version answers until that is done."""
        live = self.catalog.refresh().word_lists
        for name in set(self._resident) - set(live):
            self._resident.pop(name, None)
        for name, version in live.items():
            known = self._resident.get(name)
            shelves = known.resident if known and known.single is version else _read_whole(version)
            if (snapshot := replace(self.snapshot(version), resident=shelves)) != known:
                self._resident[name] = snapshot

    def _names(self, name: str | None) -> list[str]:
        return layer_names(self.settings.default_dictionary if name is None else name)


@dataclass(frozen=True)
class Snapshot:
    """What one request reads: a version of each layer, of its glossaries and of its clues."""

    settings: Settings
    models: Models
    cache: PackCache
    layers: Layers
    glossaries: list[Version]
    bank: ClueBank | None
    book: ClueBank | None
    other: Callable[[str], "Snapshot"]
    """Gives another dictionary's, by its name."""
    resident: Mapping[WordList, Mapping[int, Shelf]] = field(default_factory=dict)
    """Each layer's shelves by their lengths, if the dictionary is kept in memory."""

    @property
    def name(self) -> str:
        return self.layers.name

    @property
    def alphabet(self) -> Alphabet:
        return self.layers.alphabet

    @property
    def language(self) -> str:
        return self.alphabet.language

    @property
    def single(self) -> WordList | None:
        """The one word list, or None if there are several layers."""
        return None if self.layers.versions[1:] else self.layers.versions[0]

    @property
    def wordnet(self) -> Version | None:
        """Of the glossaries, only WordNet's has relations."""
        return next((each for each in self.glossaries if each.kind == Kind.DEFINITIONS), None)

    @cached_property
    def fingerprint(self) -> str:
        """Changes whenever any answer could."""
        return "".join(each.digest[:12] for each in self.versions) + self.models.fingerprint

    @property
    def versions(self) -> tuple[Version, ...]:
        return *self.layers.versions, *self.glossaries, *filter(None, [self.bank, self.book])

    @cached_property
    def standard(self) -> "Snapshot":
        """In it, the standard reading decides an entry's spelling, tags and score."""
        views = tuple(layer.standard for layer in self.layers.versions)
        return replace(self, layers=layers_of(views, self.alphabet))

    def shelf(self, length: int) -> Shelf:
        """Some layer must have entries of this length. Bans may leave the shelf empty."""
        if self.single:
            return self.shelf_of(self.single, length)
        versions, inventory = self.layers.versions, self.layers.inventory

        def merge() -> Arrays:
            own = [self.shelf_of(v, length) if length in v.stats.sizes else None for v in versions]
            return layered_shelf(own, [version.stats for version in versions], inventory)

        unpack = partial(Shelf, self.alphabet, inventory)
        return self.cache.derived((versions, shelf_pack(length)), merge, unpack)

    def shelves(self, lengths: Container[int] = range(MAX_LETTERS + 1)) -> list[Shelf]:
        """The shelves of these lengths that are not empty."""
        shelves = (self.shelf(length) for length in self.layers.lengths if length in lengths)
        return [shelf for shelf in shelves if shelf.size]

    def shelf_of(self, layer: WordList, length: int) -> Shelf:
        if layer is not layer.stored:

            def make() -> Arrays:
                return standard_shelf(self.shelf_of(layer.stored, length), layer.stats.moved)

            return self.cache.derived(((layer,), shelf_pack(length)), make, partial(_unpack, layer))
        if shelves := self.resident.get(layer):
            return shelves[length]
        return self.cache.get(layer, shelf_pack(length), partial(_unpack, layer))

    def lack_of_definitions(self) -> NotLoaded:
        """The problem for a request that needs definitions, when there is no glossary."""
        message = "No definitions are loaded. Run `anagrid load-definitions` to add them."
        if self.language != "en":
            message = (
                f"The dictionary {self.name} has no definitions. Run `anagrid load-definitions "
                f"FILE --language {self.language}` on a Wiktionary extract from kaikki.org."
            )
        return NotLoaded(message, "dictionary", "no_definitions")


def _suits(of_clues: Alphabet, of_words: Alphabet) -> bool:
    return of_clues.language == of_words.language and of_clues.folds_like(of_words)


def _unpack(version: WordList, arrays: Arrays) -> Shelf:
    return Shelf(version.alphabet, version.stats.inventory, arrays)


def _read_whole(version: WordList) -> Mapping[WordList, Mapping[int, Shelf]]:
    shelves = {}
    for length in version.stats.sizes:
        shelves[length] = shelf = _unpack(version, read_pack(version, shelf_pack(length)))
        shelf.build_indexes()
    return {version: shelves}
