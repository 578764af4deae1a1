"""What is loaded."""

from service.puzzles.library import Book, Library
from service.puzzles.replies import Dictionaries, Dictionary


def dictionary(book: Book) -> Dictionary:
    version = book.version
    return {
        "name": version.name,
        "language": version.alphabet.language,
        "entries": version.census.entries,
        "version": version.id,
        "loaded_at": version.loaded_at,
        "definitions": bool(book.glossaries),
        "sources": version.sources,
    }


def dictionaries(library: Library) -> Dictionaries:
    return {
        "default": library.settings.default_dictionary,
        "results": [dictionary(library.book(each)) for each in library.catalog.dictionaries()],
    }
