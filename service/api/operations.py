"""The routes that orchestrators and monitoring call."""

from operator import attrgetter
from typing import Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from typing_extensions import TypedDict

from service.api.backend import backend_of, uncached
from service.api.problems import documented
from service.errors import NotReady, Overloaded, Unavailable, UnknownDictionary
from service.snapshot.library import Library, Snapshot
from service.store.lookups import Lookup
from service.words.criteria import Criteria

router = APIRouter(tags=["Operations"], generate_unique_id_function=attrgetter("name"))


class Health(TypedDict):
    """A reply that means all is well."""

    status: Literal["ok"]


@router.get("/healthz", summary="Is the process alive?")
async def healthz() -> Health:
    """Answers without touching the database."""
    return {"status": "ok"}


@router.get(
    "/readyz",
    response_model=Health,
    responses=documented(Unavailable, NotReady, Overloaded),
    summary="Can it answer?",
)
async def readyz(http: Request) -> Response:
    """Reads a word of the default dictionary, which proves the database and its schema too."""
    backend = backend_of(http)
    if backend.library.resident(None):  # lookups can be answered, whatever the database is doing
        return uncached(await healthz())
    reply = await backend.report(check_ready)
    if backend.settings.lookups == "memory" and not backend.library.resident(None):
        raise NotReady("The dictionary is still being read into memory. Try again shortly.")
    return reply


@router.get("/metrics", response_class=PlainTextResponse, summary="Prometheus metrics")
async def metrics(http: Request) -> Response:
    """Summed over all the workers."""
    backend = backend_of(http)
    try:
        versions = await backend.query(backend.library.catalog.dictionaries)
    except Unavailable:
        versions = None
    return Response(backend.metrics.exposition(versions), media_type=CONTENT_TYPE_PLAIN_0_0_4)


def check_ready(library: Library) -> Health:
    def read_a_word(snapshot: Snapshot) -> None:
        for version in snapshot.layers.versions:
            Lookup(version, Criteria(max_length=min(version.stats.sizes))).best(-1, 1)

    try:
        library.read(None, read_a_word)
    except UnknownDictionary as problem:
        raise NotReady(str(problem)) from None
    return {"status": "ok"}
