"""What a book holds for finding related words. Each part is made on first need, and kept."""

from collections.abc import Callable
from typing import TypeVar

from service.errors import NotLoaded
from service.puzzles.known_phrases import known_phrases
from service.puzzles.library import Book
from service.search.clues.index import ClueIndex
from service.search.related.pairs import Pairs, pair_arrays
from service.search.related.rhyming import Rhyming, rhyming_arrays
from service.search.related.senses import Senses, sense_arrays
from service.search.related.spelling import head_arrays
from service.search.related.vocabulary import Numbering, Vocabulary, numbering_arrays
from service.store.packs import CLUES_PACK, RELATIONS_PACK
from service.store.versions import Kind, Version
from service.words.arrays import Arrays

T = TypeVar("T")


class Thesaurus:
    def __init__(self, book: Book, hides_offensive: bool) -> None:
        self.book, self.hides_offensive = book, hides_offensive
        self.models = book.library.models
        self._vocabulary: Vocabulary | None = None

    @property
    def vocabulary(self) -> Vocabulary:
        # Not a cached_property: in Python 3.11 all instances would wait on one lock for it.
        self._vocabulary = self._vocabulary or Vocabulary(self.book.shelves())
        return self._vocabulary

    def numbering(self) -> Numbering:
        return self._made("numbering", lambda: numbering_arrays(self.vocabulary), Numbering)

    def heads(self) -> Arrays:
        return self._made("heads", lambda: head_arrays(self.vocabulary), dict)

    def rhyming(self) -> Rhyming:
        def make() -> Arrays:
            return rhyming_arrays(self.vocabulary, self.numbering(), self.models.pronouncer)

        return self._made("rhyming", make, Rhyming)

    def pairs(self) -> Pairs:
        def make() -> Arrays:
            zipfs, phrases = self.models.usage.pairs, known_phrases(self.book).whole
            return pair_arrays(
                self.numbering(), self.vocabulary, zipfs, phrases, self._relations_if_any()
            )

        return self._made("pairs", make, Pairs)

    def senses(self, glossary: Version) -> Senses:
        index = self.book.library.held.get(glossary, CLUES_PACK, ClueIndex)
        name = f"senses {glossary.id}"
        arrays = self._made(name, lambda: sense_arrays(self.vocabulary, index), dict)
        return Senses(index, arrays, self.hides_offensive)

    def wordnet(self) -> tuple[Senses, Arrays]:
        """With its relations."""
        if not (relations := self._relations_if_any()):
            raise NotLoaded(
                "WordNet's relations are not loaded. Run `anagrid load-definitions` to add them."
            )
        return self.senses(self.book.glossaries[-1]), relations

    def has_wordnet(self) -> bool:
        return bool(self._relations_if_any())

    def _relations_if_any(self) -> Arrays:
        for glossary in self.book.glossaries:
            if glossary.kind == Kind.DEFINITIONS:
                return self.book.library.held.get(glossary, RELATIONS_PACK, dict)
        return {}

    def _made(self, name: str, make: Callable[[], Arrays], unpack: Callable[[Arrays], T]) -> T:
        return self.book.library.held.made((self.book.versions, name), make, unpack)
