"""Carrying out an import that has been planned: whole or not at all, and one undo step."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sqlmodel import select

from designer.campaign.books.bookkeeper import Bookkeeper, Topic, keeping_books, refit_row
from designer.campaign.campaign import Campaign
from designer.campaign.fleet.fleets import commission, fleet_named
from designer.campaign.history import Focus
from designer.campaign.rulebook import catalogues
from designer.campaign.ship import ship_from
from designer.campaign.transfer.import_plan import FleetUpdate, ImportPlan, NewFleet
from designer.campaign.transfer.stored_fleets import stored_fleets
from designer.exchange.fleet_text import ShipInFile
from designer.model.design import Design
from designer.model.errors import Refusal
from designer.model.words import counted, unused_name
from designer.rules.homebrew import entries_in
from designer.store.bulk_rows import parsed
from designer.store.packing import pack_design
from designer.store.row_snapshots import insert_many
from designer.store.tables import DesignRow, FleetRow, ShipRow


def carry_out(campaign: Campaign, plan: ImportPlan, name: str) -> Focus | None:
    """Apply an import's plan.

    `name` is the undo step's. The answer is what to show: a fleet, else a design or a rule.
    """
    with keeping_books(campaign, name) as bookkeeper:
        _take_rules(bookkeeper, plan)
        _take_designs(bookkeeper, plan.designs)
        for update in plan.updates:
            _update_fleet(bookkeeper, update)
        for fleet in plan.fleets:
            _take_fleet(bookkeeper, fleet)
        return bookkeeper.action.focus


def build_ships(campaign: Campaign, plan: ImportPlan, fleet_name: str) -> list[int]:
    """Apply a plan by building a ship to each design. The library is left alone."""
    with keeping_books(campaign, f"add ships to {fleet_name}") as bookkeeper:
        _take_rules(bookkeeper, plan)
        fleet = fleet_named(bookkeeper.action, fleet_name)
        return [commission(bookkeeper, fleet, design, design.name).id for design in plan.arrived]


def _take_rules(bookkeeper: Bookkeeper, plan: ImportPlan) -> None:
    if entries_in(catalogues.read_rulebook(bookkeeper.session)) != entries_in(plan.before):
        raise Refusal("The campaign's rules have changed since the preview. Import it again.")
    for row in catalogues.store(bookkeeper.session, plan.merger.stored)[:1]:
        bookkeeper.action.about(row)
    bookkeeper.rulebook = plan.after


def _take_designs(bookkeeper: Bookkeeper, designs: Sequence[Design]) -> None:
    if not designs:
        return
    taken = {
        packed["name"].casefold() for packed in bookkeeper.session.exec(select(DesignRow.design))
    }
    for design in designs:
        # A name that was free in the preview may have been taken since.
        name = unused_name(design.name, taken) if design.name.casefold() in taken else design.name
        taken.add(name.casefold())
        row = DesignRow(design=pack_design(replace(design, name=name)))
        bookkeeper.session.add(row)
    bookkeeper.session.flush()
    bookkeeper.action.about(row)


def _take_fleet(bookkeeper: Bookkeeper, new: NewFleet) -> None:
    record = new.record
    name = unused_name(record.name, bookkeeper.session.exec(select(FleetRow.name)))
    fleet = FleetRow(name=name, notes=record.notes, pays_wages=record.pays_wages)
    fleet.gm_notes, fleet.awaits_treasury = record.gm_notes, not any(record.treasury.values())
    bookkeeper.action.about(bookkeeper.action.add(fleet))
    _add_ships(bookkeeper, fleet, record.ships, new.columns)
    for currency, held in record.treasury.items():
        bookkeeper.book(fleet, held, currency, "Treasury on import")
    bookkeeper.log(Topic.FLEET, f"Imported, with {counted(len(record.ships), 'ship')}.", fleet)


def _update_fleet(bookkeeper: Bookkeeper, update: FleetUpdate) -> None:
    """Bring a stored fleet into line with its file.

    Ships that stay keep their ids, and so their logs and their places in saved encounters.
    """
    changes = update.changes
    if stored_fleets(bookkeeper.session, changes.before.id) != [changes.before]:
        raise Refusal(f"{changes.before.name} has changed since the preview. Import it again.")
    fleet = bookkeeper.fleet(changes.before.id)
    fleet.notes, fleet.pays_wages = changes.after.notes, changes.after.pays_wages
    fleet.gm_notes = changes.after.gm_notes
    in_fleet = select(ShipRow).where(ShipRow.fleet_id == fleet.id)
    rows = {row.id: row for row in bookkeeper.session.exec(in_fleet)}
    for ship_id in changes.removed:
        bookkeeper.log(
            Topic.FLEET, "Removed, as the fleet's file lacks her.", ship_from(rows[ship_id])
        )
    bookkeeper.remove_ships(changes.removed)
    for ship, columns in zip(changes.changed, update.changed_columns, strict=True):
        if ship.drops_draft:
            bookkeeper.session.delete(refit_row(bookkeeper.session, ship.id))
        row = rows[ship.id].sqlmodel_update(parsed(columns))
        row.ready_day = _ready_day(bookkeeper, ship.record)
        bookkeeper.log(
            Topic.FLEET, f"Updated from a file: {', '.join(ship.aspects)}.", ship_from(row)
        )
    _add_ships(bookkeeper, fleet, changes.added, update.added_columns)
    for currency, amount in changes.payments.items():
        bookkeeper.book(fleet, amount, currency, "Treasury updated from a file")
    bookkeeper.log(
        Topic.FLEET, f"Updated from a file. {changes.summary}", bookkeeper.action.about(fleet)
    )


def _add_ships(
    bookkeeper: Bookkeeper,
    fleet: FleetRow,
    ships: Sequence[ShipInFile],
    columns: Sequence[dict[str, Any]],
) -> None:
    fleet_id = fleet.id
    rows = [
        own | {"fleet_id": fleet_id, "ready_day": _ready_day(bookkeeper, ship)}
        for ship, own in zip(ships, columns, strict=True)
    ]
    insert_many(bookkeeper.session, ShipRow, rows)


def _ready_day(bookkeeper: Bookkeeper, ship: ShipInFile) -> int | None:
    return None if ship.days_in_yard is None else bookkeeper.calendar.day + ship.days_in_yard
