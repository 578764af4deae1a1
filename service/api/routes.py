"""The routes: one for each row of the table of questions, and the list of dictionaries."""

from operator import attrgetter
from typing import Annotated, Any

from fastapi import APIRouter, Body, Request, Response

from service import errors
from service.api.attachments import BYTES
from service.api.backend import backend_of
from service.api.parameters import described, from_url
from service.api.problems import documented
from service.lookups.dictionaries import (
    Dictionaries,
    Dictionary,
    DictionaryRequest,
    dictionaries,
    dictionary,
)
from service.questions.parameters import BaseRequest, Search, Strict
from service.questions.question import Question
from service.questions.table import QUESTIONS

router = APIRouter(generate_unique_id_function=attrgetter("name"))

_DOWN = (errors.Unavailable, errors.NotReady, errors.Overloaded)
_ALWAYS = (errors.Malformed, errors.BadInput, *_DOWN)
_NAMED = (*_ALWAYS, errors.UnknownDictionary)
_UNCHANGED: dict[int | str, Any] = {304: {"description": "If-None-Match holds the reply's ETag"}}


def _add_route(question: Question) -> None:
    model = question.request
    model.build()
    is_search = issubclass(model, Search)
    common = question.in_query or (Search if is_search else BaseRequest)
    in_body: Any = Annotated[model, Body(examples=[question.example_body])]

    async def get(http: Request) -> Response:
        return await backend_of(http).reply(http, from_url(http, model))

    async def post(http: Request, body: in_body) -> Response:
        """The common parameters may come in the query string too. The body has the last word."""
        query = from_url(http, common)
        unset = {
            name: getattr(query, name) for name in query.model_fields_set - body.model_fields_set
        }
        return await backend_of(http).reply(http, body.model_copy(update=unset))

    problems: tuple[type[errors.Problem], ...] = (*_NAMED, *question.problems)
    posted = question.example_body is not None
    responses = (
        documented(*problems, errors.TooLarge) if posted else documented(*problems) | _UNCHANGED
    )
    if question.file_types:
        responses[200] = {"content": dict.fromkeys(question.file_types, BYTES)}
    router.add_api_route(
        question.prefix + question.path,
        post if posted else get,
        methods=["POST" if posted else "GET"],
        name=question.name,
        tags=[question.compatible_with or ("Searches" if is_search else "Lookups")],
        summary=question.summary,
        description=question.description,
        openapi_extra=described(common if posted else model, question.path),
        response_model=question.reply,
        responses=responses,
    )


for _question in QUESTIONS:
    _add_route(_question)


@router.get(
    "/v1/dictionaries",
    tags=["Dictionaries"],
    response_model=Dictionaries,
    responses=documented(*_ALWAYS),
    summary="List the dictionaries",
)
async def list_dictionaries(http: Request) -> Response:
    """Every dictionary, with its size, version and sources."""
    from_url(http, Strict)
    return await backend_of(http).report(dictionaries)


@router.get(
    "/v1/dictionaries/{name}",
    tags=["Dictionaries"],
    response_model=Dictionary,
    responses=documented(*_NAMED, errors.NotFound),
    summary="Describe one dictionary",
    openapi_extra=described(DictionaryRequest, "{name}"),
)
async def one_dictionary(http: Request) -> Response:
    """Its size, version and sources, with their licences."""
    name = from_url(http, DictionaryRequest).name
    return await backend_of(http).report(lambda library: library.read(name, dictionary))
