"""What the routes share: the dictionaries, and the two pools that answer from them."""

from collections.abc import Callable
from functools import partial

from fastapi import Request, Response
from pydantic_core import to_json

from service.api.lookup_pool import LookupPool
from service.api.metrics import Metrics
from service.api.rendering import Job, render
from service.api.search_pool import SearchPool
from service.puzzles.library import Library
from service.puzzles.questions import is_heavy, seconds_for
from service.puzzles.requests import Question
from service.search.budget import Budget
from service.settings import Settings

_JSON = "application/json"


class Backend:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.metrics = Metrics()
        self.library = Library(settings)
        self.lookups = LookupPool(settings, self.metrics)
        self._searches = SearchPool(settings, self.metrics)
        self._cache_control = f"public, max-age={settings.cache_max_age_s}, must-revalidate"

    async def reply(self, http: Request, question: Question) -> Response:
        cacheable = http.method == "GET"
        job = Job(question, http.headers.get("if-none-match", "") if cacheable else "")
        seconds = seconds_for(question, self.settings)
        if is_heavy(question):
            await self.lookups.run(self.library.catalog.live)  # a hung database ties up no worker
            body, etag = await self._searches.run(job, seconds, lambda: _disconnection(http))
        else:
            body, etag = await self.lookups.run(
                lambda: render(self.library, job, partial(Budget, seconds))
            )
        headers = {"Cache-Control": "no-store"}
        if etag and cacheable:
            headers = {"Cache-Control": self._cache_control, "ETag": etag}
        return Response(body, 200, headers, _JSON) if body else Response(None, 304, headers)

    async def report(self, read: Callable[[Library], object]) -> Response:
        """A reply about the service's own state, which is never cached."""
        body = await self.lookups.run(lambda: to_json(read(self.library)))
        return Response(body, 200, {"Cache-Control": "no-store"}, _JSON)

    async def close(self) -> None:
        await self._searches.close()
        self.lookups.close()
        self.library.close()


def backend_of(http: Request) -> Backend:
    backend: Backend = http.app.state.backend
    return backend


async def _disconnection(http: Request) -> None:
    while (await http.receive())["type"] != "http.disconnect":
        continue
