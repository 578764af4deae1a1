"""A Jumble, or a sheet of scrambles, on paper."""

import regex

from service.make.pdf.sheet import MARGIN, Sheet, line_height
from service.make.questions import MadeJumble, MadeScramble
from service.words.letters import capitals, cells_in

_LARGEST_CELL, _SMALLEST_CELL = 15.0, 7.0
_CAPTION_SIZE, _CLUE_SIZE = 14, 9
_SCRAMBLE_SHARE = 0.36  # of a row's width
_ROW = 1.3  # cells high
_MARK = 0.4  # of a cell's width, for punctuation in the final answer


def print_jumble(sheet: Sheet, jumble: MadeJumble, footer: str, asks_name: bool) -> None:
    title = jumble["title"] or "Word scramble"
    task = "Unscramble each word, and write one letter in each square."
    if jumble["answer"]:
        task += " Then arrange the circled letters to give the final answer."
    _draw(sheet, jumble, sheet.page(title, task, asks_name), False)
    _draw(sheet, jumble, sheet.page(f"{title}: answers"), True)
    sheet.footer(footer)


def _draw(sheet: Sheet, jumble: MadeJumble, top: float, is_key: bool) -> None:
    scrambles, caption = jumble["scrambles"], jumble["caption"] or ""
    room = (
        sheet.bottom
        - top
        - sum(len(_clue_lines(sheet, each)) for each in scrambles) * line_height(_CLUE_SIZE)
    )
    if jumble["answer"]:
        room -= (
            len(sheet.wrapped(caption, _CAPTION_SIZE, sheet.width)) * line_height(_CAPTION_SIZE)
            + 55
        )
    side, y = (
        min(max(room / len(scrambles) / _ROW, _SMALLEST_CELL), _LARGEST_CELL),
        top + 2 * (room > 200),
    )
    longest = max(len(cells_in(each["answer"])) for each in scrambles)
    side = min(side, max(sheet.width * (1 - _SCRAMBLE_SHARE) / longest, _SMALLEST_CELL))
    for each in scrambles:
        y = _draw_scramble(sheet, each, y, side, is_key)
    if jumble["printed"]:
        y = sheet.paragraph(y + 6, caption, _CAPTION_SIZE, align="C")
        _draw_final(sheet, jumble["printed"], y + 6, is_key)


def _clue_lines(sheet: Sheet, scramble: MadeScramble) -> list[str]:
    return sheet.wrapped(scramble.get("clue", ""), _CLUE_SIZE, sheet.width * (1 - _SCRAMBLE_SHARE))


def _draw_scramble(
    sheet: Sheet, scramble: MadeScramble, y: float, side: float, is_key: bool
) -> float:
    cells, clue = cells_in(scramble["answer"]), _clue_lines(sheet, scramble)
    y, left = (
        sheet.room_for(y, side + len(clue) * line_height(_CLUE_SIZE)),
        sheet.width * _SCRAMBLE_SHARE,
    )
    letters = " ".join(cells_in(capitals(scramble["letters"])))
    size = min(1.7 * side, (left - 6) / sheet.width_of(letters, 1, True))
    sheet.text(MARGIN, y + (side - line_height(size)) / 2, left - 6, letters, size, True, "R")
    own = min(side, (sheet.width - left) / len(cells))
    for place, letter in enumerate(cells):
        _draw_cell(
            sheet,
            MARGIN + left + place * own,
            y,
            own,
            letter * is_key,
            place + 1 in scramble["circles"],
        )
    for number, line in enumerate(clue):
        below = y + own + 0.3 + number * line_height(_CLUE_SIZE)
        sheet.text(MARGIN + left, below, sheet.width - left, line, _CLUE_SIZE)
    return y + side * _ROW + len(clue) * line_height(_CLUE_SIZE)


def _draw_final(sheet: Sheet, printed: str, y: float, is_key: bool) -> None:
    """Its punctuation is printed between the squares, and a word is never broken."""
    words = [regex.findall(r"\X", word) for word in printed.split()]
    widths = [sum(1 if cells_in(each) else _MARK for each in word) for word in words]
    side = max(sheet.width / (sum(widths) + 0.6 * len(words)), 10)
    side, lines = min(side, 13, sheet.width / max(widths)), [list[int]()]
    for place, width in enumerate(widths):
        if lines[-1] and (sum(widths[n] + 0.6 for n in lines[-1]) + width) * side > sheet.width:
            lines.append([])
        lines[-1].append(place)
    for line in lines:
        y = sheet.room_for(y, side)
        x = MARGIN + (sheet.width - (sum(widths[n] + 0.6 for n in line) - 0.6) * side) / 2
        for place in line:
            for each in words[place]:
                if cells_in(each):
                    _draw_cell(sheet, x, y, side, each * is_key, True)
                else:
                    sheet.text(x, y, side * _MARK, each, side * 2, True, "C")
                x += side * (1 if cells_in(each) else _MARK)
            x += 0.6 * side
        y += side * _ROW


def _draw_cell(sheet: Sheet, x: float, y: float, side: float, letter: str, circled: bool) -> None:
    sheet.square(x, y, side)
    if circled:
        sheet.circle(x, y, side)
    if letter:
        sheet.letter(x, y, side, capitals(letter))
