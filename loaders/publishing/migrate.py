"""Brings a database's schema up to date."""

from pathlib import Path

import sqlalchemy as sa

import migrations
from loaders.errors import LoadError
from service.store.revisions import SCHEMA_REVISION
from service.store.tables import metadata


def upgrade(connection: sa.Connection) -> None:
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

    from alembic import command, config, util  # noqa: PLC0415 - slow to import, seldom needed

    settings = config.Config(attributes={"connection": connection})
    folder = str(Path(migrations.__file__).parent)
    settings.set_main_option("script_location", folder.replace("%", "%%"))
    connection.commit()
    try:
        command.upgrade(settings, "head")
    except util.CommandError:
        raise LoadError(
            f"The database has a schema ({revision}) that this release does not know. "
            "Upgrade Anagrid."
        ) from None
    connection.commit()
