"""Bytes to text. Where the bytes could be several encodings, it stops and asks."""

import codecs
import re
from typing import NamedTuple

from loaders.errors import LoadError

UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
"""Control characters, and halves of surrogate pairs. Neither is ever stored."""
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_SAMPLE = 1 << 20
_WESTERN_LANGUAGES = {
    "ca", "da", "de", "en", "es", "fi", "fil", "fr", "id", "is", "it", "ms", "nb", "nl", "nn", "no",
    "pt", "sv", "und",
}  # fmt: skip
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_UTF8_LETTER = re.compile(rb"[\xc3-\xd1][\x80-\xbf]|\xe2\x80[\x90-\xa6]")
_HIGH_BYTE = re.compile(rb"[\x80-\xff]")
# What Mac, DOS and Eastern code pages look like when read as Windows-1252: a run of accented
# letters, or a symbol or capital straight after a small letter.
_NOT_WESTERN = re.compile(
    rb"[\xc0-\xff]{4,}|(?<=[a-z])[\x81-\x84\x86-\x90\x95\x98\x9b\x9d\x9f\xa1-\xa8\xb1\xb3\xb6\xb9\xbf-\xde]"
)
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[mK]")


class Decoded(NamedTuple):
    text: str
    """With `\\n` for every line end, and no invisible marks."""
    encoding: str


def decode(name: str, data: bytes, encoding: str | None, language: str) -> Decoded:
    encoding = encoding or _marked(data) or _unmarked_utf16(data)
    if encoding is None:
        _refuse_binary(name, data[:_SAMPLE].decode("latin-1"))
        encoding = _eight_bit(name, data, language)
    try:
        text = data.decode(encoding)
    except LookupError:
        raise LoadError(
            f"--encoding {encoding} is not a text encoding. Try utf-8 or cp1252."
        ) from None
    except UnicodeError as error:
        raise LoadError(
            f"{name} is not {encoding} at line {_line(data, getattr(error, 'start', 0))}. "
            "Name its encoding with --encoding."
        ) from None
    _refuse_binary(name, text[:_SAMPLE])
    text = re.sub("\r+\n|[\r\x0b\x0c\x85\u2028\u2029]", "\n", text)
    return Decoded(_INVISIBLE.sub("", _COLOUR_CODE.sub("", text)), encoding.removesuffix("-sig"))


def _marked(data: bytes) -> str | None:
    return next((name for mark, name in _BYTE_ORDER_MARKS.items() if data.startswith(mark)), None)


def _unmarked_utf16(data: bytes) -> str | None:
    """In one script, every second byte is the same small number."""
    even, odd = data[:4096:2], data[1:4096:2]
    for name, high, low in (("utf-16-le", odd, even), ("utf-16-be", even, odd)):
        if 0 in high and sum(byte < 7 for byte in high) > 0.8 * len(high) > 4 * low.count(0):
            return name
    return None


def _refuse_binary(name: str, sample: str) -> None:
    if len(_CONTROLS.findall(_COLOUR_CODE.sub("", sample))) > max(1, len(sample) // 100):
        raise LoadError(f"{name} is a binary file, not text. Save it as plain text or CSV.")


def _eight_bit(name: str, data: bytes, language: str) -> str:
    try:
        data.decode()
    except UnicodeDecodeError as error:
        line = _line(data, error.start)
    else:
        return "utf-8"
    high = len(_HIGH_BYTE.findall(data))
    if 2 * len(_UTF8_LETTER.findall(data)) > high / 3:
        raise LoadError(
            f"{name} mixes UTF-8 with another encoding at line {line}. "
            "Mend that line, or name one encoding with --encoding."
        )
    strange = sum(map(len, _NOT_WESTERN.findall(data)))
    if language not in _WESTERN_LANGUAGES or strange > high / 4:
        raise LoadError(
            f"{name} is neither UTF-8 nor Western European at line {line}. Name its encoding "
            "with --encoding, such as cp1251, koi8-r, cp1250, cp850 or mac-roman."
        )
    return "windows-1252" if re.search(rb"[\x80-\x9f]", data) else "latin-1"


def _line(data: bytes, offset: int) -> int:
    return max(data.count(b"\n", 0, offset), data.count(b"\r", 0, offset)) + 1
