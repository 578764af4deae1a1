"""Which revisions of the schema this release can read.

A revision is four digits, and the first two are its generation. Migrations within a generation only
add, so a server reads every revision of its own generation, older or newer than itself. A migration
that would break a running server starts the next generation.
"""

import re

from service.errors import NotReady, Unmigrated

SCHEMA_REVISION = "0004"
"""The one that this release writes."""


def check_readable(revision: str | None) -> None:
    if revision is None:
        raise Unmigrated
    if not re.fullmatch(f"{SCHEMA_REVISION[:2]}[0-9]{{2}}", revision):
        raise NotReady(f"The database has a newer schema ({revision}). Upgrade Anagrid.")


def kind_column(revision: str) -> str:
    """SQL for the kind of version `v`, published as `d`. Schema 0001 tells it only by the name."""
    if revision == "0001":
        return "CASE WHEN d.name = '@wordnet' THEN 'definitions' ELSE 'word list' END"
    return "v.kind"


def form_flags_column(revision: str) -> str:
    """SQL for the flags of form `f`."""
    return "0" if revision < "0003" else "f.flags"
