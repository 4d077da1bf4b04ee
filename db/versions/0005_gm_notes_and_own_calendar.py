"""The game master's notes, her own calendar, and fleets that wait for a treasury to pay wages."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for table, name, kind, default in (
        ("fleet", "gm_notes", sa.String, ""),
        ("ship", "gm_notes", sa.String, ""),
        ("log_entry", "gm_notes", sa.String, ""),
        # A fleet that is already there goes on paying its wages, treasury or none.
        ("fleet", "awaits_treasury", sa.Boolean, "0"),
        ("calendar", "own", sa.JSON, "{}"),
    ):
        op.add_column(table, sa.Column(name, kind, nullable=False, server_default=default))
