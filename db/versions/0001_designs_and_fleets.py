"""The catalogue, designs, fleets, ships and encounters."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _table(name: str, *columns: sa.Column[Any]) -> None:
    op.create_table(
        name, sa.Column("id", sa.Integer, primary_key=True), *columns, sqlite_autoincrement=True
    )


def _text(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.String, nullable=False)


def _json(name: str) -> sa.Column[Any]:
    return sa.Column(name, sa.JSON, nullable=False)


def upgrade() -> None:
    _table(
        "catalogue_entry",
        _text("ruleset"),
        _text("table_key"),
        _text("entry_id"),
        _text("name"),
        _json("numbers"),
        _json("origins"),
    )
    _table("design", _json("design"))
    _table("fleet", _text("name"), _text("notes"))
    _table(
        "ship",
        sa.Column("fleet_id", sa.Integer, sa.ForeignKey("fleet.id"), nullable=False, index=True),
        _json("design"),
        _text("class_name"),
        _json("losses"),
        _text("notes"),
    )
    _table("encounter", _text("name"), _json("setup"))
