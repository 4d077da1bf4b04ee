"""Carrying out an import that has been planned: whole or not at all, and one undo step."""

from dataclasses import replace

from sqlmodel import select

from designer.campaign import catalogues
from designer.campaign.campaign import Campaign
from designer.campaign.clerk import Clerk, Topic, keeping_books
from designer.campaign.fleets import commission, fleet_named
from designer.campaign.history import Focus
from designer.campaign.import_plan import NewFleet, Plan
from designer.campaign.library import design_row
from designer.model.errors import Refusal
from designer.model.words import counted, unused_name
from designer.rules.homebrew import entries_in
from designer.store.tables import FleetRow, ShipRow


def carry_out(campaign: Campaign, plan: Plan, name: str) -> Focus | None:
    """`name` is the undo step's. The answer is what to show: a fleet, else a design or a rule."""
    with keeping_books(campaign, name) as clerk:
        _take_rules(clerk, plan)
        for design in plan.designs:
            clerk.action.about(clerk.action.add(design_row(clerk.session, design)))
        for fleet in plan.fleets:
            _take_fleet(clerk, fleet)
        return clerk.action.focus


def build_ships(campaign: Campaign, plan: Plan, fleet_name: str, names: list[str]) -> list[int]:
    """As `carry_out`, but a ship is built to each design, and the library is left alone."""
    with keeping_books(campaign, f"add ships to {fleet_name}") as clerk:
        _take_rules(clerk, plan)
        fleet = fleet_named(clerk.action, fleet_name)
        built = (
            replace(design, name=name) for design, name in zip(plan.designs, names, strict=True)
        )
        return [commission(clerk, fleet, design, design.name).id for design in built]


def _take_rules(clerk: Clerk, plan: Plan) -> None:
    if entries_in(catalogues.read_rulebook(clerk.session)) != entries_in(plan.before):
        raise Refusal("The campaign's rules have changed since the preview. Import it again.")
    for row in catalogues.store(clerk.session, plan.merger.stored)[:1]:
        clerk.action.about(row)
    clerk.rulebook = plan.after


def _take_fleet(clerk: Clerk, new: NewFleet) -> None:
    record, today = new.record, clerk.calendar.day
    name = unused_name(record.name, clerk.session.exec(select(FleetRow.name)))
    fleet = FleetRow(name=name, notes=record.notes, pays_wages=record.pays_wages)
    clerk.action.about(clerk.action.add(fleet))
    for ship, columns in zip(record.ships, new.columns, strict=True):
        ready_day = None if ship.days_in_yard is None else today + ship.days_in_yard
        clerk.session.add(ShipRow(fleet_id=fleet.id, ready_day=ready_day, **columns))
    for currency, held in record.treasury.items():
        clerk.book(fleet, held, currency, "Treasury on import")
    clerk.log(Topic.FLEET, f"Imported, with {counted(len(record.ships), 'ship')}.", fleet)
