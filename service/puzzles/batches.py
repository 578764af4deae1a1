"""Many signatures at once: in one indexed query, or in one pass over each shelf."""

from collections import defaultdict
from collections.abc import Collection

import numpy as np

from service.puzzles.finding import may_use_sql
from service.puzzles.library import Book
from service.search.budget import Budget
from service.store.signatures import with_signatures
from service.words.criteria import Criteria
from service.words.entries import Entry
from service.words.matching import matching
from service.words.shelves import ALL_ROWS

LETTERS_AN_ITEM = 15_000
"""Finding one item of a batch on a shelf takes about as long as reading so many letters."""


def entries_with(
    book: Book, signatures: Collection[str], filters: Criteria, budget: Budget
) -> list[Entry]:
    """Those of one signature are best first. `filters` has only the common ones."""
    by_length, lengths = defaultdict(list), set(book.layers.lengths)
    for each in signatures:
        if len(each) in lengths:
            by_length[len(each)].append(each)
    found = []
    if book.single and may_use_sql(book, filters):
        found = with_signatures(book.single, by_length, filters)
    else:
        budget.charge(LETTERS_AN_ITEM * len(signatures))
        for shelf in book.shelves(by_length):
            rows = np.concatenate([shelf.anagrams(s, ALL_ROWS) for s in by_length[shelf.length]])
            found += shelf.found(matching(shelf, filters, np.sort(rows)))
    return [entry for _, entry in found]
