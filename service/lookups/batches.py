"""Many words or scrambles at once: in one indexed query, or in one pass over each shelf."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from itertools import chain
from typing import cast

import numpy as np

from service.errors import BadInput
from service.lookups.matches import may_use_sql
from service.lookups.questions import (
    AnagramBatchRequest,
    AnagramLists,
    CheckedWords,
    WordBatchRequest,
)
from service.lookups.shelf_scan import ShelfScan
from service.questions.budget import Budget
from service.questions.pages import add_definitions
from service.questions.results import Result, with_hints
from service.snapshot.library import Snapshot
from service.store.lookups import anagrams_of_each
from service.words.criteria import Criteria
from service.words.entries import Entry
from service.words.filters import matching
from service.words.letters import signature
from service.words.limits import MAX_BATCH_ENTRIES, MAX_LETTERS
from service.words.shelves import ALL_ROWS
from service.words.tiles import Tiles, parse_tiles, parse_word

LETTERS_PER_ITEM = 15_000
"""Finding one item of a batch on a shelf takes about as long as reading this many letters."""


_MOST_HINTS = 5


def unscramble(snapshot: Snapshot, request: AnagramBatchRequest, budget: Budget) -> AnagramLists:
    filters = Criteria(**request.filters)
    scrambles = [
        parse_tiles(typed, snapshot.alphabet, MAX_LETTERS, f"letters.{place}")
        for place, typed in enumerate(request.letters)
    ]
    found: dict[str, list[Entry]] = {signature(t.letters): [] for t in scrambles if not t.blanks}
    for entry in _entries_with(snapshot, found, filters, budget):
        found[signature(entry["letters"])].append(entry)
    results, count = [], 0
    for tiles in scrambles:
        if tiles.blanks:
            results.append(_with_blanks(snapshot, tiles, filters, request.limit, budget))
        else:
            results.append(found[signature(tiles.letters)][: request.limit])
        if (count := count + len(results[-1])) > MAX_BATCH_ENTRIES:
            raise BadInput(
                f"The reply would pass {MAX_BATCH_ENTRIES:,} entries. Lower limit, or send fewer.",
                "limit",
                "out_of_range",
            )
    return {"dictionary": snapshot.name, "results": results}


def _with_blanks(
    snapshot: Snapshot, tiles: Tiles, filters: Criteria, limit: int, budget: Budget
) -> list[Entry]:
    budget.charge(LETTERS_PER_ITEM * (1 + limit // 10))
    criteria = replace(
        filters, min_length=tiles.size, max_length=tiles.size, contains=tiles.letters
    )
    scan = ShelfScan(snapshot.shelves(criteria.lengths), criteria, budget)
    return [entry for _, entry in scan.best(-1, limit)]


def check_words(snapshot: Snapshot, request: WordBatchRequest, budget: Budget) -> CheckedWords:
    """What no entry could be is only absent, so that one player's typing cannot fail a batch."""
    words, hints = [], []
    for place, typed in enumerate(request.words):
        try:
            words.append(parse_word(typed, snapshot.alphabet, f"words.{place}"))
        except BadInput as problem:
            words.append("")
            hints.append(str(problem))
    found = _entries_with(snapshot, set(map(signature, words)), Criteria(**request.filters), budget)
    entries = {entry["letters"]: cast(Result, entry) for entry in found}
    results = [entries.get(word) for word in words]
    if request.define:
        add_definitions(snapshot, list(filter(None, results)), request.hides_offensive, budget)
    reply: CheckedWords = {"dictionary": snapshot.name, "results": results}
    return with_hints(reply, hints[:_MOST_HINTS])


def _entries_with(
    snapshot: Snapshot, signatures: Collection[str], filters: Criteria, budget: Budget
) -> list[Entry]:
    """The entries that have these signatures, best first within each signature."""
    by_length, lengths = defaultdict(list), set(snapshot.layers.lengths)
    for each in signatures:
        if len(each) in lengths:
            by_length[len(each)].append(each)
    found = []
    if snapshot.single and may_use_sql(snapshot, filters):
        found = anagrams_of_each(snapshot.single, chain(*by_length.values()), filters)
    else:
        budget.charge(LETTERS_PER_ITEM * len(signatures))
        for shelf in snapshot.shelves(by_length):
            rows = np.concatenate([shelf.anagrams(s, ALL_ROWS) for s in by_length[shelf.length]])
            found += shelf.found(matching(shelf, filters, np.sort(rows)))
    return [entry for _, entry in found]
