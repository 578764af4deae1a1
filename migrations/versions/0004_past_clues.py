"""A table for the clues of a clue bank. Additive."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    bind = op.get_bind()
    if sa.inspect(bind).has_table("clues"):
        return
    is_mariadb = getattr(bind.dialect, "is_mariadb", False)
    op.create_table(
        "clues",
        sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("letters", sa.String(64), primary_key=True),
        sa.Column("ranking", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("clue", sa.String(500), nullable=False),
        sa.Column("uses", sa.Integer, nullable=False),
        sa.Column("year", sa.SmallInteger, nullable=False),
        sa.Column("publication", sa.String(64), nullable=False),
        sa.Column("tags", sa.SmallInteger, nullable=False),
        sqlite_with_rowid=False,
        mysql_engine="InnoDB",
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_nopad_bin" if is_mariadb else "utf8mb4_0900_bin",
    )
