"""A word search on paper. The key has a band along each word."""

import math

from service.make.letter_grid import STEPS
from service.make.pdf.sheet import MARGIN, Sheet, line_height
from service.make.questions import Compass, MadeWordSearch
from service.words.letters import capitals, cells_in

_LARGEST_CELL, _SMALLEST_CELL = 14.0, 6.0
_ARROWS: dict[Compass, str] = dict(zip(STEPS, "→↓↘↗←↑↖↙", strict=True))
_BOX = 3.0


def print_word_search(sheet: Sheet, search: MadeWordSearch, footer: str, asks_name: bool) -> None:
    title, used = search["title"] or "Word search", {e["direction"] for e in search["placements"]}
    arrows = " ".join(arrow for direction, arrow in _ARROWS.items() if direction in used)
    _draw(sheet, search, sheet.page(title, f"Find each word. They run {arrows}", asks_name), False)
    _draw(sheet, search, sheet.page(f"{title}: answers"), True)
    sheet.footer(footer)


def _draw(sheet: Sheet, search: MadeWordSearch, top: float, is_key: bool) -> None:
    rows = [list(row) for row in search.get("grid") or search["rows"]]
    words = sorted((each["word"] for each in search["placements"]), key=str.casefold)
    size = 12 if len(words) <= 40 else 9
    widest = min(max(sheet.width_of(word, size) for word in words), sheet.width - 3 * _BOX)
    count = min(int(sheet.width / (widest + 3 * _BOX)) or 1, max(4, math.ceil(len(words) / 12)))
    deep, line = math.ceil(len(words) / count), 1.25 * line_height(size)
    high = max((sheet.bottom - top - 10 - deep * line) / len(rows), _SMALLEST_CELL)
    side = min(_LARGEST_CELL, high, sheet.width / len(rows))
    left, extent = MARGIN + (sheet.width - side * len(rows)) / 2, side * len(rows)

    def middle(row: int, column: int) -> tuple[float, float]:
        return left + (column + 0.5) * side, top + (row + 0.5) * side

    # The rows run from the left in every script.
    with sheet.unmirrored():
        for each in search["placements"] if is_key else ():
            (down, right), last = STEPS[each["direction"]], len(cells_in(each["letters"])) - 1
            end = middle(each["row"] + down * last, each["column"] + right * last)
            with sheet.pdf.local_context(stroke_cap_style="round", stroke_opacity=0.2):
                sheet.line(*middle(each["row"], each["column"]), *end, side * 0.72)
        sheet.square(left, top, extent)
        for r, row in enumerate(rows):
            for c, letter in enumerate(row):
                sheet.letter(left + c * side, top + r * side, side, capitals(letter))
    y = top + extent + 8
    for place in range(deep):
        y = sheet.room_for(y, line)
        for column, word in enumerate(words[place::deep]):
            x, own = (
                MARGIN + column * sheet.width / count,
                min(size, widest / sheet.width_of(word, 1)),
            )
            sheet.square(x, y + (line_height(size) - _BOX) / 2, _BOX)
            sheet.text(x + 1.7 * _BOX, y, widest, word, own)
        y += line
