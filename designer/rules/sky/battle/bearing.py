"""Which weapons bear on whom, and how much harm they can be expected to do."""

from designer.rules.sky.battle.state import (
    AHEAD,
    ASTERN,
    TO_PORT,
    TO_STARBOARD,
    SkyBattle,
    can_shoot,
    pair_of,
)
from designer.rules.sky.mechanics import CLOSE, can_fire_down


def reckon_firepower(battle: SkyBattle, index: int) -> None:
    ship, air, count = battle.ships[index], battle.air[0], len(battle.ships)
    ship.must_reckon = False
    for other in range(count):
        if battle.ships[other].side == ship.side:
            continue
        pair = pair_of(battle, index, other)
        for band in range(air.nearest, air.farthest + 1):
            for facing in range(4):
                pair.by_facing[band, 0, facing] = pair.by_facing[band, 1, facing] = 0
        for number in range(ship.first_gun, ship.end_gun):
            gun = battle.guns[number]
            worth = battle.worths[number * count + other].thousandths if can_shoot(ship, gun) else 0
            for band in range(air.nearest, gun.reach + 1):
                pair.by_facing[band, 0, gun.facing] += worth
                if can_fire_down(band, gun.covers_below, gun.gravity):
                    pair.by_facing[band, 1, gun.facing] += worth
        for band in range(air.nearest, air.farthest + 1):
            for lower in range(2):
                port = pair.by_facing[band, lower, TO_PORT]
                starboard = pair.by_facing[band, lower, TO_STARBOARD]
                ends = pair.by_facing[band, lower, AHEAD] + pair.by_facing[band, lower, ASTERN]
                sides = max(port, starboard) if air.facings else port + starboard
                pair.freely[band, lower] = ends + sides


def is_lower(battle: SkyBattle, index: int, other: int) -> int:
    """1 if the other ship is below this one."""
    return int(battle.ships[other].altitude < battle.ships[index].altitude)


def firepower(battle: SkyBattle, index: int, other: int, band: int, lower: int) -> int:
    """What she could do to the other from that band, allowing for a dog-tail that would hold."""
    pursuer = battle.ships[other]
    if pursuer.tailing == index and band <= CLOSE:
        return firepower_when_tailed(battle, index, other, band, pursuer.tail_facing, lower)
    return int(pair_of(battle, index, other).freely[band, lower])


def firepower_now(battle: SkyBattle, index: int, other: int) -> int:
    band = pair_of(battle, index, other).band
    return firepower(battle, index, other, band, is_lower(battle, index, other))


def firepower_when_tailed(
    battle: SkyBattle, index: int, other: int, band: int, facing: int, lower: int
) -> int:
    pair = pair_of(battle, index, other)
    if battle.air[0].facings:
        return int(pair.by_facing[band, lower, facing])
    return int(pair.freely[band, lower] * 2 // 3)


def weaker_end(battle: SkyBattle, index: int, pursuer: int) -> int:
    """Where to sit on this ship. Never abeam, since both her ends reach that far."""
    pair, lower = pair_of(battle, index, pursuer), is_lower(battle, index, pursuer)
    ahead = pair.by_facing[pair.band, lower, AHEAD]
    return AHEAD if ahead < pair.by_facing[pair.band, lower, ASTERN] else ASTERN


def better_broadside(battle: SkyBattle, index: int, other: int) -> int:
    pair, lower = pair_of(battle, index, other), is_lower(battle, index, other)
    lead = (
        pair.by_facing[pair.band, lower, TO_STARBOARD] - pair.by_facing[pair.band, lower, TO_PORT]
    )
    if lead == 0:
        # Neither does more from here, so the heavier is kept for her other enemies.
        lead = pair.by_facing[CLOSE, 0, TO_PORT] - pair.by_facing[CLOSE, 0, TO_STARBOARD]
    return TO_STARBOARD if lead > 0 else TO_PORT


def faces(battle: SkyBattle, index: int, other: int, facing: int, broadside: int) -> bool:
    """Her quarry lies on the broadside that she chose, and every other enemy on the far one."""
    if not battle.air[0].facings:
        return True
    if battle.ships[other].tailing == index:
        return facing == battle.ships[other].tail_facing
    if facing >= AHEAD:
        return True
    return (facing == broadside) == (other == battle.ships[index].quarry)
