"""Keeps the table of stored indexes in step with what is live."""

from collections.abc import Sequence

import sqlalchemy as sa

from loaders.database.writer import Writer
from service.store import tables
from service.store.indexes import Index
from service.store.packs import cut_into_parts


def store_indexes(writer: Writer, wanted: Sequence[Index[object]]) -> bool:
    """Adds those that are missing, and deletes all others. Returns whether it added any."""
    table, connection = tables.indexes, writer.connection
    stored = set(connection.scalars(sa.select(table.c.digest).distinct()))
    by_digest = {index.digest: index for index in wanted}
    for digest in stored - by_digest.keys():
        connection.execute(table.delete().where(table.c.digest == digest))
        writer.commit()
    if missing := [digest for digest in by_digest if digest not in stored]:
        writer.say("Preparing the indexes that searches start from")
    for digest in missing:  # each in one transaction, so that none is read in part
        for part, data in enumerate(cut_into_parts(by_digest[digest].make())):
            connection.execute(table.insert().values(digest=digest, part=part, data=data))
        writer.commit()
    writer.sweep()
    return bool(missing)
