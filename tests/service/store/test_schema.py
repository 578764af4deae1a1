import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from loaders.database.writer import open_writer
from loaders.job import LoadError
from service.store.catalog import SCHEMA_REVISION
from service.store.tables import metadata
from tests.support.dictionaries import load_text
from tests.support.mysql import execute


def test_the_migrations_make_exactly_the_tables(url):
    with open_writer(url, print) as writer:
        context = MigrationContext.configure(writer.connection, opts={"compare_type": True})
        assert compare_metadata(context, metadata) == []
        assert context.get_current_revision() == SCHEMA_REVISION
        inspector = sa.inspect(writer.connection)
        for table in metadata.tables.values():
            key = inspector.get_pk_constraint(table.name)["constrained_columns"]
            assert key == table.primary_key.columns.keys()


def test_another_programs_table_is_left_alone(url):
    execute(url, "CREATE TABLE words (word TEXT)", "INSERT INTO words VALUES ('mine')")
    with pytest.raises(LoadError, match="table named words"):
        load_text(url, "cat")
    assert execute(url, "SELECT * FROM words") == [("mine",)]
