"""The year of a date, as people and spreadsheets write it."""

import re
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache

_YEAR = re.compile(r"(?<!\d)((?:19|20)\d\d)(?:[01]\d[0-3]\d(?:\d{4}|\d{6})?)?(?!\d)")
_SHORT = re.compile(
    r"(\d\d?)[-/. ]+(?:\d\d?|\w{3,9})[-/., ]+(\d\d)(?!\d)|(?:\w{3,9}[-. ]+(?:\d\d?,? )?|')?(\d\d)$"
)
_SERIAL_ZERO = date(1899, 12, 30)


def year_in(text: str) -> int:
    """A year of four digits, perhaps with a month and a day run on; or 0."""
    return int(found[1]) if (found := _YEAR.search(text)) else 0


@lru_cache(maxsize=65_536)
def year_of(cell: str) -> int:
    """The year of the date in a cell, or 0 if it has none."""
    if serial := re.fullmatch(r"([1-6]\d{4})([.,]\d+)?", cell):
        return (_SERIAL_ZERO + timedelta(int(serial[1]))).year
    if unix := re.fullmatch(r"(1[0-8]\d{8}|\d{9})(\d{3})?", cell):
        return datetime.fromtimestamp(int(unix[1]), UTC).year
    if year := year_in(re.sub(r"^(\d)[,.'](?=\d{3}$)", r"\1", cell)):
        return year
    if not (short := _SHORT.match(cell)):
        return 0
    digits = int(short[1] if short[1] and int(short[1]) > 31 else short[2] or short[3])
    return 2000 + digits - 100 * (2000 + digits > datetime.now(UTC).year)
