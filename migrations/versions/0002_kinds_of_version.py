"""Each version says what kind of data it holds.

Additive: a server that reads schema 0001 by its columns' names is not disturbed.
"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    columns = sa.inspect(op.get_bind()).get_columns("versions")
    if "kind" not in {column["name"] for column in columns}:
        op.add_column(
            "versions", sa.Column("kind", sa.String(32), nullable=False, server_default="word list")
        )
    op.execute(
        "UPDATE versions SET kind = 'definitions'"
        " WHERE id IN (SELECT version FROM dictionaries WHERE name = '@wordnet')"
    )
