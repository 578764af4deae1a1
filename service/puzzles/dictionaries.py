"""What is loaded."""

from service.puzzles.library import Book, Library
from service.puzzles.replies import Bank, Dictionaries, Dictionary
from service.store.versions import ClueBank


def dictionary(book: Book) -> Dictionary:
    """Layers are described as one, with the version of the one that was loaded last."""
    versions = book.layers.versions
    newest = max(versions, key=lambda version: version.id)
    return {
        "name": book.name,
        "language": book.alphabet.language,
        "entries": (
            book.single.census.entries if book.single else sum(s.size for s in book.shelves())
        ),
        "version": newest.id,
        "loaded_at": newest.loaded_at,
        "definitions": bool(book.glossaries),
        "sources": [source for version in versions for source in version.sources],
    }


def dictionaries(library: Library) -> Dictionaries:
    live = library.catalog.refresh()
    reply: Dictionaries = {
        "default": library.settings.default_dictionary,
        "results": [dictionary(library.book(each)) for each in live.word_lists.values()],
    }
    if live.clue_banks:
        reply["clue_banks"] = list(map(_bank, live.clue_banks.values()))
    return reply


def _bank(bank: ClueBank) -> Bank:
    return {
        "name": bank.name,
        "language": bank.alphabet.language,
        "clues": bank.census.clues,
        "answers": bank.census.answers,
        "version": bank.id,
        "loaded_at": bank.loaded_at,
        "sources": bank.sources,
    }
