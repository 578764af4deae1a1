"""The routes that read and write puzzle files."""

from operator import attrgetter
from typing import Annotated, Any

from fastapi import APIRouter, Body, Request, Response

from service import errors
from service.api.backend import backend_of, uncached
from service.api.parameters import described, from_url
from service.api.problems import documented
from service.crosswords.files.contents import (
    PuzzleContents,
    PuzzleToWrite,
    WriteRequest,
    contents,
    file_of,
)
from service.crosswords.files.writer import FORMATS
from service.questions.parameters import Strict

router = APIRouter(prefix="/v1", generate_unique_id_function=attrgetter("name"))

PuzzleToWrite.build()

_BYTES = {"schema": {"type": "string", "format": "binary"}}
_FILE = {"application/octet-stream": _BYTES}
_FILES: dict[str, Any] = {each.media_type: _BYTES for each in FORMATS.values()}
_FILES[FORMATS["ipuz"].media_type] = {"schema": {"type": "object"}}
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
    """The body is a .puz, .ipuz or .xd file. The reply's `rows` and `clues` suit `/v1/solve`."""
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
    """A finished grid with its clues, title and author, as a .puz, .ipuz or .xd file."""
    kind = from_url(http, WriteRequest).format
    data = await backend_of(http).convert(http, lambda: file_of(body, kind))
    headers = {"Content-Disposition": f'attachment; filename="puzzle.{kind}"'}
    return Response(data, 200, headers | {"Cache-Control": "no-store"}, FORMATS[kind].media_type)
