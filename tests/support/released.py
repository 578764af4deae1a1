"""What released versions wrote and answered."""

import gzip
import json
from pathlib import Path

import sqlalchemy as sa

from service.store.catalog import SCHEMA_REVISION
from tests.support.mysql import execute

FOLDER = Path(__file__).parents[1] / "released"
RELEASES = {"1.0.0": "0001", "1.1.0": "0004", "1.2.0": "0011"}
"""Each one's schema."""
REVISIONS = sorted(set(RELEASES.values()))
OLD_REVISIONS = [each for each in REVISIONS if each != SCHEMA_REVISION]


def restore(url, revision):
    """Fills an empty database with `en`, `es` and a small WordNet.

    From schema 0004 it has a clue bank. From 0011 it has a clue book, German definitions from
    Wiktionary, and the version of `es` before this one.
    """
    engine = sa.make_url(url).get_backend_name()
    stored = gzip.decompress((FOLDER / f"{revision}.{engine}.gz").read_bytes())
    if engine == "sqlite":
        Path(sa.make_url(url).database).write_bytes(stored)
        return
    dump = stored.decode()
    if "MariaDB" in execute(url, "SELECT VERSION()")[0][0]:
        dump = dump.replace("utf8mb4_0900_bin", "utf8mb4_nopad_bin")
    execute(url, *filter(str.strip, dump.split(";\n")))


def recorded_replies(release):
    """On the database of its schema."""
    lines = (FOLDER / f"{release}-replies.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def released_schema(release):
    return json.loads((FOLDER / f"{release}-openapi.json").read_bytes())
