"""One entry, hidden or not, and what it means."""

from service.errors import UnknownWord
from service.puzzles.finding import finder_for
from service.puzzles.library import Book
from service.puzzles.replies import Word
from service.puzzles.requests import WordRequest
from service.search.budget import Budget
from service.store.senses import senses_of
from service.words.criteria import exactly
from service.words.entries import Entry
from service.words.letters import signature
from service.words.matching import matching
from service.words.senses import Sense, senses_for, style_of
from service.words.tiles import parse_word


def answer(book: Book, request: WordRequest, budget: Budget) -> Word:
    letters = parse_word(request.word, book.alphabet, "word")
    for _, entry in finder_for(book, exactly(letters), 1, budget).best(-1, 1):
        if lacking := [
            each for each in request.only if each not in entry["tags"] + entry["labels"]
        ]:
            raise UnknownWord(f"The dictionary {book.name} has {letters}, but not as {lacking[0]}.")
        return {
            **entry,
            "dictionary": book.name,
            "signature": signature(letters),
            "definitions": _definitions(book, entry, request),
        }
    for layer in book.layers.versions[:-1]:
        if len(letters) in layer.census.sizes and len(
            matching(book.shelf_of(layer, len(letters)), exactly(letters))
        ):
            raise UnknownWord(f"The layer {layer.name} bans {letters}, with a score of 0.")
    raise UnknownWord(f"The dictionary {book.name} has no entry with the letters {letters}.")


def _definitions(book: Book, entry: Entry, request: WordRequest) -> list[Sense]:
    """Those of the spelling that was typed, of the shown one, and then of the others.

    Another spelling's senses never stand in for those of the word asked about, and an
    abbreviation's are given only to someone who asks for it.
    """
    letters, cased = entry["letters"], book.layers.cased
    stored = senses_of(book.glossaries, [letters], request.hides_offensive, False)[letters]
    typed = request.word.strip()
    # What is typed in lower case may be any spelling: a page asks by the letters.
    asked = typed if typed in entry["spellings"] and typed != letters else entry["word"]
    senses = senses_for(asked, stored, cased)
    if not senses and asked.lower() == entry["word"].lower():
        senses = senses_for(entry["word"], stored, cased)
    for spelling in entry["spellings"] if senses else ():
        shortened = style_of(spelling).capitals == 2 or len(spelling) <= 2  # WHO, or He for helium
        if spelling == entry["word"] or not shortened:
            known = {sense["definition"] for sense in senses}
            senses += [
                s for s in senses_for(spelling, stored, cased) if s["definition"] not in known
            ]
    return senses
