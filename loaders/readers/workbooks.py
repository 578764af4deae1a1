"""An .xlsx workbook's sheets as tab-separated text, to be read like any other table."""

import io
import warnings
from contextlib import closing
from typing import Any

from loaders import job
from loaders.job import LoadError
from loaders.readers.formats.numbers import as_text
from loaders.readers.formats.quotes import quoted

WORKBOOK_PART = "xl/workbook.xml"
_MAX_COLUMNS = 256


def sheets_as_text(name: str, data: bytes) -> dict[str, str]:
    """The visible sheets that hold anything. A formula gives the value that was saved with it."""
    import openpyxl  # noqa: PLC0415 - only this format needs it

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions that it passes over
            with closing(
                openpyxl.load_workbook(io.BytesIO(data), True, data_only=True)
            ) as workbook:
                texts = {
                    s.title: _text(s) for s in workbook.worksheets if s.sheet_state == "visible"
                }
    except (MemoryError, LoadError):
        raise
    except Exception as error:  # noqa: BLE001 - openpyxl lets every parser's errors through
        raise LoadError(f"Cannot read {name}: it is a damaged workbook ({error}).") from None
    if not (filled := {title: text for title, text in texts.items() if text.strip()}):
        raise LoadError(f"{name} is empty: it has no words.")
    return filled


def _text(sheet: Any) -> str:
    sheet.reset_dimensions()  # some programs store wrong ones
    lines: list[str] = []
    for row in sheet.iter_rows(values_only=True):
        lines.append("\t".join(map(_cell, row[:_MAX_COLUMNS])).rstrip("\t"))
        if len(lines) > job.MAX_ENTRIES:
            raise LoadError(f"A sheet has more rows than the limit of {job.MAX_ENTRIES:,}.")
    return "\n".join(lines)


def _cell(value: object) -> str:
    text = " ".join(as_text(value).split())
    return quoted(text) if text.startswith('"') else text
