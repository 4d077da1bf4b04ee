"""What captains reckon a ship's guns to be worth against another."""

from itertools import pairwise

from designer.rules.steel.battle.firing import need_to_hit
from designer.rules.steel.battle.minds import FAR_OFF, FireTable, Zones
from designer.rules.steel.battle.sighting import bears
from designer.rules.steel.battle.state import Guns, Ship, SteelBattle
from designer.rules.steel.bearings import ARCS, FRONT, PORT_SIDE, REAR, STARBOARD_SIDE
from designer.rules.steel.mechanics import (
    EXTREME,
    MEDIUM,
    OUT_OF_RANGE,
    SHORT,
    armour_met,
    band_end,
    range_band,
    salvo_dice,
    save_needed,
)

#: Worth is counted in these parts of a hull point.
HULL_POINT = 6 * 6 * 8
_ARC_COUNT = len(ARCS)
#: Any hit may start a fire or spoil her aim, which is worth this many 48ths of a hull point.
HIT_ALONE = 4
#: Added to a distance before its fraction is dropped.
ROUNDING_UP = 1.02


def worth(profile: Guns, ship: Ship, target: Ship, band: int, smoke: bool) -> int:
    """The mean harm of its salvo, once the range is found."""
    need, armour = (
        need_to_hit(ship, target, band, smoke),
        target.armour[armour_met(profile.named_armour, band)],
    )
    return salvo_dice(profile.dice, ship.fire_control > 0) * die_worth(
        need, armour, profile.ap, profile.damage
    )


def die_worth(need: int, armour: int, ap: int, damage: int) -> int:
    return (7 - need) * (8 * damage * (save_needed(armour, ap) - 1) + HIT_ALONE)


def firepower(
    battle: SteelBattle, ship: Ship, target: Ship, arc: int, distance: int, smoke: bool
) -> int:
    """The worth of all that bears."""
    total = 0
    for number in range(ship.first_profile, ship.end_profile):
        profile = battle.profiles[number]
        band = range_band(distance, profile.reach)
        if band != OUT_OF_RANGE and bears(profile, arc):
            total += worth(profile, ship, target, band, smoke)
    return total


def mark_zones(battle: SteelBattle) -> None:
    """Cut the distances up at every end of a band of every gun present."""
    zones = battle.zones[0]
    reaches = {int(battle.profiles[number].reach) for number in range(len(battle.profiles))}
    ends = {band_end(reach, band) for reach in reaches for band in range(EXTREME + 1)}
    for zone, (before, end) in enumerate(pairwise(sorted({-1, *ends, FAR_OFF}))):
        zones.zone_of[before + 1 : end + 1] = zone
        zones.far_end[zone], zones.count = end, zone + 1
    for number in range(len(battle.profiles)):
        profile = battle.profiles[number]
        for band in range(EXTREME + 1):
            profile.zones[band] = zones.zone_of[band_end(profile.reach, band)]


def unsigned(number: int) -> int:
    """The same small number, known not to be negative, so that compiled code indexes faster."""
    return number & 0xFFFF


def whole_cm(distance: float) -> int:
    """Rounded up as the rules do, with a little to spare, and no farther than `FAR_OFF`."""
    return max(0, min(FAR_OFF, int(distance + ROUNDING_UP)))


def zone_at(zones: Zones, distance: float) -> int:
    return zone_within(zones, whole_cm(distance))


def zone_within(zones: Zones, cm: int) -> int:
    return unsigned(zones.zone_of[max(0, cm)])


def own_fire(battle: SteelBattle, index: int) -> FireTable:
    """Her fire at her quarry."""
    return battle.fire_tables[index]


def enemy_fire(battle: SteelBattle, index: int) -> FireTable:
    """Her quarry's fire at her. In a duel, the other captain keeps that very table."""
    count = len(battle.ships)
    return battle.fire_tables[1 - index if count == 2 else count + index]


def broadside(table: FireTable, zone: int) -> int:
    """The worth of her stronger side."""
    stronger: int = max(table.at[zone, PORT_SIDE], table.at[zone, STARBOARD_SIDE])
    return stronger


def matchup(ship: Ship, target: Ship) -> int:
    """A number that changes whenever the worth of one ship's fire at another may have."""
    # A ship only ever loses guns, so within a battle their number tells which she has.
    guns = ship.guns * 256 + ship.hit_bonus
    return 4 * guns + 2 * int(target.stopped) + int(ship.fire_control > 0)


def weight_of_fire(battle: SteelBattle, index: int, target: int) -> int:
    """The worth of all her guns against that enemy, at medium range."""
    ship, enemy, mind = battle.ships[index], battle.ships[target], battle.minds[index]
    if mind.harm_at[target] != matchup(ship, enemy):
        total = 0
        for number in range(ship.first_profile, ship.end_profile):
            total += worth(battle.profiles[number], ship, enemy, MEDIUM, False)
        mind.harm_at[target], mind.harm[target] = matchup(ship, enemy), total
    harm: int = mind.harm[target]
    return harm


def keep_up(battle: SteelBattle, table: FireTable, index: int, target: int) -> None:
    """Make it the table of this ship's fire at that one, unless it is so already."""
    ship, enemy = battle.ships[index], battle.ships[target]
    key = (matchup(ship, enemy) * 64 + index) * 64 + target
    if table.key != key:
        table.key = key
        _tabulate(battle, table, ship, enemy)


def forget_tables(battle: SteelBattle) -> None:
    for number in range(len(battle.fire_tables)):
        battle.fire_tables[number].key = 0


def _tabulate(battle: SteelBattle, table: FireTable, ship: Ship, target: Ship) -> None:
    """Note what each band adds to the one beyond it, and then sum from the horizon inward."""
    for zone in range(table.end_zone):
        for arc in range(_ARC_COUNT):
            table.at[zone, arc] = 0
    end_zone = 0
    for number in range(ship.first_profile, ship.end_profile):
        profile = battle.profiles[number]
        short = worth(profile, ship, target, SHORT, False)
        medium = worth(profile, ship, target, MEDIUM, False)
        extreme = worth(profile, ship, target, EXTREME, False)
        _add_band(table, profile, SHORT, short - medium)
        _add_band(table, profile, MEDIUM, medium - extreme)
        _add_band(table, profile, EXTREME, extreme)
        end_zone = max(end_zone, (profile.zones[EXTREME] + 1) * int(profile.dice > 0))
    strongest = strongest_zone = front = starboard = rear = port = 0
    for zone in range(end_zone - 1, -1, -1):
        at = table.at[unsigned(zone)]
        front = at[FRONT] = front + at[FRONT]
        starboard = at[STARBOARD_SIDE] = starboard + at[STARBOARD_SIDE]
        rear = at[REAR] = rear + at[REAR]
        port = at[PORT_SIDE] = port + at[PORT_SIDE]
        strongest_zone = zone if max(port, starboard) > strongest else strongest_zone
        strongest = max(strongest, port, starboard)
    table.strongest, table.strongest_zone, table.end_zone = strongest, strongest_zone, end_zone


def _add_band(table: FireTable, profile: Guns, band: int, gain: int) -> None:
    zone, arcs = unsigned(profile.zones[band]), profile.arcs
    for arc in range(_ARC_COUNT):
        table.at[zone, arc] += gain * (arcs >> arc & 1)
