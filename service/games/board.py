"""A rack's plays on a board, the most points first."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from service.errors import BadInput
from service.games.plays import Cell, Found, PlayFinder, Rules
from service.games.questions import BoardPlay, BoardRequest, PlacedTile, Plays
from service.games.squares import EMPTY, Board, parse_board
from service.questions.budget import Budget
from service.questions.results import with_hints
from service.snapshot.library import Snapshot
from service.words.arrays import starts_of
from service.words.criteria import Criteria
from service.words.letters import capitals
from service.words.limits import MAX_BOARD_RACK, MAX_GRID_SIDE
from service.words.tile_values import TILE_VALUES
from service.words.tiles import Tiles, dropped_dots, dropped_spaces, parse_tiles

_MOST_NAMED = 10


def warm(snapshot: Snapshot, request: BoardRequest) -> None:
    for shelf in snapshot.shelves(range(MAX_GRID_SIDE + 1)):
        _ = shelf.masks


def answer(snapshot: Snapshot, request: BoardRequest, budget: Budget) -> Plays:
    tiles = parse_tiles(request.rack, snapshot.alphabet, MAX_BOARD_RACK, "rack")
    board, hints = parse_board(request.rows, request.premiums, snapshot.alphabet)
    rules = Rules(
        _values(snapshot, request), request.bonus, request.bonus_tiles, Criteria(**request.filters)
    )
    finder = PlayFinder(snapshot, board, tiles, rules)
    found = [finder.plays(length) for length in finder.lengths if not budget.stop_if_late()]
    reply: Plays = {
        "dictionary": snapshot.name,
        "rows": [
            "".join(capitals(e.letter) if e.blank else e.letter or EMPTY for e in row)
            for row in board
        ],
        "results": [
            _play(*each, finder.cells, tiles)
            for each in _best(found, request.offset, request.limit)
        ],
        "complete": budget.complete,
    }
    if request.total:
        reply["total"] = sum(len(each.rows) for each in found)
    letters = {*tiles.letters, *(square.letter for row in board for square in row)} - {""}
    if unvalued := sorted(letters - rules.values.keys()):
        hints.append(f"The tiles have no {', '.join(unvalued)}, so that scores nothing.")
    unknown = _unknown_words(snapshot, board, finder)
    return with_hints(
        reply,
        hints,
        unknown,
        dropped_dots(request.rack, tiles),
        dropped_spaces(request.rack, tiles),
    )


def _values(snapshot: Snapshot, request: BoardRequest) -> dict[str, int]:
    values = dict(TILE_VALUES.get(snapshot.language, {}))
    for typed, points in request.tile_values.items():
        if len(letter := snapshot.alphabet.fold(typed)) != 1:
            message = (
                f"tile_values has {typed[:20]!r}, which is not one letter. A blank scores nothing."
            )
            raise BadInput(message, "tile_values", "invalid")
        values[letter] = points
    if not values:
        message = (
            f"The language {snapshot.language} has no tile values, so give them in tile_values."
        )
        raise BadInput(message, "tile_values", "missing")
    return values


def _best(found: list[Found], offset: int, limit: int) -> Iterator[tuple[Found, int]]:
    """Of plays with the same points, the commoner word comes first."""
    if not found:
        return
    points = np.concatenate([each.points for each in found])
    rankings = np.concatenate([each.shelf.rankings[each.rows] for each in found])
    starts = starts_of(len(each.rows) for each in found)
    for place in np.lexsort((rankings, -points))[offset : offset + limit].tolist():
        number = int(starts.searchsorted(place, "right")) - 1
        yield found[number], place - int(starts[number])


def _play(found: Found, place: int, every: list[Cell], rack: Tiles) -> BoardPlay:
    first, [entry] = found.firsts[place], found.shelf.entries(found.rows[place : place + 1])
    cells = every[first : first + found.shelf.length]
    tiles, crosses, blanks = list[PlacedTile](), [], int(found.blanks[place])
    for position, (cell, letter) in enumerate(zip(cells, entry["letters"], strict=True)):
        if not cell.square.letter:
            is_blank = bool(blanks >> position & 1)
            tiles.append(
                {"row": cell.row, "column": cell.column, "letter": letter, "blank": is_blank}
            )
            crosses += [cell.before + letter + cell.after] * bool(cell.before or cell.after)
    left = Counter(rack.text) - Counter("?" if each["blank"] else each["letter"] for each in tiles)
    return {
        **entry,
        "row": cells[0].row,
        "column": cells[0].column,
        "direction": cells[0].line[0],
        "points": int(found.points[place]),
        "tiles": tiles,
        "crosses": crosses,
        "leaves": "".join(left.elements()),
    }


def _unknown_words(snapshot: Snapshot, board: Board, finder: PlayFinder) -> Iterator[str]:
    lines = ("".join(e.letter or " " for e in line) for line in (*board, *zip(*board, strict=True)))
    words = dict.fromkeys(re.findall(r"\S{2,}", " ".join(lines)))
    unknown = [word for word in words if not finder.is_word(word)]
    if unknown:
        yield (
            f"The board was played as it stands, though {snapshot.name} does not allow "
            f"{', '.join(unknown[:_MOST_NAMED])}{' and more' * (len(unknown) > _MOST_NAMED)}."
        )
