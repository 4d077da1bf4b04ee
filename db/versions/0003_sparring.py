"""The Shipyard's sparring partners."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "sparring",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("subject", sa.String, nullable=False),
        sa.Column("partner_table", sa.String, nullable=False),
        sa.Column("partner_id", sa.Integer, nullable=False),
        sa.Column("partner_name", sa.String, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_sparring_subject", "sparring", ["subject"], unique=True)
