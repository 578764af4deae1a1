"""Cursors. One holds all its own state, so any process on any replica can continue it."""

import base64
import hashlib
from typing import NamedTuple

from service.errors import BadInput, StaleCursor

_CHECK_CHARACTERS = 10


class Cursors(NamedTuple):
    """The cursors of one question on one edition of a dictionary."""

    edition: str
    question: object

    def make(self, position: str) -> str:
        body = f"{_digest(self.edition)} {_digest(repr(self.question))} {position}"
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
        if question != _digest(repr(self.question)):
            raise BadInput("The cursor belongs to another query. Repeat that query's parameters.")
        if edition != _digest(self.edition):
            raise StaleCursor(
                "The dictionary was replaced after this cursor was made. Start again without it."
            )
        return position

    def number(self, cursor: str | None, start: int) -> int:
        """The position of a cursor that counts, or `start` on the first page."""
        if cursor is None:
            return start
        position = self.position(cursor)
        if not position.isdecimal() or len(position) > 9:
            raise _forged()
        return int(position)


def _forged() -> BadInput:
    return BadInput(
        "The cursor is not one that this service made. Pass a reply's `next` unchanged."
    )


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:_CHECK_CHARACTERS]
