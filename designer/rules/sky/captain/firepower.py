"""What captains reckon each ship's fire to be worth against each other."""

from designer.rules.sky.arcs import AHEAD, ASTERN, TO_PORT, TO_STARBOARD, bears
from designer.rules.sky.battle.bearing import can_hit_at
from designer.rules.sky.battle.state import (
    AMMO_STORE,
    Ship,
    SkyBattle,
    band_between,
    can_shoot,
    is_lower,
    works,
)
from designer.rules.sky.battle.thoughts import Power
from designer.rules.sky.mechanics import CLOSE, attacks_when_tailed

#: Worths are kept in thousandths of a hit point.
MILLI = 0.001
#: A weapon's last shot counts as if it were spread over this many rounds.
LAST_SHOT_ROUNDS = 3


def power_of(battle: SkyBattle, index: int, other: int) -> Power:
    return battle.powers[index * len(battle.ships) + other]


def worth_of(battle: SkyBattle, number: int, other: int) -> int:
    return battle.worths[number * len(battle.ships) + other].thousandths


def take_stock(battle: SkyBattle) -> None:
    """Reckon again the fire of every ship that has lost something."""
    for index in range(len(battle.ships)):
        ship = battle.ships[index]
        if ship.must_reckon and _has_changed(battle, ship):
            menace = foes = 0
            for other in range(len(battle.ships)):
                if battle.ships[other].side != ship.side:
                    _reckon(battle, index, other)
                    menace, foes = (
                        menace + power_of(battle, index, other).freely[CLOSE, 0],
                        foes + 1,
                    )
            battle.minds[index].menace = menace // foes
        ship.must_reckon = False


def firepower(battle: SkyBattle, index: int, other: int, band: int, lower: int) -> int:
    """What she could do to the other from that band, allowing for a dog-tail that would hold."""
    pursuer, power = battle.ships[other], power_of(battle, index, other)
    if pursuer.tailing == index and band <= CLOSE:
        return int(power.toward[band, lower, pursuer.tail_end])
    return int(power.freely[band, lower])


def firepower_now(battle: SkyBattle, index: int, other: int) -> int:
    band = band_between(battle, index, other)
    return firepower(battle, index, other, band, is_lower(battle, index, other))


def weaker_end(battle: SkyBattle, index: int, pursuer: int) -> int:
    """Where to sit on this ship. Never abeam, since both her ends reach that far."""
    toward, lower = power_of(battle, index, pursuer).toward, is_lower(battle, index, pursuer)
    return AHEAD if toward[CLOSE, lower, AHEAD] < toward[CLOSE, lower, ASTERN] else ASTERN


def _has_changed(battle: SkyBattle, ship: Ship) -> bool:
    """Whether any of her weapons can do more or less than when this was last asked."""
    changed = False
    for number in range(ship.first_gun, ship.end_gun):
        gun = battle.guns[number]
        now = 1 + int(can_shoot(ship, gun)) * (1 + int(works(ship, AMMO_STORE)))
        changed, gun.reckoned_as = changed or now != gun.reckoned_as, now
    return changed


def _reckon(battle: SkyBattle, index: int, other: int) -> None:
    ship, air, power = battle.ships[index], battle.air[0], power_of(battle, index, other)
    for band in range(air.nearest, air.farthest + 1):
        for lower in range(2):
            port = starboard = ahead = astern = every = 0
            for number in range(ship.first_gun, ship.end_gun):
                gun = battle.guns[number]
                if can_hit_at(gun, band, lower) and can_shoot(ship, gun):
                    worth = worth_of(battle, number, other)
                    worth = worth if works(ship, AMMO_STORE) else 1 + worth // LAST_SHOT_ROUNDS
                    every += worth
                    port += worth * bears(gun.facing, TO_PORT)
                    starboard += worth * bears(gun.facing, TO_STARBOARD)
                    ahead += worth * bears(gun.facing, AHEAD)
                    astern += worth * bears(gun.facing, ASTERN)
            if not air.facings:
                port = starboard = every
                ahead = astern = attacks_when_tailed(every)
            power.toward[band, lower, TO_PORT] = port
            power.toward[band, lower, TO_STARBOARD] = starboard
            power.toward[band, lower, AHEAD] = ahead
            power.toward[band, lower, ASTERN] = astern
            power.freely[band, lower] = max(port, starboard)
