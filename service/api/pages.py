"""The solver page and the OpenAPI page. Neither loads anything from another host."""

from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

_WEB = Path(__file__).parent.parent / "web"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
# Swagger UI draws its icons from data: URLs.
_DOCS_POLICY = _POLICY.replace("img-src 'self'", "img-src 'self' data:")


class _Revalidated(StaticFiles):
    """Otherwise a browser may mix one release's scripts with the next one's page."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        return response


def install(app: FastAPI) -> None:
    app.mount("/static", _Revalidated(directory=_WEB / "static"))
    app.mount("/swagger", _Revalidated(packages=[("fastapi_swagger", "resources")]))

    @app.get("/", include_in_schema=False)
    async def solver() -> FileResponse:
        return _page("index.html", _POLICY)

    @app.get("/docs", include_in_schema=False)
    async def docs() -> FileResponse:
        return _page("docs.html", _DOCS_POLICY)


def _page(name: str, policy: str) -> FileResponse:
    headers = {"Content-Security-Policy": policy, "Cache-Control": "no-cache"}
    return FileResponse(_WEB / name, headers=headers)
