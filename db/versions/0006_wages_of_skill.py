"""What each ship's skilled people draw a day, so that a fleet's wages stay quick to total."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("ship", sa.Column("skill_wages", sa.Integer, nullable=False, server_default="0"))
    op.drop_index("ix_ship_muster", "ship")
    figures = ["hands", "cost", "weapons", "skill_wages"]
    op.create_index("ix_ship_muster", "ship", ["fleet_id", "stamp", "standing", *figures])
