"""A crossword on paper. It takes the largest type and cells that keep it to one page."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from service.crosswords.files.crossword import Crossword
from service.crosswords.grid import Grid
from service.make.pdf.sheet import MARGIN, MM_PER_POINT, Sheet, line_height
from service.words.letters import capitals

_SIZES = (13, 12, 11, 10, 9, 8, 7.5, 7, 6.5)
_SIZE_ON_SEVERAL_PAGES = 9.5
# How many columns there are, and how many of them the grid stands over.
_COLUMNS = ((2, 2), (3, 3), (4, 4), (3, 2), (4, 3), (5, 4), (6, 4), (5, 3))
_LARGEST_CELL, _CELL_PER_POINT = 19.0, 0.78
_SMALLER_CELLS = (1, 0.9, 0.8, 0.7, 0.6, 0.5)
_GUTTER = 5.0
_LINES_TOGETHER = 8
_BLOCK_GREY, _SHADED_GREY = 40, 215


class _Item(NamedTuple):
    """A clue, a part of a very long one, or a heading with no number."""

    number: str
    lines: list[str]
    height: float
    is_heading: bool = False


class _Layout(NamedTuple):
    size: float
    cell: float
    grid_x: float
    column_width: float
    columns: list[tuple[float, list[_Item]]]
    """Where each begins, and what it holds."""


def print_crossword(sheet: Sheet, crossword: Crossword, footer: str, asks_name: bool) -> None:
    texts, grid = crossword.texts, crossword.grid
    title = texts["title"] or "Crossword"
    top = sheet.page(title, texts["author"], asks_name)
    sheet.footer(texts["copyright"])
    notes_lead = len(sheet.wrapped(texts["notes"], 9, sheet.width)) <= _LINES_TOGETHER
    if texts["notes"] and notes_lead:
        top = sheet.paragraph(top - 2, texts["notes"], 9) + 3
    if layout := next(_one_page_layouts(sheet, crossword, top), None):
        _draw_grid(sheet, grid, layout.grid_x, top, layout.cell, False)
        _draw_clues(sheet, layout, grid)
    else:
        _draw_on_several_pages(sheet, crossword, top)
    if not notes_lead:
        sheet.paragraph(sheet.page(f"{title}: notes"), texts["notes"], 10)
    if grid.is_solved:
        top = sheet.page(f"{title}: answers")
        cell = _largest_cell(grid, sheet.width, sheet.bottom - top)
        _draw_grid(sheet, grid, _centred(sheet, grid, cell), top, cell, True)
        sheet.footer(footer)
    else:
        sheet.losses.append("key, since it has no solution")
    if grid.has_progress:
        sheet.losses.append("player's letters")


def _largest_cell(grid: Grid, width: float, height: float) -> float:
    return min(_LARGEST_CELL, width / grid.size[1], height / grid.size[0])


def _centred(sheet: Sheet, grid: Grid, cell: float) -> float:
    return MARGIN + (sheet.width - cell * grid.size[1]) / 2


def _column_width(sheet: Sheet, count: int) -> float:
    return (sheet.width - _GUTTER * (count - 1)) / count


def _one_page_layouts(sheet: Sheet, crossword: Crossword, top: float) -> Iterator[_Layout]:
    grid = crossword.grid
    for size in _SIZES:
        for count, spanned in _COLUMNS:
            width = _column_width(sheet, count)
            room = spanned * (width + _GUTTER) - _GUTTER
            largest = _largest_cell(grid, room, sheet.bottom - top)
            cells = [share * largest for share in _SMALLER_CELLS[: None if count == spanned else 1]]
            if not (cells := [cell for cell in cells if cell >= _CELL_PER_POINT * size]):
                continue
            items = _items(sheet, crossword, size, width)
            for cell in cells:
                tops = [top] * (count - spanned) + [top + cell * grid.size[0] + 6] * spanned
                if columns := _balanced(items, tops, sheet.bottom):
                    x = _centred(sheet, grid, cell) + (sheet.width - room) / 2
                    yield _Layout(size, cell, x, width, list(zip(tops, columns, strict=False)))


def _items(sheet: Sheet, crossword: Crossword, size: float, width: float) -> list[_Item]:
    items, line = [], line_height(size)
    numbered = ((crossword.grid.slots[index], clue) for index, clue in crossword.clues.items())
    for direction, own in groupby(numbered, lambda pair: pair[0].direction):
        items.append(_Item("", [direction.capitalize()], 1.5 * line, True))
        for slot, clue in own:
            lines = sheet.wrapped(clue, size, width - _indent(sheet, size, crossword.grid))
            for start in range(0, len(lines), _LINES_TOGETHER):
                some = lines[start : start + _LINES_TOGETHER]
                items.append(
                    _Item("" if start else str(slot.number), some, (len(some) + 0.2) * line)
                )
    return items


def _indent(sheet: Sheet, size: float, grid: Grid) -> float:
    return sheet.width_of(
        "0" * len(str(max(slot.number for slot in grid.slots))) + "  ", size, True
    )


def _balanced(items: list[_Item], tops: list[float], bottom: float) -> list[list[_Item]] | None:
    """Two columns are Across and Down, if those fit. Otherwise the columns end about level."""
    split = max((place for place, item in enumerate(items) if item.is_heading), default=0)
    halves = [items[:split], items[split:]]
    if len(tops) == 2 and all(tops[0] + sum(e.height for e in half) <= bottom for half in halves):
        return list(filter(None, halves)) or [[]]
    if _flowed(items, tops, bottom)[1]:
        return None
    levels = (*range(int(max(tops)), int(bottom), 2), bottom)
    return next(columns for columns, rest in (_flowed(items, tops, e) for e in levels) if not rest)


def _flowed(
    items: list[_Item], tops: list[float], bottom: float
) -> tuple[list[list[_Item]], list[_Item]]:
    """The columns, and what is left over. A heading stays with its first clue."""
    columns, place = [], 0
    for top in tops:
        start, room = place, bottom - top
        while place < len(items):
            together = items[place : place + 1 + items[place].is_heading]
            if (room := room - sum(item.height for item in together)) < 0:
                break
            place += len(together)
        columns.append(items[start:place])
    return columns, items[place:]


def _draw_on_several_pages(sheet: Sheet, crossword: Crossword, top: float) -> None:
    grid, size, width = crossword.grid, _SIZE_ON_SEVERAL_PAGES, _column_width(sheet, 3)
    cell = _largest_cell(grid, sheet.width, sheet.bottom - top)
    _draw_grid(sheet, grid, _centred(sheet, grid, cell), top, cell, False)
    rest, top = _items(sheet, crossword, size, width), top + cell * grid.size[0] + 6
    while True:
        columns, rest = _flowed(rest, [top] * 3, sheet.bottom)
        _draw_clues(sheet, _Layout(size, cell, 0, width, [(top, each) for each in columns]), grid)
        if not rest:
            return
        top = sheet.room_for(sheet.bottom, 1)


def _draw_clues(sheet: Sheet, layout: _Layout, grid: Grid) -> None:
    size, width, indent = layout.size, layout.column_width, _indent(sheet, layout.size, grid)
    for place, (top, items) in enumerate(layout.columns):
        x, y = MARGIN + place * (width + _GUTTER), top
        for item in items:
            if item.is_heading:
                sheet.text(x, y + 0.2 * line_height(size), width, item.lines[0], size + 1, True)
            else:
                sheet.text(x, y, indent - sheet.width_of("  ", size), item.number, size, True, "R")
                for number, line in enumerate(item.lines):
                    sheet.text(
                        x + indent, y + number * line_height(size), width - indent, line, size
                    )
            y += item.height


def _draw_grid(
    sheet: Sheet, grid: Grid, left: float, top: float, side: float, is_key: bool
) -> None:
    numbers = {slot.start: str(slot.number) for slot in grid.slots}
    corners = {(r, c): (left + c * side, top + r * side) for r, c in grid.cells}
    for place, cell in grid.cells.items():
        x, y = corners[place]
        if not cell.void:
            sheet.square(
                x, y, side, _BLOCK_GREY if cell.block else _SHADED_GREY if cell.shaded else None
            )
        if cell.circle:
            with sheet.pdf.local_context(draw_color=130):
                sheet.circle(x, y, side)
        if place in numbers:
            sheet.text(x + side * 0.05, y, side, numbers[place], min(side * 0.28 / MM_PER_POINT, 9))
        if letters := cell.answer if is_key else cell.given:
            sheet.letter(x + side * 0.05, y + side * 0.12, side * 0.9, capitals(letters))
    for place, direction in sorted(grid.bars):
        x, y = corners[place]
        start = (x + side, y) if direction == "across" else (x, y + side)
        sheet.line(*start, x + side, y + side, 1.3)
