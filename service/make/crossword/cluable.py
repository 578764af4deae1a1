"""The answers that a grid may be filled with: those that can be clued, and are fit to print."""

from functools import partial

import numpy as np

from service.clues.sense_index import SenseIndex
from service.crosswords.fill.lexicon import Lexicon, pack_lexicon
from service.crosswords.fill.merits import merits_of
from service.snapshot.library import Snapshot
from service.store.packs import CLUES_PACK, read_pack, shelf_pack
from service.store.past_clues import answers_at
from service.store.versions import Kind
from service.words.arrays import Array, Arrays
from service.words.past_clues import DIFFICULTIES
from service.words.shelves import ALL_ROWS, Shelf
from service.words.tags import ABBREVIATION, NAME, OFFENSIVE, SENSITIVE, Difficulty
from service.words.terms import keys_of

_FAMILIAR = 30
_DEFINITION_COST = 6.0  # a definition makes a duller clue
_OTHER_DIFFICULTY_COST = 1.5
_TRIVIA_COST = 1.0


def cluable(snapshot: Snapshot, difficulty: Difficulty, length: int) -> Lexicon:
    """The dictionary must have entries of this length."""

    def make() -> Arrays:
        shelf = snapshot.shelf(length)
        costs = _costs(snapshot, shelf, difficulty)
        rows = np.flatnonzero(np.isfinite(costs) & (shelf.bits & (SENSITIVE | OFFENSIVE) == 0))
        # No editor looks this fill over, and crossing names make a puzzle unfair.
        costs += _TRIVIA_COST * (shelf.bits & (NAME | ABBREVIATION) > 0)
        return pack_lexicon(shelf, rows, (merits_of(shelf) - costs)[rows])

    key = snapshot.versions, f"cluable-{length} {difficulty}"
    return snapshot.cache.derived(key, make, partial(Lexicon, len(snapshot.layers.inventory)))


def _costs(snapshot: Snapshot, shelf: Shelf, difficulty: Difficulty) -> Array:
    """What each entry loses in merit by its best source of clues. It is infinite if it has none."""
    keys, costs = keys_of(shelf.strings(ALL_ROWS)), np.full(shelf.size, np.inf, np.float32)

    def lower(which: Array, cost: float) -> None:
        costs[which] = np.minimum(costs[which], cost)

    for glossary in snapshot.glossaries:
        is_defined = snapshot.cache.get(glossary, CLUES_PACK, SenseIndex).words(keys) >= 0
        if snapshot.book and glossary.kind != Kind.WORD_LIST:
            lower(is_defined & (shelf.scores >= _FAMILIAR), _DEFINITION_COST)
        else:
            lower(is_defined, 0)
    for clues, cost in ((snapshot.bank, 0), (snapshot.book, _OTHER_DIFFICULTY_COST)):
        if clues and (pack := read_pack(clues, shelf_pack(shelf.length))):
            lower(np.isin(keys, keys_of(pack["letters"])), cost)
    if book := snapshot.book:

        def make() -> Arrays:
            return {"keys": keys_of(answers_at(book, DIFFICULTIES.index(difficulty) + 1))}

        lower(np.isin(keys, snapshot.cache.derived(((book,), difficulty), make, dict)["keys"]), 0)
    return costs
