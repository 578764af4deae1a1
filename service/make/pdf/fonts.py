"""A PDF's fonts. FiraGO has Latin, Greek, Cyrillic, Hebrew, Arabic, Devanagari and Thai."""

import io
import unicodedata
from functools import cache
from pathlib import Path

import pymupdf_fonts
from fontTools.ttLib import TTFont, TTLibError
from fpdf import FPDF

from service.errors import BadInput, Unavailable
from service.models.packages import package_file
from service.words.letters import describe

FAMILY = "figo"
_CJK = "NotoSansCJK-Regular.ttc"
_BOLD = "figbo"
_SYMBOLS = ("symbol1", "symbol2", "math", "notos")


def add_fonts(pdf: FPDF, folder: Path, text: str, own_font: str) -> set[str]:
    """Adds those that the text needs, and returns the signs that none has. A letter must be there.

    The fonts' files go in `folder`, which must outlast the PDF.
    """

    def file_of(font: str | Path) -> Path:
        if isinstance(font, Path):
            return font
        (path := folder / f"{font}.ttf").write_bytes(_font(font))
        return path

    pdf.add_font(FAMILY, "", file_of(FAMILY))
    pdf.add_font(FAMILY, "B", file_of(_BOLD))
    lacking = {each for each in text if each.isprintable()} - _characters(FAMILY)
    fallbacks: list[str] = []
    own = [Path(own_font).expanduser()] if own_font else []
    fonts: list[str | Path] = [*_SYMBOLS, *own, package_file("noto_cjk_sans_otc", _CJK)]
    for font in fonts:
        if lacking and (found := lacking & _characters(font)):
            fallbacks.append(family := f"fallback {len(fallbacks)}")
            pdf.add_font(family, "", file_of(font))
            lacking -= found
    pdf.set_fallback_fonts(fallbacks, exact_match=False)
    if letters := sorted(each for each in lacking if unicodedata.category(each)[0] == "L"):
        raise BadInput(
            f"The PDF's fonts have no {describe(letters[0])}. Set ANAGRID_PDF_FONT to a font "
            "file that has it.",
            "format",
            "unsupported",
        )
    return lacking


@cache
def _font(name: str) -> bytes:
    return bytes(pymupdf_fonts.myfont(name))


@cache
def _characters(name: str | Path) -> set[str]:
    try:
        file = name if isinstance(name, Path) else io.BytesIO(_font(name))
        with TTFont(file, fontNumber=0) as font:
            return set(map(chr, font.getBestCmap()))
    except (OSError, TTLibError):
        raise Unavailable("ANAGRID_PDF_FONT names no font file that can be read.") from None
