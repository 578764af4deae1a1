"""Brings a database's schema up to date."""

from pathlib import Path

import sqlalchemy as sa

import migrations
from loaders.database.session import Session
from loaders.job import LoadError, Say
from service.store.catalog import SCHEMA_REVISION
from service.store.tables import metadata


def upgrade(session: Session, say: Say) -> None:
    connection = session.connection
    tables = set(sa.inspect(connection).get_table_names())
    revision = None
    if "alembic_version" in tables:
        revision = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
    elif taken := tables & set(metadata.tables):
        raise LoadError(
            f"The database already has a table named {min(taken)} that Anagrid did not make. "
            "Give Anagrid a schema of its own."
        )
    if revision == SCHEMA_REVISION:
        return
    if revision and revision > SCHEMA_REVISION:
        raise LoadError(f"The database has a newer schema ({revision}). Upgrade Anagrid.")
    connection.commit()
    if revision:
        say(f"Migrating the database from schema {revision} to {SCHEMA_REVISION}")
        if copy := session.keep_copy(revision):
            say(f"The old database is kept as {copy}. Delete it once you need no way back.")

    from alembic import command, config  # noqa: PLC0415 - slow to import, seldom needed

    settings = config.Config(attributes={"connection": connection})
    folder = str(Path(migrations.__file__).parent)
    settings.set_main_option("script_location", folder.replace("%", "%%"))
    command.upgrade(settings, "head")
    connection.commit()
