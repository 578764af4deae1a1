"""Credit for a version's data."""

from typing_extensions import TypedDict


class Source(TypedDict):
    """Where a dictionary's words came from."""

    name: str
    licence: str | None
    url: str | None
