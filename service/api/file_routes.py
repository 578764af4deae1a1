"""The routes that read and write puzzle files."""

from functools import partial
from operator import attrgetter
from typing import Annotated, Any

from fastapi import APIRouter, Body, Request, Response

from service import errors
from service.api.attachments import BYTES, attachment
from service.api.backend import backend_of, uncached
from service.api.parameters import described, from_url
from service.api.problems import documented
from service.crosswords.files.contents import (
    PuzzleContents,
    PuzzleToWrite,
    contents,
)
from service.make.files import puzzle_file
from service.make.questions import MEDIA_TYPES, WriteRequest
from service.questions.parameters import Strict

router = APIRouter(prefix="/v1", generate_unique_id_function=attrgetter("name"))

PuzzleToWrite.build()

_FILE = {"application/octet-stream": BYTES}
_FILES: dict[str, Any] = dict.fromkeys(MEDIA_TYPES.values(), BYTES)
_FILES[MEDIA_TYPES["ipuz"]] = {"schema": {"type": "object"}}
_FILE_PROBLEMS = documented(errors.Malformed, errors.BadInput, errors.TooLarge, errors.Overloaded)
_FINISHED = {"title": "Tiny", "rows": ["at", "no"], "clues": {"1a": "Located in", "3a": "Nay"}}


@router.post(
    "/puzzles/read",
    tags=["Puzzle files"],
    response_model=PuzzleContents,
    responses=_FILE_PROBLEMS,
    summary="Read a puzzle file",
    openapi_extra={"requestBody": {"required": True, "content": _FILE}},
)
async def read_puzzle(http: Request) -> Response:
    """The body is a .puz, .ipuz, .jpz or .xd file.

    The reply's `rows`, `cells`, `clues` and `links` suit `/v1/solve`.
    """
    from_url(http, Strict)
    data = await http.body()
    return uncached(await backend_of(http).convert(http, lambda: contents(data)))


@router.post(
    "/puzzles/write",
    tags=["Puzzle files"],
    response_class=Response,
    responses={200: {"description": "The file", "content": _FILES}} | _FILE_PROBLEMS,
    summary="Write a puzzle file",
    openapi_extra=described(WriteRequest),
)
async def write_puzzle(
    http: Request, body: Annotated[PuzzleToWrite, Body(examples=[_FINISHED])]
) -> Response:
    """A puzzle as a file. The header `Anagrid-Losses` names what the format could not hold."""
    request, backend = from_url(http, WriteRequest), backend_of(http)
    work = partial(puzzle_file, body, request.format, request.paper, backend.settings)
    data, losses, _ = await backend.convert(http, work)
    return (
        uncached({"losses": losses})
        if request.dry_run
        else attachment(data, request.format, losses)
    )
