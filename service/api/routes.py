"""The /v1 routes: one for each row of the table of questions, and the list of dictionaries."""

from inspect import Signature
from operator import attrgetter
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Query, Request, Response

from service import errors
from service.api.backend import backend_of
from service.api.parameters import inputs_of, refuse_repeats
from service.api.problems import documented
from service.puzzles import replies, requests
from service.puzzles.dictionaries import dictionaries, dictionary
from service.puzzles.questions import QUESTIONS, Question

router = APIRouter(
    prefix="/v1",
    dependencies=[Depends(refuse_repeats)],
    generate_unique_id_function=attrgetter("name"),
)

_ALWAYS = (
    errors.Malformed,
    errors.BadInput,
    errors.Unavailable,
    errors.NotReady,
    errors.Overloaded,
)
_NAMED = (*_ALWAYS, errors.UnknownDictionary)
_UNCHANGED: dict[int | str, Any] = {304: {"description": "If-None-Match holds the reply's ETag"}}


def _add_route(question: Question) -> None:
    inputs = inputs_of(question)

    async def endpoint(http: Request, **values: Any) -> Response:
        return await backend_of(http).reply(http, inputs.assemble(http, **values))

    endpoint.__signature__ = Signature(inputs.parameters)  # type: ignore[attr-defined]
    problems: tuple[type[errors.Problem], ...] = (*_NAMED, *question.problems)
    posted = question.example_body is not None
    router.add_api_route(
        question.path,
        endpoint,
        methods=["POST" if posted else "GET"],
        name=question.name,
        tags=["Searches" if issubclass(question.request, requests.Search) else "Lookups"],
        summary=question.summary,
        description=question.description,
        response_model=question.reply,
        responses=(
            documented(*problems, errors.TooLarge) if posted else documented(*problems) | _UNCHANGED
        ),
    )


for _question in QUESTIONS:
    _add_route(_question)


@router.get(
    "/dictionaries",
    tags=["Dictionaries"],
    response_model=replies.Dictionaries,
    responses=documented(*_ALWAYS),
    summary="List the dictionaries",
)
async def list_dictionaries(http: Request, _: Annotated[requests.Strict, Query()]) -> Response:
    """Every dictionary, with its size, version and sources."""
    return await backend_of(http).report(dictionaries)


@router.get(
    "/dictionaries/{name}",
    tags=["Dictionaries"],
    response_model=replies.Dictionary,
    responses=documented(*_NAMED, errors.NotFound),
    summary="Describe one dictionary",
)
async def one_dictionary(
    http: Request,
    name: Annotated[str, Path(max_length=64, examples=["en"])],
    _: Annotated[requests.Strict, Query()],
) -> Response:
    """Its size, version and sources, with their licences."""
    return await backend_of(http).report(lambda library: library.consult(name, dictionary))
