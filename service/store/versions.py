"""A version is one immutable load of some kind of data.

A loader may replace a version, and sweep it away, at any moment. So each statement reads a
version's rows only while it is live, in one statement, and gets all of them or none. When it gets
none, `Version.rows` asks why, and raises `Replaced` so that the request starts again.
"""

from dataclasses import dataclass, fields, replace
from enum import StrEnum
from functools import cached_property
from operator import add

from service.store.database import Database
from service.store.dialects import Sql
from service.store.readers import Rows
from service.words.letters import Alphabet
from service.words.past_clues import BankStatistics
from service.words.statistics import Source, Statistics

# No dictionary's name can start with @.
WORDNET_NAME, BOOK_NAME = "@wordnet", "@book"


class Kind(StrEnum):
    """Stored in `versions.kind`."""

    WORD_LIST = "word list"
    DEFINITIONS = "definitions"
    """WordNet's, with the model-written ones among them."""
    WIKTIONARY = "wiktionary"
    CLUE_BANK = "clue bank"
    CLUE_BOOK = "clue book"


class Replaced(Exception):
    """The version being read is no longer live."""


@dataclass(frozen=True, eq=False)
class Version:
    database: Database
    name: str
    kind: str
    id: int
    digest: str
    loaded_at: str
    senses: int
    alphabet: Alphabet
    sources: list[Source]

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


@dataclass(frozen=True, eq=False)
class WordList(Version):
    """A version of a dictionary."""

    stats: Statistics

    @property
    def stored(self) -> "WordList":
        return self

    @cached_property
    def standard(self) -> "WordList":
        """To every cache and cursor, it is another version."""
        own = {each.name: getattr(self, each.name) for each in fields(self)}
        bounds = list(map(add, self.stats.at_least, self.stats.moved))
        own |= {"digest": f"~{self.digest}", "stats": replace(self.stats, at_least=bounds)}
        return StandardView(**own, whole=self)


@dataclass(frozen=True, eq=False)
class StandardView(WordList):
    """A word list with only the standard reading of each standard entry. It has only shelves."""

    whole: WordList

    @property
    def stored(self) -> WordList:
        return self.whole

    @cached_property
    def standard(self) -> WordList:
        return self


@dataclass(frozen=True, eq=False)
class ClueBank(Version):
    """A version of the past clues of one language, or of the clue book."""

    stats: BankStatistics
