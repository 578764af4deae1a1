"""Cursors. One holds all its own state, so any process on any replica can continue it."""

import base64
import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from service.errors import BadInput, StaleCursor
from service.words.criteria import Criteria
from service.words.patterns import Run
from service.words.tiles import Tiles

_CHECK_CHARACTERS = 10
# These are hashed even at their defaults. Any other filter is hashed only when it is in use, so
# adding one voids no cursor.
_ALWAYS_HASHED = (
    "min_length", "max_length", "contains", "excludes", "enumeration", "min_score", "hidden",
)  # fmt: skip


class Cursors(NamedTuple):
    """The cursors of one question on one edition of a dictionary."""

    edition: str
    dictionary: str
    criteria: Criteria
    order: str
    """The sort, or the clue that decides the order."""
    tiles: Tiles | None = None

    def make(self, position: int | str) -> str:
        body = f"{_digest(self.edition)} {_digest(self._question())} {position}"
        return base64.urlsafe_b64encode(f"{_digest(body)} {body}".encode()).decode().rstrip("=")

    def position(self, cursor: str) -> str:
        try:
            padded = cursor + "=" * (-len(cursor) % 4)
            check, body = base64.b64decode(padded, b"-_", validate=True).decode().split(" ", 1)
            edition, question, position = body.split(" ")
        except ValueError:
            raise _forged() from None
        if check != _digest(body) or not position.isprintable():
            raise _forged()
        if question != _digest(self._question()):
            raise BadInput("The cursor belongs to another query. Repeat that query's parameters.")
        if edition != _digest(self.edition):
            raise StaleCursor(
                "The dictionary was replaced after this cursor was made. Start again without it."
            )
        return position

    def _question(self) -> str:
        """The question as named values. Clients hold cursors across upgrades: keep this wording."""
        criteria, pattern = self.criteria, self.criteria.pattern
        added = sorted(criteria.filters_in_use().difference(_ALWAYS_HASHED, ["pattern"]))
        filters = [
            f"pattern=Pattern(text={pattern.text!r}, runs={_listed(map(_cells, pattern.runs))})",
            *(f"{name}={getattr(criteria, name)!r}" for name in (*_ALWAYS_HASHED, *added)),
        ]
        parts = [repr(self.dictionary), f"Criteria({', '.join(filters)})", repr(self.order)]
        if self.tiles:
            parts.insert(1, f"Tiles(letters={self.tiles.letters!r}, blanks={self.tiles.blanks})")
        return _listed(parts)


def as_number(position: str | None, start: int, most_digits: int = 9) -> int:
    """A position that counts, or `start` on the first page."""
    if position is None:
        return start
    if not position.isdecimal() or len(position) > most_digits:
        raise _forged()
    return int(position)


def _cells(run: Run) -> str:
    return _listed([f"Cell(letters={cell.letters!r}, negated={cell.negated})" for cell in run])


def _listed(items: Iterable[str]) -> str:
    texts = list(items)
    return f"({', '.join(texts)}{',' * (len(texts) == 1)})"


def _forged() -> BadInput:
    return BadInput(
        "The cursor is not one that this service made. Pass a reply's `next` unchanged."
    )


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:_CHECK_CHARACTERS]
