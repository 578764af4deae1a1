"""Stored indexes: arrays that a search would otherwise work out from packs on its first use.

An index is stored under a digest of the versions and the code that it came from. So it is never
out of date, only missing, and deleting one loses nothing.
"""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distributions
from pathlib import Path
from typing import Generic, TypeVar
from zipfile import BadZipFile

from service.store.database import Database
from service.store.packs import joined_parts
from service.store.versions import Version
from service.words.arrays import Arrays

T_co = TypeVar("T_co", covariant=True)

_SERVICE = Path(__file__).parent.parent
_DATA_PACKAGES = ("wordfreq", "wordsegment", "wordllama")


@dataclass(frozen=True)
class Index(Generic[T_co]):
    versions: tuple[Version, ...]
    """All that it depends on."""
    name: str
    make: Callable[[], Arrays]
    unpack: Callable[[Arrays], T_co]

    @property
    def digest(self) -> str:
        versions = list(map(mark_of, self.versions))
        return hashlib.sha256(f"{code_digest()} {versions} {self.name}".encode()).hexdigest()


def read_index(database: Database, digest: str) -> Arrays:
    """Its arrays, or none if it is not stored."""
    select = "SELECT data FROM indexes WHERE digest = ? AND part >= ? ORDER BY part LIMIT ?"
    try:
        return joined_parts(lambda first, most: database.rows(select, [digest, first, most]))
    except BadZipFile:  # it was deleted while it was being read
        return {}


def is_stored(database: Database, digest: str) -> bool:
    return bool(database.rows("SELECT 1 FROM indexes WHERE digest = ? AND part = 0", [digest]))


def mark_of(version: Version) -> str:
    """Unlike its id alone, this is never that of another version."""
    return f"{version.id} {version.digest} {version.loaded_at}"


@cache
def code_digest() -> str:
    """Changes whenever the way that any index is worked out could."""
    releases = [each.version for name in _DATA_PACKAGES for each in distributions(name=name)]
    digest = hashlib.sha256(" ".join(releases).encode())
    for path in sorted([*_SERVICE.rglob("*.py"), *_SERVICE.glob("models/*/*.xz")]):
        digest.update(path.read_bytes())
    return digest.hexdigest()
