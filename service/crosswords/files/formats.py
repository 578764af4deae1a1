"""Tells a puzzle file's format by its content, and opens it."""
# ruff: noqa: PLC0415 - most commands read no puzzle

import io
import re
import zipfile
from pathlib import PurePath
from typing import Literal, NamedTuple, get_args

from service.crosswords.files.document import Document
from service.errors import BadFile, BadInput
from service.text import decode
from service.words.limits import MAX_UNZIPPED_PUZZLE_BYTES

Format = Literal["puz", "ipuz", "jpz", "xd"]
NAMES = ".puz, .ipuz, .jpz or .xd"
ZIP_MAGIC = b"PK\3\4"

_PUZ_MAGIC = b"ACROSS&DOWN\0"
_SIGNS: dict[Format, re.Pattern[str]] = {
    "ipuz": re.compile(r"\A\s*(?:ipuz\(\s*)?\{"),
    "jpz": re.compile(r"(?s)\A\s*<.*rectangular-puzzle"),
    "xd": re.compile(r"(?:\A|[\r\n])[ \t]*[AD][0-9]+\. "),
}
_HEAD_BYTES = 1 << 14
_MOST_MEMBERS = 50


class Opened(NamedTuple):
    format: Format
    document: Document
    members: dict[str, bytes] | None = None
    """If it was zipped, the archive's files, the puzzle first."""

    def tobytes(self) -> bytes:
        data = self.document.tobytes()
        if not self.members:
            return data
        with zipfile.ZipFile(zipped := io.BytesIO(), "w") as archive:
            for name, each in (self.members | {next(iter(self.members)): data}).items():
                archive.writestr(zipfile.ZipInfo(name), each, zipfile.ZIP_DEFLATED)
        return zipped.getvalue()


def is_puzzle_file(name: str, data: bytes) -> bool:
    """Decides by the file's suffix, or else by its content."""
    head = data[:_HEAD_BYTES]
    if PurePath(name.lower()).suffix[1:] in get_args(Format) or _PUZ_MAGIC in head:
        return True
    marks = head.translate(None, b"\0" + bytes(range(128, 256))).decode()  # in any encoding
    if _SIGNS["ipuz"].search(marks):
        return "ipuz.org" in marks or b"ipuz.org" in data
    return any(each.search(marks) for each in _SIGNS.values())


def blank_file(kind: Format) -> Opened:
    return Opened(kind, _document(kind))


def open_file(data: bytes, encoding: str | None, language: str) -> Opened:
    members = _unzipped(data) if data.startswith(ZIP_MAGIC) else None
    data = next(iter(members.values())) if members else data
    if _PUZ_MAGIC in data[:_HEAD_BYTES]:
        return Opened("puz", _document("puz", data, encoding=encoding), members)
    try:
        text = decode("The file", data, encoding, language).text
    except BadInput:
        if encoding:
            raise
        text = ""
    for kind, sign in _SIGNS.items():
        if sign.search(text):
            return Opened(kind, _document(kind, text=text), members)
    raise BadFile(
        f"This is not a {NAMES} file. Save it as one of those." if data else "The file is empty."
    )


def _document(
    kind: Format, data: bytes = b"", text: str = "", encoding: str | None = None
) -> Document:
    from service.crosswords.files import ipuz, jpz, puz, xd

    match kind:
        case "puz":
            return puz.Puz(data, encoding)
        case "ipuz":
            return ipuz.Ipuz(text)
        case "jpz":
            return jpz.Jpz(text.lstrip())
        case "xd":
            return xd.Xd(text)


def _unzipped(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        listed = [each for each in archive.infolist() if not each.is_dir()]
        # The size that a member states bounds what is unpacked, but only for these methods.
        is_bounded = all(
            e.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for e in listed
        )
        if not is_bounded or any(each.flag_bits & 1 for each in listed):
            raise BadFile("This zip file is locked, or packed in an unusual way. Unzip it first.")
        size = sum(each.file_size for each in listed)
        if size > MAX_UNZIPPED_PUZZLE_BYTES or len(listed) > _MOST_MEMBERS:
            raise BadFile(
                f"This zip file holds over {MAX_UNZIPPED_PUZZLE_BYTES >> 20} MiB, or over "
                f"{_MOST_MEMBERS} files. Unzip it, and open one puzzle.",
                "too_long",
            )
        members = {each.filename: archive.open(each).read(each.file_size) for each in listed}
    puzzles = [n for n, e in members.items() if "__MACOSX" not in n and is_puzzle_file(n, e)]
    if len(puzzles) != 1:
        raise BadFile(f"This zip file holds {len(puzzles)} puzzles. Unzip it, and open one puzzle.")
    return {puzzles[0]: b""} | members
