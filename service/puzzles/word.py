"""One entry, hidden or not, and what it means."""

from service.errors import UnknownWord
from service.puzzles.library import Book
from service.puzzles.replies import Word
from service.puzzles.requests import WordRequest
from service.store.lookups import Lookup
from service.store.senses import senses_of
from service.words.criteria import Criteria
from service.words.letters import signature
from service.words.patterns import Cell, Pattern
from service.words.tiles import parse_word


def word(book: Book, request: WordRequest) -> Word:
    version = book.version
    letters = parse_word(request.word, version.alphabet, "word")
    exactly = Criteria(Pattern(letters, (tuple(map(Cell, letters)),)), contains=letters)
    for _, entry in Lookup(version, exactly).best(-1, 1):
        return {
            **entry,
            "dictionary": version.name,
            "signature": signature(letters),
            "definitions": senses_of(book.glossaries, [letters], first_only=False)[letters],
        }
    raise UnknownWord(f"The dictionary {version.name} has no entry with the letters {letters}.")
