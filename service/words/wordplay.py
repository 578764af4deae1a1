"""How a cryptic clue leads to an answer, as a reply shows it."""

from collections.abc import Callable

from typing_extensions import TypedDict


class Wordplay(TypedDict):
    """`definition` is the clue's words that define the answer, and `explanation` makes its letters.

    `kind` is anagram, hidden, reversal, initials, selection, alternate, charade, container,
    deletion, homophone or double definition. A release may add others.
    """

    kind: str
    definition: str
    explanation: str


Explain = Callable[[str], Wordplay | None]
"""Explains an answer to one clue, given its letters."""
