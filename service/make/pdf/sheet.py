"""A PDF's pages, with their text and shapes. Lengths are in millimetres, and type in points."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import regex
from fpdf import FPDF

from service.errors import BadInput
from service.make.pdf.fonts import FAMILY, add_fonts
from service.make.questions import PDF_PRODUCER, Paper
from service.words.limits import MAX_PRINTED_CHARACTERS

Align = Literal["L", "C", "R"]

MARGIN = 14.0
MM_PER_POINT = 25.4 / 72
_LEADING = 1.25
_UNDATED = datetime(2000, 1, 1, tzinfo=UTC)  # so that one puzzle is always the same bytes
_MIRRORED: dict[Align, Align] = {"L": "R", "C": "C", "R": "L"}
_LONGEST_HEADING = 300


def line_height(size: float) -> float:
    return size * MM_PER_POINT * _LEADING


class Sheet:
    """If it is `mirrored`, for a script that runs from the right, all is measured from there."""

    def __init__(self, pdf: FPDF, lacking: set[str], mirrored: bool) -> None:
        self.pdf, self.mirrored = pdf, mirrored
        self.losses = ["signs that the fonts lack"] * any(not _is_mark(each) for each in lacking)
        self._stand_ins = {ord(each): "" if _is_mark(each) else "?" for each in lacking}
        self.width, self.bottom = pdf.w - 2 * MARGIN, pdf.h - MARGIN
        self._width_of = cache(self._measured)

    @contextmanager
    def unmirrored(self) -> Iterator[None]:
        was, self.mirrored = self.mirrored, False
        yield
        self.mirrored = was

    def page(self, title: str, byline: str = "", asks_name: bool = False) -> float:
        """Starts one under a heading, and returns where the rest of it begins."""
        self.pdf.add_page()
        y = MARGIN
        if asks_name:
            self.text(MARGIN, y, self.width, f"Name {'_' * 34}     Date {'_' * 14}", 10, align="R")
            y += 9
        y = self.paragraph(y, title[:_LONGEST_HEADING], 20 if len(title) < 45 else 13, bold=True)
        return self.paragraph(y, byline[:_LONGEST_HEADING], 10) + 4

    def footer(self, text: str) -> None:
        for number, line in enumerate(self.wrapped(text, 7, self.width)[:2]):
            self.text(MARGIN, self.bottom + 1 + number * line_height(7), self.width, line, 7)

    def paragraph(
        self, y: float, text: str, size: float, bold: bool = False, align: Align = "L"
    ) -> float:
        """Returns where it ends, which may be on a later page."""
        for line in self.wrapped(text, size, self.width, bold):
            y = self.room_for(y, line_height(size))
            self.text(MARGIN, y, self.width, line, size, bold, align)
            y += line_height(size)
        return y

    def room_for(self, y: float, height: float) -> float:
        """`y`, or the top of a new page."""
        if y + height <= self.bottom + 0.01:
            return y
        self.pdf.add_page()
        return MARGIN

    def text(
        self,
        x: float,
        y: float,
        width: float,
        text: str,
        size: float,
        bold: bool = False,
        align: Align = "L",
    ) -> None:
        self.pdf.set_font(FAMILY, "B" if bold else "", size)
        self.pdf.set_xy(self.x_of(x, width), y)
        shown = text.translate(self._stand_ins)
        self.pdf.cell(
            width, line_height(size), shown, align=_MIRRORED[align] if self.mirrored else align
        )

    def letter(self, x: float, y: float, side: float, text: str, bold: bool = False) -> None:
        """In the middle of a square, and smaller if it is too wide for that."""
        size = min(0.6 * side / MM_PER_POINT, 0.86 * side / max(self._width_of(text, bold), 0.01))
        self.text(x, y + (side - line_height(size)) / 2 + side * 0.04, side, text, size, bold, "C")

    def square(self, x: float, y: float, side: float, grey: int | None = None) -> None:
        self.pdf.set_fill_color(255 if grey is None else grey)
        self.pdf.rect(self.x_of(x, side), y, side, side, "D" if grey is None else "DF")

    def circle(self, x: float, y: float, side: float) -> None:
        self.pdf.ellipse(self.x_of(x, side), y, side, side)

    def line(self, x1: float, y1: float, x2: float, y2: float, weight: float) -> None:
        with self.pdf.local_context(line_width=weight):
            self.pdf.line(self.x_of(x1), y1, self.x_of(x2), y2)

    def x_of(self, x: float, width: float = 0) -> float:
        return self.pdf.w - x - width if self.mirrored else x

    def width_of(self, text: str, size: float, bold: bool = False) -> float:
        return self._width_of(text, bold) * size

    def wrapped(self, text: str, size: float, width: float, bold: bool = False) -> list[str]:
        """A word that is longer than a line is broken between its letters."""
        lines, room = list[str](), width / size
        for paragraph in text.splitlines():
            line, used = "", 0.0
            for word in paragraph.split():
                parts = [word] if self._width_of(word, bold) <= room else regex.findall(r"\X", word)
                for place, part in enumerate(parts):
                    gap = " " * (bool(line) and not place)
                    if (
                        line
                        and used + self._width_of(gap, bold) + self._width_of(part, bold) > room
                    ):
                        lines.append(line)
                        line, used, gap = "", 0.0, ""
                    line += gap + part
                    used += self._width_of(gap, bold) + self._width_of(part, bold)
            lines.append(line)
        return lines

    def _measured(self, text: str, bold: bool) -> float:
        """At a size of one point."""
        self.pdf.set_font(FAMILY, "B" if bold else "", 10)
        return self.pdf.get_string_width(text.translate(self._stand_ins)) / 10


@contextmanager
def new_sheet(
    paper: Paper, title: str, text: str, mirrored: bool, own_font: str
) -> Iterator[Sheet]:
    """`text` is all that will be printed. Take the PDF's bytes before this ends."""
    if len(text) > MAX_PRINTED_CHARACTERS:
        message = (
            f"The puzzle has {len(text):,} characters; a PDF's limit is {MAX_PRINTED_CHARACTERS:,}."
        )
        raise BadInput(message, "clues", "too_long")
    pdf = FPDF(format=paper)
    pdf.set_auto_page_break(False)
    pdf.alias_nb_pages("")  # or {nb} in a clue would become a number
    pdf.set_creation_date(_UNDATED)
    pdf.set_title(title[:_LONGEST_HEADING])
    pdf.set_producer(PDF_PRODUCER)
    pdf.set_line_width(0.25)
    pdf.c_margin = 0
    with TemporaryDirectory() as folder:
        lacking = add_fonts(pdf, Path(folder), text + text.upper(), own_font)
        # Shaping is slow, and only these need it.
        if any(
            _is_mark(e) or unicodedata.bidirectional(e) in ("R", "AL") for e in set(text) - lacking
        ):
            pdf.set_text_shaping(True)
        yield Sheet(pdf, lacking, mirrored)


def _is_mark(character: str) -> bool:
    return unicodedata.category(character)[0] == "M"
