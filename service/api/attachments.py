"""A reply that is a puzzle file."""

from collections.abc import Sequence
from urllib.parse import quote

from fastapi import Response

from service.make.questions import MEDIA_TYPES

BYTES = {"schema": {"type": "string", "format": "binary"}}
"""Its content, in OpenAPI."""


def attachment(data: bytes, kind: str, losses: Sequence[str]) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="puzzle.{kind}"'}
    if losses:
        headers["Anagrid-Losses"] = quote(", ".join(losses), safe=" ,'()")
    return Response(data, 200, headers | {"Cache-Control": "no-store"}, MEDIA_TYPES[kind])
