"""A snapshot's indexes for finding related words. Each is built on first need, and cached."""

from collections.abc import Iterator

from service.clues.sense_index import SenseIndex
from service.errors import NotLoaded
from service.related.pairs import Pairs, pair_arrays
from service.related.rhymes import RhymeIndex, pronunciation_arrays, rhyme_arrays
from service.related.senses import Senses, sense_arrays
from service.snapshot.indexes import english_usage, known_phrases
from service.snapshot.library import Snapshot
from service.store.indexes import Index
from service.store.packs import CLUES_PACK, RELATIONS_PACK
from service.store.versions import Version
from service.words.arrays import Arrays
from service.words.near_spellings import head_arrays
from service.words.vocabulary import Numbering, Vocabulary, numbering_arrays


class Thesaurus:
    def __init__(self, snapshot: Snapshot, hides_offensive: bool) -> None:
        self.snapshot, self.hides_offensive = snapshot, hides_offensive
        self.models = snapshot.models
        self._vocabulary: Vocabulary | None = None

    @property
    def vocabulary(self) -> Vocabulary:
        # Not a cached_property: in Python 3.11 all instances would wait on one lock for it.
        self._vocabulary = self._vocabulary or Vocabulary(self.snapshot.shelves())
        return self._vocabulary

    def numbering(self) -> Numbering:
        return self.snapshot.cache.indexed(self._numbering())

    def heads(self) -> Arrays:
        key = self.snapshot.layers.versions, "heads"
        return self.snapshot.cache.derived(key, lambda: head_arrays(self.vocabulary), dict)

    def rhymes(self) -> RhymeIndex:
        cache = self.snapshot.cache

        def make() -> Arrays:
            listed = cache.indexed(self._pronunciations())
            return rhyme_arrays(self.vocabulary, self.numbering(), listed)

        return cache.derived((self.snapshot.layers.versions, "rhyming"), make, RhymeIndex)

    def pairs(self) -> Pairs:
        snapshot = self.snapshot

        def make() -> Arrays:
            sources = english_usage(snapshot), known_phrases(snapshot), self._relations_if_any()
            return pair_arrays(self.numbering(), self.vocabulary, *sources)

        return snapshot.cache.derived((snapshot.versions, "pairs"), make, Pairs)

    def senses(self, glossary: Version) -> Senses:
        cache = self.snapshot.cache
        index = cache.get(glossary, CLUES_PACK, SenseIndex)
        return Senses(index, cache.indexed(self._senses(glossary)), self.hides_offensive)

    def indexes(self) -> Iterator[Index[object]]:
        yield self._numbering()
        yield from map(self._senses, self.snapshot.glossaries)
        if self.snapshot.language == "en":
            yield self._pronunciations()

    def wordnet(self) -> tuple[Senses, Arrays]:
        """WordNet's senses and its relations."""
        if not (self.snapshot.wordnet and (relations := self._relations_if_any())):
            raise NotLoaded(
                "WordNet's relations are not loaded. Run `anagrid load-definitions` to add them.",
                "dictionary",
                "no_definitions",
            )
        return self.senses(self.snapshot.wordnet), relations

    def has_wordnet(self) -> bool:
        return bool(self._relations_if_any())

    def _relations_if_any(self) -> Arrays:
        wordnet = self.snapshot.wordnet
        return self.snapshot.cache.get(wordnet, RELATIONS_PACK, dict) if wordnet else {}

    def _numbering(self) -> Index[Numbering]:
        layers = self.snapshot.layers.versions
        return Index(layers, "numbering", lambda: numbering_arrays(self.vocabulary), Numbering)

    def _pronunciations(self) -> Index[Arrays]:
        return Index((), "pronounced", lambda: pronunciation_arrays(self.models.pronouncer), dict)

    def _senses(self, glossary: Version) -> Index[Arrays]:
        def make() -> Arrays:
            index = self.snapshot.cache.get(glossary, CLUES_PACK, SenseIndex)
            return sense_arrays(self.vocabulary, index)

        return Index((*self.snapshot.layers.versions, glossary), "senses", make, dict)


def indexes(snapshot: Snapshot) -> Iterator[Index[object]]:
    return Thesaurus(snapshot, True).indexes()
