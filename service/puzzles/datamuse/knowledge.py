"""What a book holds for finding related words. Each part is made on first need, and kept."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from service.errors import NotLoaded
from service.puzzles.library import Book
from service.puzzles.phrases import known_phrases
from service.search.clues.index import ClueIndex
from service.search.related.pairs import Pairs, pair_arrays
from service.search.related.rhyming import Rhyming, rhyming_arrays
from service.search.related.senses import Senses, sense_arrays
from service.search.related.vocabulary import Numbering, Vocabulary, numbering_arrays
from service.store.packs import CLUES_PACK, RELATIONS_PACK
from service.store.versions import Kind, Version
from service.words.shelves import Arrays

T = TypeVar("T")


class Knowledge:
    def __init__(self, book: Book, hides_offensive: bool) -> None:
        self.book, self.hides_offensive = book, hides_offensive
        self.vocabulary, self.models = Vocabulary(book.shelves()), book.library.models

    def numbering(self) -> Numbering:
        return self._made("numbering", lambda: numbering_arrays(self.vocabulary), Numbering)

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
        make = partial(sense_arrays, self.vocabulary, index)
        return Senses(index, self._made(f"senses {glossary.id}", make, dict), self.hides_offensive)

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
        """Release 1.0 stored none."""
        for glossary in self.book.glossaries:
            if glossary.kind == Kind.DEFINITIONS:
                return self.book.library.held.get(glossary, RELATIONS_PACK, dict)
        return {}

    def _made(self, name: str, make: Callable[[], Arrays], unpack: Callable[[Arrays], T]) -> T:
        return self.book.library.held.made((self.book.versions, name), make, unpack)
