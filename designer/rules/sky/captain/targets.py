"""How a captain chooses his quarry, his broadside and each weapon's target."""

from designer.rules.battle.progress import Standing
from designer.rules.battle.records import NOBODY
from designer.rules.sky.arcs import TO_PORT, TO_STARBOARD
from designer.rules.sky.battle.decisions import among
from designer.rules.sky.battle.fates import ram_harm
from designer.rules.sky.battle.state import PROPULSION, SkyBattle, band_between, is_lower, works
from designer.rules.sky.captain.doctrine import PICKING, STRONGEST, WEAKEST, habit, plan_of
from designer.rules.sky.captain.firepower import MILLI, firepower_now, power_of, worth_of
from designer.rules.sky.captain.forecast import OVERKILL
from designer.rules.sky.mechanics import CLOSE

#: How much he leans to the enemy whom he has chosen already, and to one whose tail he is on.
LOYALTY, ON_HER_TAIL = 1.3, 2.0
#: The share of an enemy's hit points that counts as harm a round, for the ram that she may make.
RAM_THREAT = 0.1


def choose_quarry(battle: SkyBattle, standing: Standing, index: int, foes: int, now: bool) -> int:
    """The enemy on whom her fire does most good: `now`, or else over the rounds to come."""
    ship, mind, quarry, best = battle.ships[index], battle.minds[index], NOBODY, -1.0
    for other in range(len(battle.ships)):
        if foes == 1 << other:
            quarry = other
        elif among(other, foes):
            fire = firepower_now(battle, index, other)
            at_best = power_of(battle, index, other).freely[CLOSE, 0] + 1
            if now:
                harm = fire * (2 if other == ship.doubled_on else 1) + at_best * MILLI
            else:
                harm = fire + at_best
                harm *= (
                    ON_HER_TAIL if other == ship.tailing else LOYALTY if other == mind.quarry else 1
                )
            battle.minds[other].prize = _prize(battle, standing, index, other)
            score = _good_done(battle, other, harm)
            if _is_better(battle, other, score, quarry, best):
                quarry, best = other, score
    if not now:
        mind.quarry = quarry
    return quarry


def choose_broadside(battle: SkyBattle, index: int) -> int:
    other = battle.ships[index].quarry
    toward = power_of(battle, index, other).toward
    band, lower = band_between(battle, index, other), is_lower(battle, index, other)
    lead = toward[band, lower, TO_STARBOARD] - toward[band, lower, TO_PORT]
    if lead == 0:
        # Neither does more from here, so the heavier is kept for her other enemies.
        lead = toward[CLOSE, 0, TO_PORT] - toward[CLOSE, 0, TO_STARBOARD]
    return TO_STARBOARD if lead > 0 else TO_PORT


def choose_target(battle: SkyBattle, index: int, number: int, targets: int) -> int:
    """The enemy on whom this one weapon does most good. She has chosen her quarry already."""
    doubled_on = battle.ships[index].doubled_on
    target, best = NOBODY, -1.0
    for other in range(len(battle.ships)):
        if targets == 1 << other:
            return other
        if among(other, targets):
            harm = worth_of(battle, number, other) * (2 if other == doubled_on else 1)
            score = _good_done(battle, other, harm)
            if _is_better(battle, other, score, target, best):
                target, best = other, score
    return target


def _good_done(battle: SkyBattle, other: int, harm: float) -> float:
    return battle.minds[other].prize * min(harm * MILLI, battle.ships[other].hull)


def _prize(battle: SkyBattle, standing: Standing, index: int, other: int) -> float:
    """The enemy's threat, shared among the hit points that she has left."""
    ship, enemy = battle.ships[index], battle.ships[other]
    picking = habit(plan_of(ship, standing), PICKING)
    threat = (battle.minds[other].menace + firepower_now(battle, other, index) + 1) * MILLI / 2
    if works(enemy, PROPULSION) and not battle.air[0].anchored:
        threat += RAM_THREAT * ram_harm(enemy, ship)
    if picking == WEAKEST and battle.minds[other].menace > 0:
        threat = threat**0.25
    elif picking == STRONGEST:
        threat *= threat
    return threat / (enemy.hull + OVERKILL)


def _is_better(battle: SkyBattle, other: int, score: float, leader: int, best: float) -> bool:
    """Equals go by their places in line, which are drawn by lot."""
    if score == best:
        return battle.ships[other].station < battle.ships[leader].station
    return score > best
