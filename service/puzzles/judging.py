"""Assembles a judge of clues from what a book holds."""

from functools import partial

from cachetools import LRUCache

from service.errors import BadInput, NotLoaded
from service.puzzles.answers import Answers
from service.puzzles.known_phrases import known_phrases
from service.puzzles.library import Book
from service.puzzles.requests import Clued
from service.search.clues.bank import BankIndex
from service.search.clues.evidence import IndexedSenses
from service.search.clues.index import ClueIndex
from service.search.clues.measuring import Knowledge
from service.search.clues.profiles import profile_of
from service.search.clues.ranking import Judge
from service.search.cryptic.associates import ASSOCIATE_LENGTHS, Associates, Remembered
from service.search.cryptic.judging import CrypticJudge
from service.search.cryptic.meanings import Meanings
from service.search.cryptic.synonyms import SYNONYM_LENGTHS, Synonyms, synonym_arrays
from service.store.packs import BANK_PACKS, CLUES_PACK, VECTORS_PACK, read_pack
from service.words.arrays import Arrays
from service.words.shelves import Shelf

_ASSOCIATES_REMEMBERED = 2_000  # words, at 3 KB each


def judge_for(book: Book, hide_offensive: bool = True) -> Judge:
    """It loads every pack and model that it will use. Its shelves must be those of `Answers`."""
    held, models = book.library.held, book.library.models
    glossaries = [
        IndexedSenses(
            held.get(glossary, CLUES_PACK, ClueIndex),
            held.get(glossary, VECTORS_PACK, lambda arrays: arrays.get("senses"))
            if models.embeds
            else None,
            hide_offensive,
        )
        for glossary in book.glossaries
    ]
    bank = _bank_index(book)
    vectors = [each.vectors for each in glossaries] + ([bank.vectors] if bank else [])
    embeds = any(each is not None for each in vectors)

    def profile(shelf: Shelf) -> Arrays:
        indexes, embedder = [each.index for each in glossaries], models.embedder if embeds else None
        key = book.versions, f"profile-{shelf.length}"
        return held.made(key, lambda: profile_of(shelf, indexes, bank, embedder), dict)

    phrases = known_phrases(book).text
    return Judge(
        Knowledge(book.alphabet, glossaries, phrases, bank, profile, hide_offensive), embeds, models
    )


def cryptic_judge_for(book: Book, hide_offensive: bool = True) -> CrypticJudge:
    if book.alphabet.language != "en":
        raise BadInput(
            f"Only English clues can be read as cryptic, and {book.name} is not English. "
            "Leave out cryptic."
        )
    plain, synonyms = judge_for(book, hide_offensive), None
    if plain.knowledge.glossaries:
        index = plain.knowledge.glossaries[-1].index  # WordNet's, if it is loaded
        synonyms = book.library.held.made(
            (book.versions, "synonyms"),
            lambda: synonym_arrays(book.shelves(SYNONYM_LENGTHS), index),
            partial(Synonyms, index),
        )
    remembered: Remembered = book.library.held.made(
        (book.versions, "associates"), dict, lambda _: LRUCache(_ASSOCIATES_REMEMBERED)
    )
    shelves, models = Answers(book).shelves(ASSOCIATE_LENGTHS), book.library.models
    associates = Associates(judge_for(book), shelves, remembered)
    return CrypticJudge(plain, Meanings(models.cryptic_tables, synonyms, associates), models)


def judge_of(book: Book, request: Clued) -> Judge | CrypticJudge:
    return (cryptic_judge_for if request.cryptic else judge_for)(book, request.hides_offensive)


def prepare_to_judge(book: Book, shelves: list[Shelf], cryptic: bool = False) -> None:
    """For a question's `warm`."""
    if cryptic:
        cryptic_judge_for(book)
        shelves = shelves + Answers(book).shelves(ASSOCIATE_LENGTHS)
    if not (book.glossaries or book.bank):
        raise NotLoaded(book.lack_of_definitions())
    profile = judge_for(book).knowledge.profile
    for shelf in shelves:
        profile(shelf)


def _bank_index(book: Book) -> BankIndex | None:
    if not (bank := book.bank):
        return None

    def read() -> Arrays:
        packs = [*BANK_PACKS, *[VECTORS_PACK] * book.library.models.embeds]
        return {name: array for pack in packs for name, array in read_pack(bank, pack).items()}

    return book.library.held.made(((bank,), "index"), read, BankIndex, counted=False)
