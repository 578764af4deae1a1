"""What the migrations that rewrite stored data share. It must go on serving all of them."""

import hashlib
import io
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import sqlalchemy as sa
from alembic import op

_PART_BYTES = 500_000
_ROWS_PER_STATEMENT = 900

Arrays = dict[str, Any]


def run(sql: str, **parameters: Any) -> Sequence[Any]:
    """A parameter that is a list is expanded, for IN."""
    lists: list[Any] = [
        sa.bindparam(n, expanding=True) for n, v in parameters.items() if isinstance(v, list)
    ]
    result = op.get_bind().execute(sa.text(sql).bindparams(*lists), parameters)
    return result.all() if result.returns_rows else []


def live_versions(kind: str) -> Iterator[tuple[Any, bool]]:
    """Each one's row, and whether it is English."""
    sql = "SELECT v.* FROM versions v JOIN dictionaries d ON d.version = v.id WHERE kind = :kind"
    for version in run(sql, kind=kind):
        yield version, json.loads(version.alphabet)["language"] == "en"


def read_pack(version: int, name: str) -> Arrays:
    sql = "SELECT data FROM packs WHERE version = :version AND name = :name ORDER BY part"
    if not (parts := run(sql, version=version, name=name)):
        return {}
    with np.load(io.BytesIO(b"".join(data for (data,) in parts))) as arrays:
        return dict(arrays)


def write_pack(version: int, name: str, arrays: Arrays) -> None:
    archive = io.BytesIO()
    np.savez(archive, **arrays)
    archive.seek(0)
    run("DELETE FROM packs WHERE version = :version AND name = :name", version=version, name=name)
    for part, data in enumerate(iter(lambda: archive.read(_PART_BYTES), b"")):
        sql = "INSERT INTO packs (version, name, part, data) VALUES (:version, :name, :part, :data)"
        run(sql, version=version, name=name, part=part, data=data)


def lines_of(packed: Any) -> list[str]:
    return str(packed.tobytes().decode()).split("\n")[:-1]


def entries_of(version: int, length: int) -> Sequence[Any]:
    """In the order of their shelf."""
    sql = "SELECT ranking, letters, spellings, tags FROM words WHERE version = :v AND length = :n"
    return run(f"{sql} ORDER BY ranking", v=version, n=length)


def set_tags(version: int, length: int, entries: Iterable[Any], tags: Sequence[int]) -> None:
    """In the table and on the shelf."""
    changed = defaultdict(list)
    for entry, bits in zip(entries, tags, strict=True):
        if bits != entry.tags:
            changed[bits].append(entry.ranking)
    for bits, rankings in changed.items():
        for start in range(0, len(rankings), _ROWS_PER_STATEMENT):
            run(
                "UPDATE words SET tags = :bits"
                " WHERE version = :v AND length = :n AND ranking IN :some",
                bits=bits,
                v=version,
                n=length,
                some=rankings[start : start + _ROWS_PER_STATEMENT],
            )
    wide = np.array(tags, np.uint16)
    halves = {"tags": wide.astype(np.uint8), "knowledge": (wide >> 8).astype(np.uint8)}
    write_pack(version, f"shelf-{length}", read_pack(version, f"shelf-{length}") | halves)


def change_digest(version: Any, revision: str) -> None:
    """So that caches and ETags let go of what it held. Its end says how it was made, and stays."""
    start = hashlib.sha256(f"{version.digest} {revision}".encode()).hexdigest()[:12]
    run(
        "UPDATE versions SET digest = :d WHERE id = :id",
        d=start + version.digest[12:],
        id=version.id,
    )
