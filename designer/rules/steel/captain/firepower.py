"""What captains reckon a ship's guns to be worth against another."""

from designer.rules.steel.battle.sighting import bears
from designer.rules.steel.battle.state import Guns, Ship, SteelBattle
from designer.rules.steel.bearings import PORT_SIDE, STARBOARD_SIDE
from designer.rules.steel.mechanics import (
    OUT_OF_RANGE,
    armour_met,
    range_band,
    roll_needed,
    save_needed,
)


def worth(profile: Guns, target: Ship, distance: int, smoke: bool) -> int:
    """Its mean damage with the range found, and a trifle for each hit that the armour stops."""
    band = range_band(distance, profile.reach)
    if band == OUT_OF_RANGE:
        return 0
    hitting_faces = 7 - roll_needed(target.target_score, band, smoke, target.stopped)
    armour = target.armour[armour_met(profile.named_armour, band)]
    failing_faces = save_needed(armour, profile.ap) - 1
    return profile.dice * hitting_faces * (8 * profile.damage * failing_faces + 1)


def firepower(
    battle: SteelBattle, ship: Ship, target: Ship, arc: int, distance: int, smoke: bool
) -> int:
    total = 0
    for number in range(ship.first_profile, ship.end_profile):
        if bears(battle.profiles[number], arc):
            total += worth(battle.profiles[number], target, distance, smoke)
    return total


def broadside(battle: SteelBattle, ship: Ship, target: Ship, distance: int, smoke: bool) -> int:
    """The firepower of her stronger side."""
    port = starboard = 0
    for number in range(ship.first_profile, ship.end_profile):
        profile = battle.profiles[number]
        value = worth(profile, target, distance, smoke)
        port += value if bears(profile, PORT_SIDE) else 0
        starboard += value if bears(profile, STARBOARD_SIDE) else 0
    return max(port, starboard)
