"""Fleets and the ships in them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sqlmodel import Session, col, func, select

from designer.campaign.books.bookkeeper import Bookkeeper, Topic, keeping_books, refit_row
from designer.campaign.campaign import Action, Campaign, require
from designer.campaign.fleet.whereabouts import as_built
from designer.campaign.personnel import move_everyone
from designer.campaign.ship import SHIPS, Ship, ship_from
from designer.campaign.totals import FleetTotals, totals_by_fleet
from designer.model.design import Design
from designer.model.errors import Refusal
from designer.model.words import clean_name, counted
from designer.store.tables import FleetRow, ShipRow

FLEETS = str(FleetRow.__tablename__)


@dataclass(frozen=True)
class Fleet:
    id: int
    name: str
    notes: str
    ship_count: int
    pays_wages: bool = True
    #: True of a new fleet, which pays no wages until money first comes in.
    awaits_treasury: bool = False
    gm_notes: str = ""

    @property
    def on_payroll(self) -> bool:
        return self.pays_wages and not self.awaits_treasury


def fleets(campaign: Campaign) -> list[Fleet]:
    with campaign.reading() as session:
        by_fleet = select(ShipRow.fleet_id, func.count()).group_by(col(ShipRow.fleet_id))
        counts = dict(session.exec(by_fleet).all())
        rows = session.connection().execute(select(FleetRow).order_by(col(FleetRow.id)))
        return [
            Fleet(
                row.id,
                row.name,
                row.notes,
                counts.get(row.id, 0),
                row.pays_wages,
                row.awaits_treasury,
                row.gm_notes,
            )
            for row in rows
        ]


def fleet_totals(campaign: Campaign, fleet_id: int) -> FleetTotals:
    with campaign.reading() as session:
        return totals_by_fleet(session, campaign.rulebook, fleet_id)[fleet_id]


def ships(campaign: Campaign, fleet_id: int) -> list[Ship]:
    with campaign.reading() as session:
        return [ship_from(row) for row in _ship_rows(session, fleet_id)]


def find_ship(campaign: Campaign, ship_id: int) -> Ship | None:
    with campaign.reading() as session:
        row = session.get(ShipRow, ship_id)
        return ship_from(row) if row else None


def add_fleet(campaign: Campaign, name: str) -> int:
    with keeping_books(campaign, f"add {name.strip()}") as bookkeeper:
        fleet = bookkeeper.action.add(FleetRow(name=_free_name(bookkeeper.session, name)))
        bookkeeper.log(Topic.FLEET, "The fleet was formed.", fleet)
        return bookkeeper.action.about(fleet).id


def rename_fleet(campaign: Campaign, fleet_id: int, name: str) -> None:
    with keeping_books(campaign, "rename a fleet") as bookkeeper:
        fleet = bookkeeper.action.about(bookkeeper.fleet(fleet_id))
        old, fleet.name = fleet.name, _free_name(bookkeeper.session, name, but=fleet_id)
        bookkeeper.action.name = f"rename {old}"
        if fleet.name != old:
            bookkeeper.log(Topic.FLEET, f"Renamed from {old} to {fleet.name}.", fleet)


def set_fleet_notes(campaign: Campaign, fleet_id: int, notes: str) -> None:
    with campaign.action("edit a fleet's notes", (FLEETS, fleet_id, "notes")) as action:
        action.about(require(action.session, FleetRow, fleet_id)).notes = notes


def set_fleet_gm_notes(campaign: Campaign, fleet_id: int, notes: str) -> None:
    with campaign.action("edit your notes on a fleet", (FLEETS, fleet_id, "gm_notes")) as action:
        action.about(require(action.session, FleetRow, fleet_id)).gm_notes = notes


def remove_fleet(campaign: Campaign, fleet_id: int) -> None:
    """Delete a fleet. Its ships go with it. Its log and its ledger stay in the campaign."""
    with keeping_books(campaign, "remove a fleet") as bookkeeper:
        fleet = bookkeeper.action.about(bookkeeper.fleet(fleet_id))
        bookkeeper.action.name = f"remove {fleet.name}"
        ids = bookkeeper.session.exec(select(ShipRow.id).where(ShipRow.fleet_id == fleet_id)).all()
        bookkeeper.log(
            Topic.FLEET, f"The fleet was removed, with {counted(len(ids), 'ship')}.", fleet
        )
        bookkeeper.remove_ships(ids)
        bookkeeper.session.delete(fleet)


def add_ships(
    campaign: Campaign, fleet_name: str, built: Sequence[tuple[str, Design]]
) -> list[int]:
    """Build a named ship to each design, in the fleet of that name, which is made if it is new."""
    what = built[0][0] if len(built) == 1 else counted(len(built), "ship")
    with keeping_books(campaign, f"add {what} to {fleet_name.strip()}") as bookkeeper:
        fleet = fleet_named(bookkeeper.action, fleet_name)
        return [build(bookkeeper, fleet, design, name).id for name, design in built]


def build(bookkeeper: Bookkeeper, fleet: FleetRow, design: Design, name: str) -> Ship:
    """Commission a ship without those of her design's people who are aboard another."""
    manned = as_built(bookkeeper.session, design)
    ship = commission(bookkeeper, fleet, manned.design, name)
    if manned.remark:
        bookkeeper.log(Topic.FLEET, manned.remark, ship)
    return ship


def commission(bookkeeper: Bookkeeper, fleet: FleetRow, design: Design, name: str) -> Ship:
    ship = bookkeeper.add_ship(fleet, replace(design, name=clean_name(name)), design.name)
    bookkeeper.log(Topic.FLEET, f"Joined {fleet.name}, built to the design {design.name}.", ship)
    return ship


def fleet_named(action: Action, name: str) -> FleetRow:
    return _named(action.session, name) or action.add(FleetRow(name=clean_name(name, "fleet name")))


def rename_ship(campaign: Campaign, ship_id: int, name: str) -> None:
    with keeping_books(campaign, "rename a ship") as bookkeeper:
        ship, name = bookkeeper.ship(ship_id), clean_name(name)
        bookkeeper.action.name = f"rename {ship.name}"
        if name == ship.name:
            return
        renamed = replace(ship, design=replace(ship.design, name=name))
        bookkeeper.store(renamed)
        bookkeeper.log(Topic.FLEET, f"Renamed from {ship.name} to {name}.", renamed)
        # Or else carrying out her refit would give her the old name back.
        if (draft := refit_row(bookkeeper.session, ship_id)) and draft.design["name"] == ship.name:
            draft.design = draft.design | {"name": name}


def set_ship_notes(campaign: Campaign, ship_id: int, notes: str) -> None:
    with campaign.action("edit a ship's notes", (SHIPS, ship_id, "notes")) as action:
        action.about(require(action.session, ShipRow, ship_id)).notes = notes


def set_ship_gm_notes(campaign: Campaign, ship_id: int, notes: str) -> None:
    with campaign.action("edit your notes on a ship", (SHIPS, ship_id, "gm_notes")) as action:
        action.about(require(action.session, ShipRow, ship_id)).gm_notes = notes


def move_ships(campaign: Campaign, ship_ids: Sequence[int], fleet_id: int) -> None:
    with keeping_books(campaign, "move ships") as bookkeeper:
        fleet, moved = bookkeeper.fleet(fleet_id), bookkeeper.ships(ship_ids)
        bookkeeper.action.name = f"move {in_words(moved)} to {fleet.name}"
        for ship in moved:
            if ship.fleet_id != fleet_id:
                transfer(bookkeeper, ship, fleet, "Moved")


def transfer(bookkeeper: Bookkeeper, ship: Ship, fleet: FleetRow, how: str) -> None:
    """Move a ship to another fleet. The logs of both fleets tell of it."""
    left, moved = bookkeeper.fleet(ship.fleet_id), replace(ship, fleet_id=fleet.id)
    bookkeeper.store(moved)
    bookkeeper.log(Topic.FLEET, f"{ship.name} left the fleet. {how} into {fleet.name}.", left)
    bookkeeper.log(Topic.FLEET, f"{how} from {left.name} into {fleet.name}.", moved)


def remove_ships(
    campaign: Campaign, ship_ids: Sequence[int], people_to: Mapping[int, int] | None = None
) -> None:
    """`people_to` has the ship that each one's named people join, by her id."""
    with keeping_books(campaign, "remove ships") as bookkeeper:
        removed = bookkeeper.ships(ship_ids)
        bookkeeper.action.name = f"remove {in_words(removed)}"
        for ship in removed:
            move_everyone(bookkeeper, ship, (people_to or {}).get(ship.id))
            bookkeeper.log(Topic.FLEET, "Removed from the fleet.", ship)
        bookkeeper.remove_ships(set(ship_ids))


def in_words(several: Sequence[Ship]) -> str:
    return several[0].name if len(several) == 1 else counted(len(several), "ship")


def _ship_rows(session: Session, fleet_id: int) -> Sequence[ShipRow]:
    in_fleet = select(ShipRow).where(ShipRow.fleet_id == fleet_id)
    return session.exec(in_fleet.order_by(col(ShipRow.id))).all()


def _named(session: Session, name: str) -> FleetRow | None:
    wanted = name.strip().casefold()
    return next(
        (row for row in session.exec(select(FleetRow)) if row.name.casefold() == wanted), None
    )


def _free_name(session: Session, name: str, but: int | None = None) -> str:
    """Refuse a name that another fleet has.

    The command line finds a fleet by its name, so no two may share one.
    """
    other = _named(session, name)
    if other and other.id != but:
        raise Refusal(f"There is already a fleet named {other.name}.")
    return clean_name(name, "fleet name")
