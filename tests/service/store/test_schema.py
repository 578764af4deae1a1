import gzip
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from loaders.errors import LoadError
from loaders.publishing.writer import open_writer
from service.errors import NotReady
from service.puzzles.requests import (
    AnagramsRequest,
    CrosswordRequest,
    PhrasesRequest,
    RackRequest,
    WordRequest,
)
from service.store.revisions import SCHEMA_REVISION
from service.store.tables import metadata
from tests.support.dictionaries import asking, load_text
from tests.support.mysql import execute

RELEASED = Path(__file__).parents[2] / "released"


def test_the_migrations_make_exactly_the_tables(url):
    with open_writer(url, print) as writer:
        context = MigrationContext.configure(writer.connection, opts={"compare_type": True})
        assert compare_metadata(context, metadata) == []
        assert context.get_current_revision() == SCHEMA_REVISION
        inspector = sa.inspect(writer.connection)
        for table in metadata.tables.values():
            key = inspector.get_pk_constraint(table.name)["constrained_columns"]
            assert key == table.primary_key.columns.keys()


def test_a_newer_schema_is_refused_by_readers_and_writers(url):
    load_text(url, "cat")
    execute(url, "UPDATE alembic_version SET version_num = '9999'")
    with asking(url) as ask, pytest.raises(NotReady, match="Upgrade Anagrid"):
        ask(AnagramsRequest, letters="cat")
    with pytest.raises(LoadError, match="Upgrade Anagrid"):
        load_text(url, "dog")


def test_another_programs_table_is_left_alone(url):
    execute(url, "CREATE TABLE words (word TEXT)", "INSERT INTO words VALUES ('mine')")
    with pytest.raises(LoadError, match="table named words"):
        load_text(url, "cat")
    assert execute(url, "SELECT * FROM words") == [("mine",)]


@pytest.mark.parametrize("revision", ["0001"])
def test_a_released_database_opens_whole(url, engine, revision):
    stored = gzip.decompress((RELEASED / f"{revision}.{engine}.gz").read_bytes())
    if engine == "sqlite":
        Path(sa.make_url(url).database).write_bytes(stored)
    else:
        dump = stored.decode()
        if "MariaDB" in execute(url, "SELECT VERSION()")[0][0]:
            dump = dump.replace("utf8mb4_0900_bin", "utf8mb4_nopad_bin")
        execute(url, *filter(str.strip, dump.split(";\n")))
    with open_writer(url, print), asking(url) as ask:
        assert ask(CrosswordRequest, pattern="*", total=True)["total"] == 45
        assert ask.words(AnagramsRequest, letters="lorac") == ["carol", "coral", "Carlo", "calor"]
        assert ask.words(CrosswordRequest, pattern="??ic") == ["laic"]
        assert ask.words(CrosswordRequest, enumeration="3,5") == ["ice cream"]
        assert ask.words(RackRequest, letters="tesk") == ["set"]
        assert ask(PhrasesRequest, letters="dormitory")["results"][0]["phrase"] == "dirty room"
        assert ask(WordRequest, word="geese")["definitions"][0]["lemma"] == "goose"
        assert ask.words(CrosswordRequest, pattern="?a??", clue="Not of the clergy")[0] == "laic"
        assert ask.words(CrosswordRequest, dictionary="es", pattern="a?o") == ["año", "ano"]
        assert (
            ask(WordRequest, dictionary="es", word="AÑO")["definitions"][0]["definition"]
            == "doce meses"
        )
