"""Fleets and the ships in them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlmodel import Session, col, func, select

from designer.campaign.campaign import Action, Campaign, require
from designer.model.condition import Combatant, Losses
from designer.model.design import Design
from designer.model.errors import Refusal
from designer.model.words import clean_name, counted
from designer.store.packing import pack_design, unpack_design
from designer.store.tables import FleetRow, ShipRow

FLEETS, SHIPS = str(FleetRow.__tablename__), str(ShipRow.__tablename__)


@dataclass(frozen=True)
class Fleet:
    id: int
    name: str
    notes: str
    ship_count: int


@dataclass(frozen=True)
class Ship:
    id: int
    fleet_id: int
    design: Design
    class_name: str
    losses: Losses
    notes: str

    @property
    def name(self) -> str:
        return self.design.name

    @property
    def combatant(self) -> Combatant:
        return Combatant(self.design, self.losses)


def ship_from(row: ShipRow) -> Ship:
    return Ship(
        row.id, row.fleet_id, unpack_design(row.design), row.class_name, row.losses, row.notes
    )


def ship_row(fleet: FleetRow, design: Design, name: str) -> ShipRow:
    """She takes a copy of the design, so nothing done to the library can change her."""
    snapshot = pack_design(replace(design, name=clean_name(name)))
    return ShipRow(fleet_id=fleet.id, design=snapshot, class_name=design.name)


def fleets(campaign: Campaign) -> list[Fleet]:
    with campaign.reading() as session:
        by_fleet = select(ShipRow.fleet_id, func.count()).group_by(col(ShipRow.fleet_id))
        counts = dict(session.exec(by_fleet).all())
        rows = session.exec(select(FleetRow).order_by(col(FleetRow.id)))
        return [Fleet(row.id, row.name, row.notes, counts.get(row.id, 0)) for row in rows]


def ships(campaign: Campaign, fleet_id: int) -> list[Ship]:
    with campaign.reading() as session:
        return [ship_from(row) for row in _ship_rows(session, fleet_id)]


def find_ship(campaign: Campaign, ship_id: int) -> Ship | None:
    with campaign.reading() as session:
        row = session.get(ShipRow, ship_id)
        return ship_from(row) if row else None


def add_fleet(campaign: Campaign, name: str) -> int:
    with campaign.action(f"add {name.strip()}") as action:
        return action.about(action.add(FleetRow(name=_free_name(action.session, name)))).id


def rename_fleet(campaign: Campaign, fleet_id: int, name: str) -> None:
    with campaign.action("rename a fleet") as action:
        fleet = action.about(require(action.session, FleetRow, fleet_id))
        action.name = f"rename {fleet.name}"
        fleet.name = _free_name(action.session, name, but=fleet_id)


def set_fleet_notes(campaign: Campaign, fleet_id: int, notes: str) -> None:
    with campaign.action("edit a fleet's notes", (FLEETS, fleet_id, "notes")) as action:
        action.about(require(action.session, FleetRow, fleet_id)).notes = notes


def remove_fleet(campaign: Campaign, fleet_id: int) -> None:
    with campaign.action("remove a fleet") as action:
        fleet = action.about(require(action.session, FleetRow, fleet_id))
        action.name = f"remove {fleet.name}"
        for row in _ship_rows(action.session, fleet_id):
            action.session.delete(row)
        action.session.flush()
        action.session.delete(fleet)


def add_ships(
    campaign: Campaign, fleet_name: str, built: Sequence[tuple[str, Design]]
) -> list[int]:
    """Build a named ship to each design, in the fleet of that name, which is made if it is new."""
    what = built[0][0] if len(built) == 1 else counted(len(built), "ship")
    with campaign.action(f"add {what} to {fleet_name.strip()}") as action:
        fleet = fleet_named(action, fleet_name)
        return [
            action.about(action.add(ship_row(fleet, design, name))).id for name, design in built
        ]


def fleet_named(action: Action, name: str) -> FleetRow:
    return _named(action.session, name) or action.add(FleetRow(name=clean_name(name, "fleet name")))


def rename_ship(campaign: Campaign, ship_id: int, name: str) -> None:
    with campaign.action("rename a ship") as action:
        row = action.about(require(action.session, ShipRow, ship_id))
        action.name = f"rename {row.design['name']}"
        row.design = row.design | {"name": clean_name(name)}


def set_ship_notes(campaign: Campaign, ship_id: int, notes: str) -> None:
    with campaign.action("edit a ship's notes", (SHIPS, ship_id, "notes")) as action:
        action.about(require(action.session, ShipRow, ship_id)).notes = notes


def move_ships(campaign: Campaign, ship_ids: Sequence[int], fleet_id: int) -> None:
    with campaign.action("move ships") as action:
        fleet = require(action.session, FleetRow, fleet_id)
        rows = [action.about(require(action.session, ShipRow, each)) for each in ship_ids]
        action.name = f"move {_in_words(rows)} to {fleet.name}"
        for row in rows:
            row.fleet_id = fleet_id


def remove_ships(campaign: Campaign, ship_ids: Sequence[int]) -> None:
    with campaign.action("remove ships") as action:
        rows = [action.about(require(action.session, ShipRow, each)) for each in ship_ids]
        action.name = f"remove {_in_words(rows)}"
        for row in rows:
            action.session.delete(row)


def _in_words(rows: Sequence[ShipRow]) -> str:
    return str(rows[0].design["name"]) if len(rows) == 1 else counted(len(rows), "ship")


def _ship_rows(session: Session, fleet_id: int) -> Sequence[ShipRow]:
    in_fleet = select(ShipRow).where(ShipRow.fleet_id == fleet_id)
    return session.exec(in_fleet.order_by(col(ShipRow.id))).all()


def _named(session: Session, name: str) -> FleetRow | None:
    wanted = name.strip().casefold()
    return next(
        (row for row in session.exec(select(FleetRow)) if row.name.casefold() == wanted), None
    )


def _free_name(session: Session, name: str, but: int | None = None) -> str:
    """The command line finds a fleet by its name, so no two may share one."""
    other = _named(session, name)
    if other and other.id != but:
        raise Refusal(f"There is already a fleet named {other.name}.")
    return clean_name(name, "fleet name")
