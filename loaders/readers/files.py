"""The bytes of the files that a job names: plain, compressed, archived, in a folder or piped."""

import bz2
import gzip
import io
import lzma
import posixpath
import re
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from lzma import LZMAError
from pathlib import Path, PurePosixPath
from tarfile import TarError
from typing import IO, Any, NamedTuple
from zipfile import BadZipFile

from loaders import job
from loaders.job import LoadError, Say
from loaders.readers.workbooks import WORKBOOK_PART, sheets_as_text

_COMPRESSIONS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](1AY|\x17rE)": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
_DAMAGED = (OSError, EOFError, RuntimeError, zlib.error, LZMAError, BadZipFile, TarError)
# In a folder or an archive, these describe the words and are not words themselves.
_PAPERWORK = re.compile(
    r"(readme|licen[cs]e|copying|copyright|notice|changelog|contents$|cats\.txt$)(\b|_)",
    re.IGNORECASE,
)
_CHUNK_BYTES = 1 << 20


class Input(NamedTuple):
    name: str
    data: bytes
    affixes: bytes | None = None
    """The Hunspell .aff file that lies beside a .dic."""
    encoding: str | None = None
    """Set if the container decides the encoding, as a workbook does."""


class Inputs:
    """Reads inputs, and stops as soon as they pass the job's size limit together."""

    def __init__(self, note: Say, most_bytes: int | None = None) -> None:
        self._note = note
        self._room = self._most = most_bytes or job.MAX_UNPACKED_BYTES

    def read(self, paths: Sequence[str]) -> Iterator[Input]:
        for given in paths:
            try:
                yield from self._read_path(given)
            except _DAMAGED as error:
                reason = getattr(error, "strerror", None) or f"it is damaged or locked ({error})"
                raise LoadError(f"Cannot read {given}: {reason}.") from None

    def _read_path(self, given: str) -> Iterator[Input]:
        path = Path(given)
        if given == "-":
            yield from self._unpack("standard input", self._take(given, sys.stdin.buffer))
        elif path.is_dir():
            inside = sorted(file.relative_to(path) for file in path.rglob("*") if file.is_file())
            for name in self._worth_reading(given, [file.as_posix() for file in inside]):
                yield from self._read_path(str(path / name))
        elif path.suffix == ".aff":
            self._note(f"{given} holds affix rules; it is read with the .dic of the same name.")
        else:
            rules = path.with_suffix(".aff")
            affixes = self._take_file(rules) if path.suffix == ".dic" and rules.is_file() else None
            yield from self._unpack(given, self._take_file(path), affixes)

    def _unpack(self, name: str, data: bytes, affixes: bytes | None = None) -> Iterator[Input]:
        if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            self._room += len(data)
            yield from self._unzip(name, data)
            return
        for magic, decompress in _COMPRESSIONS.items():
            if re.match(magic, data):
                self._room += len(data)
                data = self._take(name, decompress(io.BytesIO(data)))
                name = re.sub(r"\.(gz|bz2|xz)$", "", name)
                break
        if data[257:262] == b"ustar":
            self._room += len(data)
            yield from self._untar(name, data)
        else:
            yield Input(name, data, affixes)

    def _untar(self, name: str, data: bytes) -> Iterator[Input]:
        with tarfile.open(fileobj=io.BytesIO(data)) as archive:
            files = {posixpath.normpath(info.name): info for info in archive if info.isfile()}
            yield from self._members(
                name, sorted(files), lambda each: archive.extractfile(files[each])
            )

    def _unzip(self, name: str, data: bytes) -> Iterator[Input]:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = sorted(info.filename for info in archive.infolist() if not info.is_dir())
            if WORKBOOK_PART in members:
                self._use(name, sum(info.file_size for info in archive.infolist()))
                sheets = sheets_as_text(name, data)
                for sheet in self._worth_reading(name, list(sheets)):
                    yield Input(f"{name}/{sheet}.tsv", sheets[sheet].encode(), encoding="utf-8")
                return
            if {"[Content_Types].xml", "mimetype"} & set(members):
                raise LoadError(
                    f"{name} is a spreadsheet or a document. Save it as .xlsx, CSV or text."
                )
            yield from self._members(name, members, archive.open)

    def _members(
        self, name: str, members: list[str], opened: Callable[[str], Any]
    ) -> Iterator[Input]:
        for member in self._worth_reading(name, members):
            rules = re.sub(r"\.dic$", ".aff", member)
            paired = rules != member and rules in members
            affixes = self._take(name, opened(rules)) if paired else None
            inside = Input(f"{name}/{member}", self._take(name, opened(member)), affixes)
            is_workbook = member.endswith(".xlsx") and not name.endswith(".xlsx")
            yield from self._unpack(inside.name, inside.data) if is_workbook else [inside]

    def _worth_reading(self, container: str, members: list[str]) -> list[str]:
        wanted = []
        for member in members:
            path = PurePosixPath(member)
            if _PAPERWORK.match(path.name):
                self._note(f"Left out {container}/{member}, by its name.")
            elif path.suffix != ".aff" and not any(p.startswith((".", "__")) for p in path.parts):
                wanted.append(member)
        if not wanted:
            raise LoadError(f"{container} holds no file to load.")
        return wanted

    def _take_file(self, path: Path) -> bytes:
        with path.open("rb") as stream:
            return self._take(str(path), stream)

    def _take(self, name: str, stream: IO[bytes]) -> bytes:
        """Reads in chunks, since one read of the whole limit would reserve that much memory."""
        taken = io.BytesIO()
        while chunk := stream.read(_CHUNK_BYTES):
            self._use(name, len(chunk))
            taken.write(chunk)
        return taken.getvalue()

    def _use(self, name: str, size: int) -> None:
        self._room -= size
        if self._room < 0:
            raise LoadError(
                f"{name} takes the job past its size limit of {self._most >> 20} MiB"
                " unpacked. Split it, and load the rest with --add."
            )
