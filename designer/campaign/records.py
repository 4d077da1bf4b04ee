"""A campaign's ships, fleets and encounters, gathered to be printed or written out.

A record's notes are what gets printed, so the game master's are put in them only when she asks.
"""

from collections.abc import Iterable

from designer.campaign.campaign import Campaign
from designer.campaign.encounters import Setup, engagement_for
from designer.campaign.fleet import fleets
from designer.campaign.ship import SHIPS, Ship, status_word
from designer.exchange.record import EncounterRecord, FleetRecord, ShipRecord, Ships
from designer.model.design import Design
from designer.model.errors import Refusal
from designer.rules.interface import Ruleset
from designer.sim.checks import rules_for

#: All their pages are held in memory together.
MAX_SHIPS = 1000


def check_count(ships: int) -> None:
    if ships > MAX_SHIPS:
        raise Refusal(
            f"{ships:,} ships are too many to print or write out at once; the most is "
            f"{MAX_SHIPS:,}. Select fewer of them."
        )


def design_record(rules: Ruleset, design: Design, *, gm_notes: bool = False) -> ShipRecord:
    return ShipRecord(rules, design, notes=_notes("", gm_notes, design.gm_notes))


def ship_record(rules: Ruleset, ship: Ship, *, gm_notes: bool = False) -> ShipRecord:
    status, notes = status_word(rules, ship), _notes(ship.notes, gm_notes, ship.all_gm_notes)
    return ShipRecord(rules, ship.design, ship.losses, ship.class_name, status, notes, ship.afloat)


def ship_records(campaign: Campaign, ships: Iterable[Ship], *, gm_notes: bool = False) -> Ships:
    rulebook = campaign.rulebook
    return tuple(ship_record(rulebook[s.design.ruleset], s, gm_notes=gm_notes) for s in ships)


def fleet_record(campaign: Campaign, fleet: fleets.Fleet, *, gm_notes: bool = False) -> FleetRecord:
    check_count(fleet.ship_count)
    ships = ship_records(campaign, fleets.ships(campaign, fleet.id), gm_notes=gm_notes)
    return FleetRecord(fleet.name, ships, _notes(fleet.notes, gm_notes, fleet.gm_notes))


def encounter_record(
    campaign: Campaign, setup: Setup, name: str, *, gm_notes: bool = False
) -> EncounterRecord:
    """What is printed for an encounter.

    An illegal ship may take part: her sheet says what is wrong with her.
    """
    engagement = engagement_for(campaign, setup)
    rules = rules_for(campaign.rulebook, engagement, allow_illegal=True)
    notes = {}
    for number, pick in enumerate(setup.sides[0] + setup.sides[1]):
        ship = fleets.find_ship(campaign, pick.id) if pick.table == SHIPS else None
        shown, secret = (ship.notes, ship.gm_notes) if ship else ("", "")
        notes[number] = _notes(shown, gm_notes, engagement.ships[number].design.gm_notes, secret)
    return EncounterRecord(name or "Encounter", rules, engagement, notes, setup.seed or 0)


def _notes(shown: str, asked: bool, *secrets: str) -> str:
    told = [f"Game master's notes: {each.strip()}" for each in secrets if asked and each.strip()]
    return "\n".join(filter(None, (shown, *told)))
