"""The anagrams of many scrambles."""

from dataclasses import replace

from service.errors import BadInput
from service.puzzles.batches import LETTERS_AN_ITEM, entries_with
from service.puzzles.library import Book
from service.puzzles.replies import AnagramLists
from service.puzzles.requests import AnagramBatchRequest
from service.search.budget import Budget
from service.search.sifting import Sifting
from service.words.criteria import Criteria
from service.words.entries import Entry
from service.words.letters import signature
from service.words.limits import MAX_BATCH_ENTRIES, MAX_LETTERS
from service.words.tiles import Tiles, parse_tiles


def answer(book: Book, request: AnagramBatchRequest, budget: Budget) -> AnagramLists:
    filters = Criteria(**request.filters)
    scrambles = [
        parse_tiles(typed, book.alphabet, MAX_LETTERS, f"letters.{place}")
        for place, typed in enumerate(request.letters)
    ]
    found: dict[str, list[Entry]] = {signature(t.letters): [] for t in scrambles if not t.blanks}
    for entry in entries_with(book, found, filters, budget):
        found[signature(entry["letters"])].append(entry)
    results, count = [], 0
    for tiles in scrambles:
        if tiles.blanks:
            results.append(_with_blanks(book, tiles, filters, request.limit, budget))
        else:
            results.append(found[signature(tiles.letters)][: request.limit])
        if (count := count + len(results[-1])) > MAX_BATCH_ENTRIES:
            raise BadInput(
                f"The reply would pass {MAX_BATCH_ENTRIES:,} entries. Lower limit, or send fewer."
            )
    return {"dictionary": book.name, "results": results}


def _with_blanks(
    book: Book, tiles: Tiles, filters: Criteria, limit: int, budget: Budget
) -> list[Entry]:
    budget.charge(LETTERS_AN_ITEM * (1 + limit // 10))
    criteria = replace(
        filters, min_length=tiles.size, max_length=tiles.size, contains=tiles.letters
    )
    sifting = Sifting(book.shelves(criteria.lengths), criteria, budget)
    return [entry for _, entry in sifting.best(-1, limit)]
