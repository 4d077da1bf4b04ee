"""The campaign's tables. The schema itself comes from the migrations, which a test holds to these.

Ids are never used again, so an undo cannot land on somebody else's row.
"""

from typing import Any

from sqlalchemy import JSON, Index
from sqlmodel import Field, SQLModel

_FRESH_IDS = {"sqlite_autoincrement": True}
MAX_DAY = 9_999_999
#: The most that one entry may move either way, in hundredths: a million million.
MAX_AMOUNT = 10**14
#: The columns of a ship that follow from the rest, so may be renewed behind the back of undo.
WORKED_OUT = frozenset({"stamp", "hands", "cost", "weapons", "skill_wages"})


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
    gm_notes: str = ""
    pays_wages: bool = True
    #: True of a new fleet, which pays no wages until money first comes in.
    awaits_treasury: bool = True


class ShipRow(Row, table=True):
    """A snapshot of a design, which also holds her name, and the condition that she is in."""

    __tablename__ = "ship"
    __table_args__ = (
        Index(
            "ix_ship_muster",
            "fleet_id",
            "stamp",
            "standing",
            "hands",
            "cost",
            "weapons",
            "skill_wages",
        ),
        _FRESH_IDS,
    )

    fleet_id: int = Field(foreign_key="fleet.id", index=True)
    design: dict[str, Any] = Field(sa_type=JSON)
    #: The name of the design that she was built to.
    class_name: str
    losses: dict[str, int] = Field(default_factory=dict, sa_type=JSON)
    notes: str = ""
    gm_notes: str = ""
    #: "afloat", "captured" or "sunk".
    standing: str = "afloat"
    #: The day that she leaves the yard, and the points by track that are put right then.
    ready_day: int | None = Field(default=None, index=True)
    work: dict[str, int] = Field(default_factory=dict, sa_type=JSON)
    #: Her figures, so that a fleet can be totalled without reading its designs. They count only
    #: while the stamp is that of the rules in force: see `campaign.totals`.
    stamp: str = ""
    hands: int = 0
    cost: int = 0
    weapons: int = 0
    #: In hundredths a day, on top of the common wage of her hands.
    skill_wages: int = 0


class RefitRow(Row, table=True):
    """The draft of a ship's refit, until it is carried out or thrown away."""

    __tablename__ = "refit"
    __table_args__ = _FRESH_IDS

    ship_id: int = Field(foreign_key="ship.id", index=True, unique=True)
    design: dict[str, Any] = Field(sa_type=JSON)


class EncounterRow(Row, table=True):
    __tablename__ = "encounter"
    __table_args__ = _FRESH_IDS

    name: str
    setup: dict[str, Any] = Field(sa_type=JSON)


class CalendarRow(Row, table=True):
    """The campaign's date. There is always exactly one."""

    __tablename__ = "calendar"
    __table_args__ = _FRESH_IDS

    day: int
    label: str
    #: The game's own calendar, as `model.own_calendar` packs it. Empty if there is none.
    own: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)


class LedgerRow(Row, table=True):
    """A sum paid or received.

    It outlives its fleet, so it has the fleet's name and no foreign key.
    """

    __tablename__ = "ledger_entry"
    __table_args__ = (
        Index("ix_ledger_entry_balance", "fleet_id", "currency", "day", "amount"),
        _FRESH_IDS,
    )

    day: int
    fleet_id: int = Field(index=True)
    fleet_name: str
    currency: str
    #: In hundredths. Money paid out is negative.
    amount: int
    text: str


class LogRow(Row, table=True):
    """An entry in the log.

    It outlives its ship and its fleet, so it has their names and no foreign keys.
    """

    __tablename__ = "log_entry"
    __table_args__ = (
        Index("ix_log_entry_fleet", "fleet_id", "day"),
        Index("ix_log_entry_ship", "ship_id", "day"),
        _FRESH_IDS,
    )

    day: int = Field(index=True)
    fleet_id: int | None
    fleet_name: str
    ship_id: int | None
    ship_name: str
    kind: str
    text: str
    gm_notes: str = ""
    #: All that a search looks in, with its case folded: SQLite folds only ASCII.
    words: str


class BattleRow(Row, table=True):
    """A fight whose result has been applied, so that it cannot be applied again."""

    __tablename__ = "battle"
    __table_args__ = _FRESH_IDS

    key: str = Field(index=True, unique=True)
    day: int


class TableBattleRow(Row, table=True):
    """A battle played at the table. It has its own copy of its rules and of its ships."""

    __tablename__ = "table_battle"
    __table_args__ = _FRESH_IDS

    name: str
    #: That of its `BattleRow`, once its result has been applied.
    key: str
    day: int
    #: What never changes: its ruleset, catalogue and scenario.
    terms: dict[str, Any] = Field(sa_type=JSON)
    #: How this table likes to play, such as who rolls the dice.
    habits: dict[str, Any] = Field(sa_type=JSON)
    #: The number of the moment that it stands at. Any later ones have been undone.
    reached: int


class TableMomentRow(Row, table=True):
    """One moment of such a battle, as what changed since the one before."""

    __tablename__ = "table_moment"
    __table_args__ = (
        Index("ix_table_moment_place", "battle_id", "number", unique=True),
        _FRESH_IDS,
    )

    battle_id: int = Field(foreign_key="table_battle.id")
    number: int
    record: dict[str, Any] = Field(sa_type=JSON)


class SparringRow(Row, table=True):
    """A sparring partner. It has no foreign keys, so it is still there if a deletion is undone."""

    __tablename__ = "sparring"
    __table_args__ = _FRESH_IDS

    #: Whose partner: a ruleset's id, or a table's name and a row's id, as in "design 12".
    subject: str = Field(index=True, unique=True)
    partner_table: str
    partner_id: int
    partner_name: str
