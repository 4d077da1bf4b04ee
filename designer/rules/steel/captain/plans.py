"""The plans that Steel's captains can fight by, and the numbers that they are known by."""

from collections.abc import Iterator

from designer.model.tactics import AS_ORDERED, Plan
from designer.rules.orders import BEST
from designer.rules.steel.battle.state import Ship, SteelBattle
from designer.rules.steel.mechanics import EXTREME, HORIZON, band_end

#: How he steers: by one of his two studies, for the range that he judges best, for her strongest
#: range, for a set range, or away.
STUDIED, GUARDED, JUDGED, CLOSING, HOLDING, RUNNING = range(6)
#: Whom he fires at.
BY_THREAT_AND_WEAKNESS, BY_WEAKNESS, BY_THREAT, BY_EASE = range(4)
_ROOM = 8

_AIM_NAMES = {
    BY_WEAKNESS: "Fire at whoever will sink soonest",
    BY_THREAT: "Fire at the most dangerous enemy",
    BY_EASE: "Fire wherever the guns do most damage",
}
#: Ranges are tried at about this many cm apart; twice as far where battles are slow to fight.
RANGE_STEP, MANY_SHIPS = 10, 8


def plan_number(manner: int, distance: int = 0, aim: int = BY_THREAT_AND_WEAKNESS) -> int:
    return (distance * _ROOM + manner) * _ROOM + aim


def aim_of(plan: int) -> int:
    return plan % _ROOM


def manner_of(plan: int) -> int:
    return plan // _ROOM % _ROOM


def distance_of(plan: int) -> int:
    return min(HORIZON, max(0, plan // (_ROOM * _ROOM)))


def plans_for(battle: SteelBattle, side: int) -> list[Plan]:
    armed = [ship for ship in map(battle.ships.__getitem__, range(len(battle.ships))) if ship.guns]
    free = [ship for ship in armed if ship.side == side and ship.orders == BEST]
    enemies = sum(ship.side != side for ship in armed)
    aims = [Plan(plan_number(STUDIED, aim=aim), name) for aim, name in _AIM_NAMES.items()]
    if not free or not enemies:
        return [AS_ORDERED]
    if battle.sea[0].anchored or all(ship.stopped for ship in free):
        first = Plan(0, "Fire at whoever is most dangerous for her hull")
        return [first, *aims] if enemies > 1 else [AS_ORDERED]
    return [*_ways_to_steer(battle, free, len(armed) >= MANY_SHIPS), *(aims if enemies > 1 else [])]


def _ways_to_steer(battle: SteelBattle, ships: list[Ship], crowded: bool) -> Iterator[Plan]:
    yield Plan(plan_number(STUDIED), "Manoeuvre for the better of each exchange")
    if len(battle.studies):
        yield Plan(plan_number(GUARDED), "Keep out of the enemy's best fire, and dart in to shoot")
        yield Plan(plan_number(JUDGED), "Seek whichever range favours her guns")
    yield Plan(plan_number(CLOSING), "Close and trade fire")
    longest = max(
        int(battle.profiles[number].reach)
        for ship in ships
        for number in range(ship.first_profile, ship.end_profile)
        if battle.profiles[number].dice
    )
    step = RANGE_STEP * (2 if crowded else 1)
    for distance in _ranges_to_try(longest, step):
        verb = "Stand off at" if 2 * distance > longest else "Close to"
        yield Plan(plan_number(HOLDING, distance), f"{verb} {distance} cm", distance)


def _ranges_to_try(reach: int, step: int) -> list[int]:
    """The ends of the bands of her longest guns, and enough others to leave no wide gap."""
    ranges = {band_end(reach, band) for band in range(EXTREME + 1)}
    for distance in range(RANGE_STEP // 2, min(HORIZON, reach + RANGE_STEP) + 1):
        if all(abs(distance - other) >= step - 2 for other in ranges):
            ranges.add(distance)
    return sorted(ranges)
