"""The query plans and query counts behind the lookups. Their answers are checked in lookups/."""

import re

import pytest
import sqlalchemy as sa

from service.lookups.questions import AnagramsRequest, CrosswordRequest
from service.store.urls import parse_url
from tests.support.dictionaries import asking


def statements_of(ask, model, **fields):
    """Every statement on words, rotations or senses that the question runs."""
    database, seen = ask.library.database, []
    run = database.rows
    database.rows = lambda *statement: seen.append(statement) or run(*statement)
    try:
        ask(model, **fields)
    finally:
        del database.rows
    return [each for each in seen if re.search(r"\b(words|rotations|senses)\b \w", each[0])]


@pytest.mark.parametrize(
    ("model", "fields", "table"),
    [
        (AnagramsRequest, {"letters": "lorac"}, "w"),
        (CrosswordRequest, {"pattern": "??ic"}, "r"),
        (CrosswordRequest, {"pattern": "?a?c"}, "r"),
        (CrosswordRequest, {"pattern": "??o?s??r?"}, "r"),
        (CrosswordRequest, {"pattern": "*ology"}, "r"),
        (CrosswordRequest, {"pattern": "un*able"}, "r"),
    ],
)
def test_lookups_read_short_index_ranges(builtin_url, engine, model, fields, table):
    with asking(builtin_url) as ask:
        sql, parameters = statements_of(ask, model, **fields)[-1]
        database = ask.library.database
        explain = "EXPLAIN" if engine == "mysql" else "EXPLAIN QUERY PLAN"
        with sa.create_engine(
            parse_url(builtin_url), poolclass=sa.NullPool
        ).connect() as connection:
            statement = database.dialect.placeholders(f"{explain} {sql}")
            plan = connection.exec_driver_sql(statement, tuple(parameters)).mappings().all()
    if engine == "sqlite":
        seek = "signature=?" if table == "w" else "shift=? AND rotated>? AND rotated<?"
        assert any(
            step["detail"].startswith(f"SEARCH {table}") and seek in step["detail"] for step in plan
        )
    else:
        [step] = [step for step in plan if step["table"] == table]
        assert step["type"] in ("range", "ref")
        assert step["key"] == ("ix_words_signature" if table == "w" else "PRIMARY")
        assert int(step["rows"]) < 12_000
        assert table == "w" or "r.rotated LIKE" in sql


def test_a_lookup_is_one_query_and_definitions_one_more(ask_sample):
    assert len(statements_of(ask_sample, AnagramsRequest, letters="lorac")) == 1
    assert len(statements_of(ask_sample, CrosswordRequest, pattern="la??")) == 1
    assert len(statements_of(ask_sample, CrosswordRequest, pattern="la??", define=True)) == 2


def test_users_text_reaches_sql_only_as_parameters(ask_sample):
    [(sql, _)] = statements_of(ask_sample, CrosswordRequest, pattern="[cdq]at", excludes="qz")
    assert not any(text in sql for text in ("cdq", "'q'", "REGEXP"))
