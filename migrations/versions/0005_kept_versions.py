"""A table for the version that each name had before its last load or drop."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    is_mariadb = getattr(op.get_bind().dialect, "is_mariadb", False)
    op.create_table(
        "kept_versions",
        sa.Column("name", sa.String(64), primary_key=True),
        sa.Column("version", sa.Integer),
        if_not_exists=True,
        mysql_engine="InnoDB",
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_nopad_bin" if is_mariadb else "utf8mb4_0900_bin",
    )
