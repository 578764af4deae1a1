"""Reading a request's headers, without the cost of building Starlette's object for them."""

from starlette.types import Scope


def header(scope: Scope, name: bytes) -> bytes:
    """The first value of a header, or nothing. `name` is in lower case."""
    for each, value in scope.get("headers", ()):
        if each == name:
            return bytes(value)
    return b""


def has_body(scope: Scope) -> bool:
    return bool(header(scope, b"content-length") or header(scope, b"transfer-encoding"))
