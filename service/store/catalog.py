"""Which version of each dictionary is live.

A loader may replace a version, and sweep it away, at any moment. So each statement reads a
version's rows only while it is live, in one snapshot, and gets all of them or none. When it gets
none, `Version.rows` asks why, and raises `Replaced` so that the request starts again.
"""

import json
import time
from dataclasses import dataclass

from typing_extensions import TypedDict

from service.errors import NotReady, UnknownDictionary
from service.settings import BUILTIN_NAME
from service.store.database import Database, Rows
from service.store.dialects import Sql
from service.store.engines import UNMIGRATED
from service.store.tables import SCHEMA_REVISION, WORDNET
from service.words.census import Census
from service.words.letters import Alphabet

_FRESH_SECONDS = 0.5


class Replaced(Exception):
    """The version being read is no longer live."""


class Source(TypedDict):
    """Where a dictionary's words came from."""

    name: str
    licence: str | None
    url: str | None


@dataclass(frozen=True, eq=False)
class Version:
    database: Database
    name: str
    id: int
    digest: str
    loaded_at: str
    senses: int
    alphabet: Alphabet
    sources: list[Source]
    census: Census

    def rows(self, columns: str, tables: Sql, rest: Sql) -> Rows:
        """`SELECT columns FROM tables WHERE rest`, with this version's live row joined as `d`."""
        rows = self.database.rows(
            f"SELECT {columns} FROM dictionaries d {self.database.dialect.join} {tables.text}"
            f" WHERE d.version = ? AND {rest.text}",
            [*tables.parameters, self.id, *rest.parameters],
        )
        if not rows:
            self.confirm()
        return rows

    def confirm(self) -> None:
        if not self.database.rows("SELECT 1 FROM dictionaries WHERE version = ?", [self.id]):
            raise Replaced


class Catalog:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._live: dict[str, Version] = {}
        self._fresh_until = 0.0

    def live(self) -> dict[str, Version]:
        """Every live version by name, WordNet's too, as of half a second ago at most."""
        return self._live if time.monotonic() < self._fresh_until else self.refresh()

    def dictionaries(self) -> list[Version]:
        return [version for name, version in sorted(self.refresh().items()) if name != WORDNET]

    def dictionary(self, name: str) -> Version:
        version = self.live().get(name) or self.refresh().get(name)
        if version and name != WORDNET:
            return version
        names = ", ".join(sorted(set(self._live) - {WORDNET}))
        known = f"These exist: {names}." if names else "The database is empty."
        load = "--builtin" if name == BUILTIN_NAME else "FILE --name NAME"
        raise UnknownDictionary(
            f"There is no dictionary named {name!r}. {known} `anagrid load {load}` adds it."
        )

    def refresh(self) -> dict[str, Version]:
        asked_at = time.monotonic()
        rows = self._database.rows(
            "SELECT a.version_num, d.name, v.id, v.digest FROM alembic_version a"
            " LEFT JOIN dictionaries d ON 1 = 1 LEFT JOIN versions v ON v.id = d.version"
        )
        _check_revision(rows[0][0] if rows else None)
        live = {}
        for _, name, version_id, digest in rows:
            known = self._live.get(name)
            if known and (known.id, known.digest) == (version_id, digest):
                live[name] = known
            elif name is not None:
                if not (version := self._read(name, version_id)):
                    return self.refresh()  # swept between the two statements
                live[name] = version
        self._live, self._fresh_until = live, asked_at + _FRESH_SECONDS
        return live

    def _read(self, name: str, version_id: int) -> Version | None:
        for digest, loaded_at, senses, alphabet, sources, census in self._database.rows(
            "SELECT digest, loaded_at, senses, alphabet, sources, census"
            " FROM versions WHERE id = ?",
            [version_id],
        ):
            return Version(
                self._database,
                name,
                version_id,
                digest,
                loaded_at,
                senses,
                Alphabet(**json.loads(alphabet)),
                json.loads(sources),
                Census.from_json(census),
            )
        return None


def already_loaded(database: Database) -> dict[str, Version]:
    """Every live version by name, or none if the schema is not ready to be read."""
    try:
        return Catalog(database).refresh()
    except NotReady:
        return {}


def _check_revision(revision: str | None) -> None:
    if revision is None:
        raise NotReady(UNMIGRATED)
    if revision < SCHEMA_REVISION:
        raise NotReady("The database's schema is out of date. Run `anagrid migrate`.")
    if revision > SCHEMA_REVISION:
        raise NotReady(f"The database has a newer schema ({revision}). Upgrade Anagrid.")
