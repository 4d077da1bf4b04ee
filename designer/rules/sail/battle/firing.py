"""Step 2 of a Sail round: each engine, and each party of marines, loads or fires."""

from designer.rules.battle.dice import BattleDice, draw_lot, roll_needing, roll_total
from designer.rules.battle.log import note
from designer.rules.battle.referee import Referee
from designer.rules.battle.tally import FireScore, score_luck
from designer.rules.sail.battle.crew_fire import shoot_at_crew, volley
from designer.rules.sail.battle.events import Hit, Missed
from designer.rules.sail.battle.sighting import (
    distance_between,
    may_fire_at,
    side_bit,
    target_and_aim,
)
from designer.rules.sail.battle.state import AT_CREW, AT_SHIP, HULL_EFFECT, Engine, SailBattle, Ship
from designer.rules.sail.hexes import NEITHER_SIDE, bearing_side, facing_side
from designer.rules.sail.mechanics import LOWEST_GAUGE, shown_need


def engine_is_ready(engine: Engine, sides: int, score: FireScore) -> bool:
    """Whether it is loaded and on one of the sides that bear. If not loaded, it loads."""
    if not engine.usable:
        return False
    if not engine.loaded:
        engine.rounds_loading += 1
        engine.loaded = engine.rounds_loading >= engine.load_time
        score.loading += 1
        return False
    if not sides & side_bit(engine.side):
        score.out_of_arc += 1
        return False
    return True


def marines_are_ready(ship: Ship, score: FireScore) -> bool:
    """Whether they may shoot this round. They load together and shoot together."""
    if ship.marine_rounds_to_load == 0:
        return True
    ship.marine_rounds_to_load -= 1
    score.loading += 1
    return False


def has_target(battle: SailBattle, source: int, sighted: int, score: FireScore) -> bool:
    """Whether it can reach any of the enemies sighted."""
    for number in range(sighted):
        if may_fire_at(battle, source, battle.sightings[number]):
            return True
    score.out_of_range += 1
    return False


def marines_shoot(
    battle: SailBattle, dice: BattleDice, referee: Referee, index: int, shot: int
) -> None:
    ship, (target, _) = battle.ships[index], target_and_aim(shot)
    ship.marine_rounds_to_load = ship.marine_load
    volley(battle, dice, referee, index, target, _open_fire(battle, ship, battle.ships[target]))


def shoot(battle: SailBattle, dice: BattleDice, referee: Referee, source: int, shot: int) -> None:
    engine, (target, aim) = battle.engines[source], target_and_aim(shot)
    ship = battle.ships[engine.ship]
    distance = _open_fire(battle, ship, battle.ships[target])
    engine.loaded, engine.rounds_loading = False, 0
    engine.shots -= 1
    ship.must_refresh |= engine.shots == 0
    referee.sources[source].shots += 1
    if aim == AT_CREW:
        shoot_at_crew(battle, dice, referee, source, target, distance)
    else:
        _shoot_at_ship(battle, dice, referee, source, target, distance)


def _open_fire(battle: SailBattle, ship: Ship, target: Ship) -> int:
    """Record that she is fired on, and give the distance."""
    battle.sea[0].quiet_rounds = target.rounds_unmolested = 0
    return distance_between(battle.sea[0], ship, target)


def _shoot_at_ship(
    battle: SailBattle, dice: BattleDice, referee: Referee, number: int, target: int, distance: int
) -> None:
    engine, sights, score = battle.engines[number], battle.sights[number], referee.sources[number]
    index = engine.ship
    needed = shown_need(sights.needed[AT_SHIP, distance] - battle.ships[index].hit_bonus)
    d20 = roll_needing(dice, 20, needed, "to hit", index)
    firer, other = battle.ships[index].side, battle.ships[target]
    hull = other.full_hull - other.strike_at
    if d20 < needed:
        score_luck(referee, firer, -sights.mean_harm[distance], hull)
        note(referee, Missed(index, number, target, distance, needed, d20))
        return
    gauge, roll = sights.gauge[distance], roll_total(dice, 2, 6, "for damage", index)
    side = _struck_side(battle, dice, target, battle.ships[index])
    engine.hit_target, engine.hit_side = target, side
    engine.hit_gauge, engine.hit_roll = gauge, roll
    battle.ships[index].has_hit, battle.sea[0].calm = True, False
    score.hits += 1
    damage = battle.sea[0].effects[gauge - LOWEST_GAUGE, roll, HULL_EFFECT]
    score.damage += damage
    score_luck(referee, firer, 1000 * damage - sights.mean_harm[distance], hull)
    note(referee, Hit(index, number, target, distance, needed, d20, gauge, roll, side))


def _struck_side(battle: SailBattle, dice: BattleDice, index: int, firer: Ship) -> int:
    """The nearer side, or her bow or stern if the shot comes from there and she mounts there."""
    target = battle.ships[index]
    if battle.sea[0].anchored:
        return target.shown_side
    dq, dr = firer.q - target.q, firer.r - target.r
    arc, side = bearing_side(target.heading, dq, dr), facing_side(target.heading, dq, dr)
    if target.hardpoints[arc] > 0:
        return arc
    return draw_lot(dice, 2, "for the side struck", index) if side == NEITHER_SIDE else side
