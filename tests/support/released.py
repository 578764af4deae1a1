"""What released versions wrote and answered."""

import gzip
import json
from pathlib import Path

import sqlalchemy as sa

from tests.support.mysql import execute

_FOLDER = Path(__file__).parents[1] / "released"
REVISIONS = sorted({path.name.partition(".")[0] for path in _FOLDER.glob("*.sqlite.gz")})


def restore(url, revision):
    """Fills an empty database: `en`, `es` and a small WordNet."""
    engine = sa.make_url(url).get_backend_name()
    stored = gzip.decompress((_FOLDER / f"{revision}.{engine}.gz").read_bytes())
    if engine == "sqlite":
        Path(sa.make_url(url).database).write_bytes(stored)
        return
    dump = stored.decode()
    if "MariaDB" in execute(url, "SELECT VERSION()")[0][0]:
        dump = dump.replace("utf8mb4_0900_bin", "utf8mb4_nopad_bin")
    execute(url, *filter(str.strip, dump.split(";\n")))


def recorded_replies():
    """Release 1.0.0's, on the database of schema 0001."""
    lines = (_FOLDER / "1.0.0-replies.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]
