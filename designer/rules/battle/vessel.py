"""What a ship in a battle has in every ruleset."""

from typing import Annotated, TypeVar

from designer.model.engagement import MAX_ROUNDS, MAX_SHIPS_A_SIDE, Fate
from designer.rules.battle.dice import BattleDice, draw_lot
from designer.rules.battle.records import NOBODY, Rows, Span, stored

FIGHTING, ESCAPED, SUNK, STRUCK, DISARMED, CREWLESS = (fate.value for fate in Fate)
A_FATE = Span(FIGHTING, CREWLESS)

MAX_SHIPS = 2 * MAX_SHIPS_A_SIDE
MAX_MODIFIERS, MOST_BONUS = 4, 20


@stored
class Modifier:
    """A game master's ruling that helps or hinders one ship for some rounds."""

    to_hit: Annotated[int, Span(-MOST_BONUS, MOST_BONUS)]
    speed: Annotated[int, Span(-MOST_BONUS, MOST_BONUS)]
    last_round: Annotated[int, Span(0, MAX_ROUNDS)]


@stored
class VesselNow:
    hull: Annotated[int, Span(-(10**9), "full_hull")]
    fate: Annotated[int, A_FATE]
    modifiers: Annotated[Rows[Modifier], MAX_MODIFIERS]


class Vessel(VesselNow):
    """The fields that each ruleset's ship record begins with."""

    side: int
    full_hull: int
    #: She came to the fight with no means of doing harm.
    bystander: bool
    #: Her place in her side's line at the start, counted from its middle.
    station: int
    #: The modifiers in force, added up.
    hit_bonus: int
    speed_bonus: int
    #: For a ruleset that judges every ship before any is beaten.
    next_fate: int


V = TypeVar("V", bound=Vessel)


def is_enemy(ship: Vessel, other: Vessel) -> bool:
    return other.side != ship.side and other.fate == FIGHTING


def add_up_modifiers(ships: Rows[V], round_number: int) -> None:
    for index in range(len(ships)):
        ship = ships[index]
        ship.hit_bonus = ship.speed_bonus = 0
        for number in range(MAX_MODIFIERS):
            if ship.modifiers[number].last_round >= round_number:
                ship.hit_bonus += ship.modifiers[number].to_hit
                ship.speed_bonus += ship.modifiers[number].speed


def draw_stations(ships: Rows[V], dice: BattleDice) -> None:
    """Shuffle each side's line, so that the order of its list counts for nothing."""
    first = 0
    for index in range(1, len(ships)):
        if ships[index].side != ships[first].side:
            first = index
        else:
            other = ships[first + draw_lot(dice, index - first + 1, "for places in line", NOBODY)]
            ships[index].station, other.station = other.station, ships[index].station
