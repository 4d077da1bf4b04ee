"""A campaign's ships, fleets and encounters, gathered to be printed or written out."""

from collections.abc import Iterable

from designer.campaign.campaign import Campaign
from designer.campaign.encounters import Setup, engagement_for
from designer.campaign.fleet import fleets
from designer.campaign.ship import SHIPS, Ship
from designer.exchange.record import EncounterRecord, FleetRecord, ShipRecord, Ships
from designer.model.errors import Refusal
from designer.sim.checks import rules_for

#: All their pages are held in memory together.
MAX_SHIPS = 1000


def check_count(ships: int) -> None:
    if ships > MAX_SHIPS:
        raise Refusal(
            f"{ships:,} ships are too many to print or write out at once; the most is "
            f"{MAX_SHIPS:,}. Select fewer of them."
        )


def ship_records(campaign: Campaign, ships: Iterable[Ship]) -> Ships:
    return tuple(
        ShipRecord(
            campaign.rulebook[ship.design.ruleset],
            ship.design,
            ship.losses,
            ship.class_name,
            ship.status,
            ship.notes,
            ship.afloat,
        )
        for ship in ships
    )


def fleet_record(campaign: Campaign, fleet: fleets.Fleet) -> FleetRecord:
    check_count(fleet.ship_count)
    ships = ship_records(campaign, fleets.ships(campaign, fleet.id))
    return FleetRecord(fleet.name, ships, fleet.notes)


def encounter_record(campaign: Campaign, setup: Setup, name: str) -> EncounterRecord:
    """What is printed for an encounter.

    An illegal ship may take part: her sheet says what is wrong with her.
    """
    engagement = engagement_for(campaign, setup)
    rules = rules_for(campaign.rulebook, engagement, allow_illegal=True)
    notes = {
        number: ship.notes
        for number, pick in enumerate(setup.sides[0] + setup.sides[1])
        if pick.table == SHIPS and (ship := fleets.find_ship(campaign, pick.id))
    }
    return EncounterRecord(name or "Encounter", rules, engagement, notes)
