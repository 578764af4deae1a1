"""A clue may have a difficulty, as those of the clue book do.

Additive. The clues of a bank get 0, which means that theirs is not known.
"""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    columns = sa.inspect(op.get_bind()).get_columns("clues")
    if "difficulty" not in {column["name"] for column in columns}:
        op.add_column(
            "clues", sa.Column("difficulty", sa.SmallInteger, nullable=False, server_default="0")
        )
