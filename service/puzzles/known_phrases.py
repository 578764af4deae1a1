"""A book's entries of several words, and the model of natural phrases that uses them."""

import numpy as np

from service.puzzles.library import Book
from service.search.phrase_model import KnownPhrases, PhraseModel
from service.store.packs import PHRASES_PACK, phrases_pack, read_pack
from service.words.arrays import Arrays, unpack_lines
from service.words.shelves import ALL_ROWS
from service.words.tags import OFFENSIVE


def known_phrases(book: Book) -> KnownPhrases:
    def unpack(arrays: Arrays) -> KnownPhrases:
        return KnownPhrases(*_phrases_and_scores(arrays))

    held = book.library.held
    if book.single:
        return held.get(book.single, PHRASES_PACK, unpack)
    return held.made((book.layers.versions, PHRASES_PACK), lambda: _layered_phrases(book), unpack)


def _phrases_and_scores(arrays: Arrays) -> tuple[list[str], list[int]]:
    return unpack_lines(arrays["phrases"]), arrays["scores"].tolist()


def _layered_phrases(book: Book) -> Arrays:
    """Every layer's phrases with the scores that decide, less those banned or offensive above."""
    phrases: dict[str, int] = {}
    decided: dict[str, int] = {}
    for layer in book.layers.versions:
        if layer is not book.layers.versions[-1]:
            for shelf in (book.shelf_of(layer, length) for length in layer.census.sizes):
                scores = np.where(shelf.tags & OFFENSIVE, 0, shelf.scores).tolist()
                for letters, score in zip(shelf.strings(ALL_ROWS).tolist(), scores, strict=True):
                    decided.setdefault(letters, score)
        for phrase, own in zip(*_phrases_and_scores(read_pack(layer, PHRASES_PACK)), strict=True):
            if (above := decided.get(phrase.replace(" ", ""))) != 0:
                phrases[phrase] = above or own
    return phrases_pack(phrases)


def phrase_model(book: Book) -> PhraseModel:
    return book.library.models.phrase_model(book.alphabet.language, known_phrases(book))
