"""The campaign's tables. The schema itself comes from the migrations, which a test holds to these.

Ids are never used again, so an undo cannot land on somebody else's row.
"""

from typing import Any

from sqlalchemy import JSON
from sqlmodel import Field, SQLModel

_FRESH_IDS = {"sqlite_autoincrement": True}


class Row(SQLModel):
    id: int = Field(default=None, primary_key=True)


class CatalogueRow(Row, table=True):
    __tablename__ = "catalogue_entry"
    __table_args__ = _FRESH_IDS

    ruleset: str
    table_key: str
    entry_id: str
    name: str
    numbers: dict[str, Any] = Field(sa_type=JSON)
    origins: dict[str, str] = Field(sa_type=JSON)


class DesignRow(Row, table=True):
    __tablename__ = "design"
    __table_args__ = _FRESH_IDS

    design: dict[str, Any] = Field(sa_type=JSON)


class FleetRow(Row, table=True):
    __tablename__ = "fleet"
    __table_args__ = _FRESH_IDS

    name: str
    notes: str = ""


class ShipRow(Row, table=True):
    """A snapshot of a design, which also holds her name, and the condition that she is in."""

    __tablename__ = "ship"
    __table_args__ = _FRESH_IDS

    fleet_id: int = Field(foreign_key="fleet.id", index=True)
    design: dict[str, Any] = Field(sa_type=JSON)
    #: The name of the design that she was built to.
    class_name: str
    losses: dict[str, int] = Field(default_factory=dict, sa_type=JSON)
    notes: str = ""


class EncounterRow(Row, table=True):
    __tablename__ = "encounter"
    __table_args__ = _FRESH_IDS

    name: str
    setup: dict[str, Any] = Field(sa_type=JSON)
