"""A snapshot's indexes for finding related words. Each is built on first need, and cached."""

from collections.abc import Callable
from typing import TypeVar

from service.clues.sense_index import SenseIndex
from service.errors import NotLoaded
from service.related.pairs import Pairs, pair_arrays
from service.related.rhymes import RhymeIndex, rhyme_arrays
from service.related.senses import Senses, sense_arrays
from service.snapshot.indexes import known_phrases
from service.snapshot.library import Snapshot
from service.store.packs import CLUES_PACK, RELATIONS_PACK
from service.store.versions import Version
from service.words.arrays import Arrays
from service.words.near_spellings import head_arrays
from service.words.vocabulary import Numbering, Vocabulary, numbering_arrays

T = TypeVar("T")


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
        return self._made("numbering", lambda: numbering_arrays(self.vocabulary), Numbering)

    def heads(self) -> Arrays:
        return self._made("heads", lambda: head_arrays(self.vocabulary), dict)

    def rhymes(self) -> RhymeIndex:
        def make() -> Arrays:
            return rhyme_arrays(self.vocabulary, self.numbering(), self.models.pronouncer)

        return self._made("rhyming", make, RhymeIndex)

    def pairs(self) -> Pairs:
        def make() -> Arrays:
            zipfs, phrases = self.models.usage.pairs, known_phrases(self.snapshot).whole
            return pair_arrays(
                self.numbering(), self.vocabulary, zipfs, phrases, self._relations_if_any()
            )

        return self._made("pairs", make, Pairs)

    def senses(self, glossary: Version) -> Senses:
        index = self.snapshot.cache.get(glossary, CLUES_PACK, SenseIndex)
        name = f"senses {glossary.id}"
        arrays = self._made(name, lambda: sense_arrays(self.vocabulary, index), dict)
        return Senses(index, arrays, self.hides_offensive)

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

    def _made(self, name: str, make: Callable[[], Arrays], unpack: Callable[[Arrays], T]) -> T:
        return self.snapshot.cache.derived((self.snapshot.versions, name), make, unpack)
