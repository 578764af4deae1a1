"""Database URLs, and errors as one line with no password."""

import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError

from service.errors import BadSetting

_EXAMPLES = "Write mysql://USER:PASSWORD@HOST:3306/SCHEMA or sqlite:///PATH."


def parse_url(text: str) -> sa.URL:
    try:
        url = sa.make_url(text)
    except (ArgumentError, ValueError):
        raise bad_url(f"is not a database URL. {_EXAMPLES}") from None
    if "@" in (url.host or "") + (url.database or "") and not is_sqlite(url):
        raise bad_url("has a second @. In a password, write it as %40.")
    if repeated := [name for name, value in url.query.items() if not isinstance(value, str)]:
        raise bad_url(f"has {repeated[0]} twice. Give it once.")
    if url.drivername in ("mysql", "mysql+pymysql", "mariadb", "mariadb+pymysql"):
        if not url.database:
            raise bad_url(f"names no schema. {_EXAMPLES}")
        return url.set(drivername="mysql+pymysql").update_query_dict({"charset": "utf8mb4"})
    if url.drivername not in ("sqlite", "sqlite+pysqlite"):
        raise bad_url(f"cannot use {url.drivername}. {_EXAMPLES}")
    if url.database in (None, "", ":memory:"):
        raise bad_url(f"names no SQLite file. {_EXAMPLES}")
    return url


def bad_url(fault: str) -> BadSetting:
    return BadSetting(f"ANAGRID_DATABASE_URL {fault}")


def is_sqlite(url: sa.URL) -> bool:
    return url.get_backend_name() == "sqlite"


def explain(url: sa.URL, error: BaseException) -> str:
    """One line, for an operator, on why the database could not be used."""
    cause = getattr(error, "orig", None) or error
    reason = " ".join(str(cause.args[-1] if cause.args else cause).split())
    shown = url.set(query={}).render_as_string(hide_password=True)
    return f"Cannot use the database at {shown}: {reason or 'the connection was lost'}"
