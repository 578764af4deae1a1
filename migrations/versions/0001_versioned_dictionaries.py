"""Named, versioned dictionaries, with their indexes, senses and packs.

MySQL commits each DDL statement, so every step can be run again after an interruption.
"""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import mysql

revision = "0001"
down_revision = None


def upgrade() -> None:
    long_text = sa.Text().with_variant(mysql.LONGTEXT(), "mysql")
    _create(
        "dictionaries",
        {"name": sa.String(64)},
        {"version": sa.Integer()},
        sa.UniqueConstraint("version", name="uq_dictionaries_version"),
    )
    _create(
        "versions",
        {"id": sa.Integer()},
        {
            "digest": sa.String(64),
            "loaded_at": sa.String(32),
            "senses": sa.Integer(),
            "alphabet": sa.Text(),
            "sources": long_text,
            "census": long_text,
        },
        sqlite_autoincrement=True,  # an id is never used twice
    )
    _create(
        "words",
        {"version": sa.Integer(), "length": sa.SmallInteger(), "ranking": sa.Integer()},
        {
            "letters": sa.String(64),
            "signature": sa.String(64),
            "score": sa.SmallInteger(),
            "weight": sa.Double(),
            "tags": sa.SmallInteger(),
            "spellings": sa.String(4000),
            "enumerations": sa.String(4000),
        },
        sqlite_with_rowid=False,
    )
    if not sa.inspect(op.get_bind()).has_index("words", "ix_words_signature"):
        op.create_index("ix_words_signature", "words", ["version", "length", "signature"])
    _create(
        "rotations",
        {
            "version": sa.Integer(),
            "length": sa.SmallInteger(),
            "shift": sa.SmallInteger(),
            "rotated": sa.String(64),
        },
        {"ranking": sa.Integer()},
        sqlite_with_rowid=False,
    )
    _create(
        "senses",
        {"version": sa.Integer(), "id": sa.Integer()},
        {"part_of_speech": sa.String(16), "definition": sa.Text()},
        sqlite_with_rowid=False,
    )
    _create(
        "forms",
        {"version": sa.Integer(), "letters": sa.String(64), "ranking": sa.Integer()},
        {"sense": sa.Integer(), "lemma": sa.String(255)},
        sqlite_with_rowid=False,
    )
    _create(
        "packs",
        {"version": sa.Integer(), "name": sa.String(32), "part": sa.Integer()},
        {"data": sa.LargeBinary().with_variant(mysql.MEDIUMBLOB(), "mysql")},
    )


def _create(
    name: str, key: dict[str, Any], rest: dict[str, Any], *constraints: Any, **options: Any
) -> None:
    # Servers' default collations differ, and the usual one makes año equal ano.
    mariadb = getattr(op.get_bind().dialect, "is_mariadb", False)
    op.create_table(
        name,
        *(
            sa.Column(column, kind, primary_key=column in key, nullable=False)
            for column, kind in (key | rest).items()
        ),
        *constraints,
        if_not_exists=True,
        mysql_engine="InnoDB",
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_nopad_bin" if mariadb else "utf8mb4_0900_bin",
        **options,
    )
