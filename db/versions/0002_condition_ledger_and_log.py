"""A ship's standing and yard work, refit drafts, the calendar, the ledger, the log and battles."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _widen_fleets_and_ships()
    _create("refit", {"design": sa.JSON}, _ship_reference())
    op.create_index("ix_refit_ship_id", "refit", ["ship_id"], unique=True)

    _create("calendar", {"day": sa.Integer, "label": sa.String})
    op.execute("INSERT INTO calendar (id, day, label) VALUES (1, 1, '')")

    _create(
        "ledger_entry",
        dict.fromkeys(("day", "fleet_id", "amount"), sa.Integer)
        | dict.fromkeys(("fleet_name", "currency", "text"), sa.String),
    )
    op.create_index("ix_ledger_entry_fleet_id", "ledger_entry", ["fleet_id"])
    op.create_index(
        "ix_ledger_entry_balance", "ledger_entry", ["fleet_id", "currency", "day", "amount"]
    )

    _create(
        "log_entry",
        {"day": sa.Integer}
        | dict.fromkeys(("words", "fleet_name", "ship_name", "kind", "text"), sa.String),
        sa.Column("fleet_id", sa.Integer),
        sa.Column("ship_id", sa.Integer),
    )
    op.create_index("ix_log_entry_day", "log_entry", ["day"])
    op.create_index("ix_log_entry_fleet", "log_entry", ["fleet_id", "day"])
    op.create_index("ix_log_entry_ship", "log_entry", ["ship_id", "day"])

    _create("battle", {"key": sa.String, "day": sa.Integer})
    op.create_index("ix_battle_key", "battle", ["key"], unique=True)


def _widen_fleets_and_ships() -> None:
    for table, name, kind, default in (
        ("fleet", "pays_wages", sa.Boolean, "1"),
        ("ship", "standing", sa.String, "afloat"),
        ("ship", "work", sa.JSON, "{}"),
        ("ship", "stamp", sa.String, ""),
        ("ship", "hands", sa.Integer, "0"),
        ("ship", "cost", sa.Integer, "0"),
        ("ship", "weapons", sa.Integer, "0"),
    ):
        op.add_column(table, sa.Column(name, kind, nullable=False, server_default=default))
    op.add_column("ship", sa.Column("ready_day", sa.Integer))
    op.create_index("ix_ship_ready_day", "ship", ["ready_day"])
    op.create_index(
        "ix_ship_muster", "ship", ["fleet_id", "stamp", "standing", "hands", "cost", "weapons"]
    )


def _ship_reference() -> sa.Column[int]:
    return sa.Column("ship_id", sa.Integer, sa.ForeignKey("ship.id"), nullable=False)


def _create(name: str, required: dict[str, type], *others: sa.Column[int]) -> None:
    op.create_table(
        name,
        sa.Column("id", sa.Integer, primary_key=True),
        *others,
        *(sa.Column(column, kind, nullable=False) for column, kind in required.items()),
        sqlite_autoincrement=True,
    )
