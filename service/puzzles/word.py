"""One entry, hidden or not, and what it means."""

from service.errors import UnknownWord
from service.puzzles.finding import finder_for
from service.puzzles.library import Book
from service.puzzles.replies import Word
from service.puzzles.requests import WordRequest
from service.search.budget import Budget
from service.store.senses import senses_of
from service.words.criteria import Criteria
from service.words.letters import signature
from service.words.patterns import Cell, Pattern
from service.words.tiles import parse_word


def answer(book: Book, request: WordRequest, budget: Budget) -> Word:
    version = book.version
    letters = parse_word(request.word, version.alphabet, "word")
    exactly = Criteria(Pattern(letters, (tuple(map(Cell, letters)),)), contains=letters)
    for _, entry in finder_for(book, exactly, 1, budget).best(-1, 1):
        return {
            **entry,
            "dictionary": version.name,
            "signature": signature(letters),
            "definitions": senses_of(book.glossaries, [letters], first_only=False)[letters],
        }
    raise UnknownWord(f"The dictionary {version.name} has no entry with the letters {letters}.")
