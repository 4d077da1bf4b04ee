"""Named encounters: who fights, in what scenario, how many times and from which seed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlmodel import Session, select

from designer.campaign.campaign import Campaign, require
from designer.campaign.library import DESIGNS
from designer.campaign.ship import SHIPS, Ship, ship_from
from designer.model.collation import sort_key
from designer.model.condition import Combatant
from designer.model.engagement import MAX_SHIPS_A_SIDE, Engagement
from designer.model.errors import Refusal
from designer.model.values import Values
from designer.model.words import clean_name, names_in_words
from designer.store.packing import unpack_design
from designer.store.tables import DesignRow, EncounterRow, FleetRow, ShipRow

ENCOUNTERS = str(EncounterRow.__tablename__)


@dataclass(frozen=True)
class Pick:
    """A library design or a fleet ship. She fights as she is at the time, not as she was."""

    #: `DESIGNS` or `SHIPS`.
    table: str
    id: int
    #: As she was last known, to speak of her if she is removed.
    name: str


@dataclass(frozen=True)
class Setup:
    sides: tuple[tuple[Pick, ...], tuple[Pick, ...]]
    scenario: Values
    runs: int
    #: None for a fresh seed each time.
    seed: int | None

    def same_as(self, other: "Setup") -> bool:
        """Whether it is the same fight, whatever the ships are now called."""
        ships = [[[(p.table, p.id) for p in side] for side in each.sides] for each in (self, other)]
        return ships[0] == ships[1] and replace(self, sides=other.sides) == other


def pick_of(ship: Ship) -> Pick:
    return Pick(SHIPS, ship.id, ship.name)


def fit_to_fight(ship: Ship) -> Ship:
    """The ship, or a refusal if she cannot fight.

    One that is damaged or in the yard fights as she is.
    """
    if not ship.afloat:
        raise Refusal(f"{ship.name} is {ship.standing_word}, so she cannot fight.")
    return ship


def sortie(ships: Sequence[Ship]) -> tuple[list[Ship], str]:
    """The ships that can fight, and a sentence on any that stay behind."""
    if len(ships) == 1:
        return [fit_to_fight(ships[0])], ""
    going = [ship for ship in ships if ship.afloat]
    behind = [f"{ship.name} ({ship.standing_word})" for ship in ships if not ship.afloat]
    named = names_in_words(behind)
    if not going:
        raise Refusal(f"None of them can fight: {named}." if named else "There is no ship to send.")
    if len(going) > MAX_SHIPS_A_SIDE:
        raise Refusal(
            f"{len(going):,} ships could fight, and a side holds at most {MAX_SHIPS_A_SIDE}. "
            "Select fewer in Fleets, and choose Fight."
        )
    return going, f"Staying behind: {named}." if named else ""


def engagement_for(campaign: Campaign, setup: Setup) -> Engagement:
    with campaign.reading() as session:
        a, b = (tuple(_combatant(session, pick) for pick in side) for side in setup.sides)
    return Engagement((a, b), setup.scenario)


def find_combatant(campaign: Campaign, pick: Pick) -> Combatant:
    with campaign.reading() as session:
        return _combatant(session, pick)


def encounters(campaign: Campaign) -> dict[int, tuple[str, Setup]]:
    with campaign.reading() as session:
        rows = sorted(session.exec(select(EncounterRow)), key=lambda row: sort_key(row.name))
        return {row.id: (row.name, _unpack(row.setup)) for row in rows}


def save_encounter(
    campaign: Campaign, name: str, setup: Setup, replacing: int | None = None
) -> int:
    name = clean_name(name)
    with campaign.action(f"save {name}") as action:
        packed = stored_setup(action.session, setup)
        if replacing is None:
            return action.about(action.add(EncounterRow(name=name, setup=packed))).id
        row = action.about(require(action.session, EncounterRow, replacing))
        row.name, row.setup = name, packed
        return row.id


def stored_setup(session: Session, setup: Setup) -> dict[str, Any]:
    """The setup as an encounter's row holds it, with the fleet that each ship is now in."""
    ships = _ship_rows(session, setup)
    return _pack(setup) | {"fleets": {str(ship.id): ship.fleet_id for ship in ships}}


def changes_of_fleet(campaign: Campaign, encounter_id: int) -> list[str]:
    """A sentence for each of its ships that is not in the fleet she was in when it was saved."""
    with campaign.reading() as session:
        packed = require(session, EncounterRow, encounter_id).setup
        # Encounters of older campaigns do not say.
        then = packed["fleets"] if isinstance(packed.get("fleets"), dict) else {}
        return [
            f"{ship_from(ship).name} has moved to "
            f"{require(session, FleetRow, ship.fleet_id).name} since this encounter was saved."
            for ship in _ship_rows(session, _unpack(packed))
            if then.get(str(ship.id), ship.fleet_id) != ship.fleet_id
        ]


def delete_encounter(campaign: Campaign, encounter_id: int) -> None:
    with campaign.action("delete an encounter") as action:
        row = action.about(require(action.session, EncounterRow, encounter_id))
        action.name = f"delete {row.name}"
        action.session.delete(row)


def _ship_rows(session: Session, setup: Setup) -> list[ShipRow]:
    ids = dict.fromkeys(pick.id for side in setup.sides for pick in side if pick.table == SHIPS)
    return [row for each in ids if (row := session.get(ShipRow, each))]


def _combatant(session: Session, pick: Pick) -> Combatant:
    if pick.table == DESIGNS and (design := session.get(DesignRow, pick.id)):
        return Combatant(unpack_design(design.design))
    if pick.table == SHIPS and (ship := session.get(ShipRow, pick.id)):
        return fit_to_fight(ship_from(ship)).combatant
    raise Refusal(f"{pick.name} is no longer in the campaign. Pick another ship.")


def _pack(setup: Setup) -> dict[str, Any]:
    return {
        "sides": [[[pick.table, pick.id, pick.name] for pick in side] for side in setup.sides],
        "scenario": dict(setup.scenario),
        "runs": setup.runs,
        "seed": setup.seed,
    }


def _unpack(packed: dict[str, Any]) -> Setup:
    a, b = (tuple(Pick(*pick) for pick in side) for side in packed["sides"])
    return Setup((a, b), Values(packed["scenario"]), packed["runs"], packed["seed"])
