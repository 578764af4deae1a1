"""The entries that can be made from some of these tiles, longest first."""

from collections import Counter
from typing import cast

import numpy as np

from service.puzzles.cursors import Cursors
from service.puzzles.library import Book
from service.puzzles.pages import add_definitions, optional_letters, optional_pattern
from service.puzzles.replies import Play, Query, RackPage
from service.puzzles.requests import RackRequest
from service.words.criteria import Criteria
from service.words.letters import signature
from service.words.limits import MAX_RACK_TILES
from service.words.tiles import parse_tiles


def rack(book: Book, request: RackRequest) -> RackPage:
    version = book.version
    tiles = parse_tiles(request.letters, version.alphabet, MAX_RACK_TILES)
    echo: Query = {"letters": tiles.text, "min_length": request.min_length}
    criteria = Criteria(
        optional_pattern(book, request.pattern, echo),
        min_length=request.min_length,
        max_length=tiles.size,
        contains=signature(optional_letters(book, request.contains, "contains")),
        min_score=request.min_score,
        hidden=request.hidden,
    )
    if criteria.contains:
        echo["contains"] = criteria.contains
    cursors = Cursors(version.digest, (version.name, tiles, criteria, request.sort))
    start = cursors.number(request.cursor, 0)
    end = start + request.limit

    held = Counter(tiles.letters)
    plays: list[Play] = []
    seen = 0
    for length in reversed(version.census.lengths_within(criteria.lengths)):
        if seen > end and not request.total:
            break
        shelf = book.shelf(length)
        rows = shelf.matching(criteria, shelf.made_of(*tiles))
        if request.sort == "alpha":
            rows = rows[np.argsort(shelf.strings(rows))]
        for entry in shelf.entries(rows[max(start - seen, 0) : max(end - seen, 0)]):
            missing = (Counter(entry["letters"]) - held).elements() if tiles.blanks else ()
            plays.append(cast(Play, {**entry, "blanks": "".join(sorted(missing))}))
        seen += len(rows)

    following = cursors.make(str(end)) if seen > end else None
    page: RackPage = {
        "dictionary": version.name,
        "query": echo,
        "results": plays,
        "next": following,
    }
    if request.total:
        page["total"] = seen
    if request.define:
        add_definitions(book, plays)
    return page
