"""The /v1 routes. Their docstrings are the descriptions on /docs."""

from operator import attrgetter
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Body, Path, Query, Request, Response

from service import errors
from service.api.backend import backend_of
from service.api.parameters import QueryRoute
from service.api.problems import documented
from service.puzzles import replies, requests
from service.puzzles.dictionaries import dictionaries, dictionary

S = TypeVar("S", bound=requests.Search)

router = APIRouter(
    prefix="/v1", route_class=QueryRoute, generate_unique_id_function=attrgetter("name")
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
_PAGED = documented(*_NAMED, errors.StaleCursor, errors.NotLoaded) | _UNCHANGED
_JUMBLE = {
    "scrambles": [
        {"letters": "LORAC", "circles": [2, 3]},
        {"letters": "DEWIL", "circles": [1, 5]},
        {"letters": "MEAGO", "circles": [2, 3, 4, 5]},
    ],
    "layout": [4, 4],
}
_GRID = {"rows": ["##r#", "la?c", "##m#", "##e#"], "fills": 1}


@router.get(
    "/anagrams",
    tags=["Lookups"],
    response_model=replies.Page,
    responses=_PAGED,
    summary="Unscramble letters",
)
async def anagrams(
    http: Request, question: Annotated[requests.AnagramsRequest, Query()]
) -> Response:
    """The entries that use exactly these letters. `lorac` gives carol and coral."""
    return await backend_of(http).reply(http, question)


@router.get(
    "/crossword",
    tags=["Lookups"],
    response_model=replies.Page,
    responses=_PAGED,
    summary="Fill a crossword slot",
)
async def crossword(
    http: Request, question: Annotated[requests.CrosswordRequest, Query()]
) -> Response:
    """The entries that fit. `la?c` gives laic. With a `clue`, they are ranked by meaning."""
    return await backend_of(http).reply(http, question)


@router.get(
    "/rack",
    tags=["Lookups"],
    response_model=replies.RackPage,
    responses=_PAGED,
    summary="Make words from a rack",
)
async def rack(http: Request, question: Annotated[requests.RackRequest, Query()]) -> Response:
    """The entries made of some of these tiles, longest first. Each tile is used once."""
    return await backend_of(http).reply(http, question)


@router.get(
    "/words/{word:path}",
    tags=["Lookups"],
    response_model=replies.Word,
    responses=documented(*_NAMED, errors.UnknownWord) | _UNCHANGED,
    summary="Look up one word",
)
async def word(
    http: Request,
    word: Annotated[str, Path(description="The word or phrase", examples=["laic"])],
    common: Annotated[requests.Question, Query()],
) -> Response:
    """The entry with these letters, hidden or not, and its definitions if any are loaded."""
    question = requests.WordRequest.model_construct(word=word, dictionary=common.dictionary)
    return await backend_of(http).reply(http, question)


@router.get(
    "/phrases",
    tags=["Searches"],
    response_model=replies.Phrases,
    responses=documented(*_NAMED) | _UNCHANGED,
    summary="Find anagrams of several words",
)
async def phrases(http: Request, question: Annotated[requests.PhrasesRequest, Query()]) -> Response:
    """Most natural first: `dormitory` gives dirty room. Each set of words appears once."""
    return await backend_of(http).reply(http, question)


@router.post(
    "/jumble",
    tags=["Searches"],
    response_model=replies.Jumble,
    responses=documented(*_NAMED, errors.TooLarge),
    summary="Solve a whole Jumble",
)
async def jumble(
    http: Request,
    question: Annotated[requests.JumbleRequest, Body(examples=[_JUMBLE])],
    common: Annotated[requests.Search, Query()],
) -> Response:
    """Solves each scramble, and ranks the final answers that the circled letters can spell."""
    return await backend_of(http).reply(http, _merged(http, question, common))


@router.post(
    "/grid",
    tags=["Searches"],
    response_model=replies.Grid,
    responses=documented(*_NAMED, errors.TooLarge, errors.NotLoaded),
    summary="Solve crossing slots, or fill a grid",
)
async def grid(
    http: Request,
    question: Annotated[requests.GridRequest, Body(examples=[_GRID])],
    common: Annotated[requests.Search, Query()],
) -> Response:
    """Each slot's candidates, ranked by what crosses them, and whole fills if `fills` asks."""
    return await backend_of(http).reply(http, _merged(http, question, common))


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


def _merged(http: Request, question: S, common: requests.Search) -> S:
    """The common parameters may come in the query string too. The body has the last word."""
    names = set(http.query_params) - question.model_fields_set
    return question.model_copy(update={name: getattr(common, name) for name in names})
