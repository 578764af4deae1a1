"""Each form says whether its sense is offensive, and whether it can be a short definition.

Additive. Definitions that are already loaded get no flags until they are loaded again.
"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    columns = sa.inspect(op.get_bind()).get_columns("forms")
    if "flags" not in {column["name"] for column in columns}:
        op.add_column(
            "forms", sa.Column("flags", sa.SmallInteger, nullable=False, server_default="0")
        )
