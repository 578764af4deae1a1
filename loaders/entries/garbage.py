"""Tells a misread file by its entries, which do not look like words."""

import regex

from loaders.job import LoadError
from loaders.readers.formats.rows import Row

GARBLED = regex.compile("\ufffd|[ÃÂ][\xa1-\xbf]|â€")
"""UTF-8 that was read in another encoding."""
NO_WORD = regex.compile(r"<[^<>]*>|\w [\[<{]|[\]>}] \w.*[\[<{]|://|\w@\w+\.\w")
"""Markup, a definition's brackets or an address. No entry has these."""
_WRONG_ENCODING = regex.compile(
    r"\p{L}(?![\u00b7\u00b4])[\u0080-\u009f\u00a1-\u00a8\u00ac\u00af-\u00b9\u00bc-\u00bf"
    r"\u00d7\u00f7\u2020-\u2022\u201a\u201e\u2030\u2122\u2500-\u25ff]\p{L}|\p{Ll}(?!\p{ASCII})\p{Lu}"
    r"|[\u00b1\u00b3\u00b9]\p{L}|\p{Ll}[\u00b1\u00b9\u00bf]|\p{Latin}[\p{Cyrillic}\p{Arabic}]"
)
# An entry may have one of these, as E=MC2 does, but not many of a list's entries.
_ODD = regex.compile(
    r"[\[\]{}<>=|\\^~]|\w[:;,]\p{L}|\p{L}[:;,|] ?\d+$|(\d+\p{L}+){3}|^[^()]*[()][^()]*$"
)
_MOST_ODD, _MOST_GARBLED = 0.2, 0.002


class GarbageCheck:
    def __init__(self, name: str, encoding: str) -> None:
        self._name, self._encoding = name, encoding
        self._odd: list[Row] = []
        self._garbled: list[Row] = []
        self._odd_count = 0

    def see(self, row: Row, spelling: str) -> None:
        if not (self._encoding.startswith("utf") or spelling.isascii()):
            if GARBLED.search(spelling):
                raise LoadError(
                    f"{self._name} mixes UTF-8, on line {row.line}, with another encoding. "
                    "Mend it, or name one encoding with --encoding."
                )
            if _WRONG_ENCODING.search(spelling):
                self._garbled.append(row)
        if _ODD.search(spelling) or NO_WORD.search(spelling):
            self._odd_count += 1
            self._odd = self._odd or [row]

    def check(self, rows: int) -> None:
        if len(self._garbled) > _MOST_GARBLED * rows:
            raise LoadError(
                f"Read as {self._encoding}, {self._name} has {self._shown(self._garbled[0])}. Name "
                "its encoding with --encoding, such as cp1250, cp850 or mac-roman."
            )
        if self._odd_count > max(_MOST_ODD * rows, rows > 2):
            raise LoadError(
                f"{self._odd_count:,} entries of {self._name} do not look like words, such as "
                f"{self._shown(self._odd[0])}, so nothing was changed. Name its format with "
                "--format, or mend those rows."
            )

    def _shown(self, row: Row) -> str:
        return f"{row.spelling[:60]!r} on line {row.line}"
