"""Cursors. One holds all its own state, so any process on any replica can continue it."""

import base64
import hashlib
import json
from typing import NamedTuple

from service.errors import BadInput, StaleCursor
from service.words.criteria import Criteria
from service.words.tiles import Tiles

_CHECK_CHARACTERS = 10
_FORMAT = "2"
"""Increment it with any change to what a cursor means. Older ones are then stale."""


class Cursors(NamedTuple):
    """Makes and checks the cursors of one query. `fingerprint` identifies the data it read."""

    fingerprint: str
    dictionary: str
    criteria: Criteria
    order: str
    """The sort, or the clue that decides the order."""
    tiles: Tiles | None = None

    def make(self, position: int | str) -> str:
        body = f"{_FORMAT} {_digest(self.fingerprint)} {self._question()} {position}"
        return base64.urlsafe_b64encode(f"{_digest(body)} {body}".encode()).decode().rstrip("=")

    def position(self, cursor: str) -> str:
        try:
            padded = cursor + "=" * (-len(cursor) % 4)
            check, body = base64.b64decode(padded, b"-_", validate=True).decode().split(" ", 1)
            *form, fingerprint, question, position = body.split(" ")
        except ValueError:
            raise _forged() from None
        if check != _digest(body) or not position.isprintable():
            raise _forged()
        if form == [_FORMAT] and question != self._question():
            message = "The cursor belongs to another query. Repeat that query's parameters."
            raise BadInput(message, "cursor", "conflict")
        if form != [_FORMAT] or fingerprint != _digest(self.fingerprint):
            raise StaleCursor(
                "The dictionary was replaced after this cursor was made. Start again without it.",
                "cursor",
                "stale",
            )
        return position

    def _question(self) -> str:
        """Only the filters in use count, so that adding a kind of filter voids no cursor."""
        filters = {
            name: getattr(self.criteria, name) for name in sorted(self.criteria.filters_in_use())
        }
        filters["pattern"] = self.criteria.pattern.text
        return _digest(json.dumps([self.dictionary, filters, self.order, self.tiles]))


def as_number(position: str | None, start: int, most_digits: int = 9) -> int:
    """A numeric position, or `start` on the first page."""
    if position is None:
        return start
    if not position.isdecimal() or len(position) > most_digits:
        raise _forged()
    return int(position)


def _forged() -> BadInput:
    message = "The cursor is not one that this service made. Pass a reply's `next` unchanged."
    return BadInput(message, "cursor", "invalid")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:_CHECK_CHARACTERS]
