"""Step 2 of a Sail round: each engine, and each party of marines, loads or fires."""

from designer.model.dice import Roller
from designer.rules.battle.referee import FIGHTING, NOBODY, Referee, note
from designer.rules.battle.rolling import pick, roll
from designer.rules.sail.battle.crew_fire import marines_load_or_shoot, shoot_at_crew
from designer.rules.sail.battle.hexes import (
    NEITHER_SIDE,
    PORT_SIDE,
    STARBOARD_SIDE,
    bearing_side,
    facing_side,
    hex_distance,
)
from designer.rules.sail.battle.state import HIT, HULL_EFFECT, MISSED, Engine, SailBattle, Sea, Ship
from designer.rules.sail.mechanics import CANNOT_LOAD, LOWEST_GAUGE, hits, load_rounds


def muster(sea: Sea, engine: Engine) -> None:
    """Work out again what follows from the engine's crew, shot and damage."""
    engine.load_time = load_rounds(
        engine.base_load,
        engine.full_crew,
        engine.least_crew,
        engine.crew,
        engine.hasted,
        sea.trouble_rounds,
    )
    engine.usable = not engine.wrecked and engine.load_time != CANNOT_LOAD and engine.shots > 0


def load_or_fire(battle: SailBattle, dice: Roller, referee: Referee) -> None:
    sea = battle.sea[0]
    sea.quiet_rounds += 1
    for index in range(len(battle.ships)):
        battle.ships[index].rounds_unmolested += 1
    for index in range(len(battle.ships)):
        ship = battle.ships[index]
        if ship.fate != FIGHTING:
            continue
        to_port, to_starboard = _sides_that_bear(battle, ship)
        for number in range(ship.first_engine, ship.end_engine):
            engine = battle.engines[number]
            if not engine.usable:
                continue
            if not engine.loaded:
                engine.rounds_loading += 1
                engine.loaded = engine.rounds_loading >= engine.load_time
                referee.mounts[number].loading += 1
            elif (engine.side == PORT_SIDE and to_port) or (
                engine.side == STARBOARD_SIDE and to_starboard
            ):
                _fire_if_able(battle, dice, referee, number)
            else:
                referee.mounts[number].out_of_arc += 1
        if ship.marines > 0:
            marines_load_or_shoot(battle, dice, referee, index)


def distance_and_side(sea: Sea, ship: Ship, other: Ship) -> tuple[int, int]:
    """How far off the other ship is, and which of this one's sides bears on her."""
    if sea.anchored:
        return sea.starting_range, ship.shown_side
    dq, dr = other.q - ship.q, other.r - ship.r
    return hex_distance(dq, dr), bearing_side(ship.heading, dq, dr)


def _sides_that_bear(battle: SailBattle, ship: Ship) -> tuple[bool, bool]:
    """Whether she has an enemy in her port arc, and in her starboard arc."""
    if battle.sea[0].anchored:
        return ship.shown_side == PORT_SIDE, ship.shown_side == STARBOARD_SIDE
    to_port = to_starboard = False
    for index in range(len(battle.ships)):
        other = battle.ships[index]
        if other.side != ship.side and other.fate == FIGHTING:
            side = bearing_side(ship.heading, other.q - ship.q, other.r - ship.r)
            to_port |= side == PORT_SIDE
            to_starboard |= side == STARBOARD_SIDE
    return to_port, to_starboard


def _fire_if_able(battle: SailBattle, dice: Roller, referee: Referee, number: int) -> None:
    """Of the enemies that it can reach, it fires at the one it would bring nearest to striking."""
    sea, engine, sights = battle.sea[0], battle.engines[number], battle.sights[number]
    ship = battle.ships[engine.ship]
    target, target_distance, best_worth, best_left = NOBODY, 0, -1, 1
    for index in range(len(battle.ships)):
        other = battle.ships[index]
        if other.side == ship.side or other.fate != FIGHTING:
            continue
        distance, side = distance_and_side(sea, ship, other)
        if side == engine.side and sights.least_range <= distance <= sights.greatest_range:
            worth, left = sights.worth[distance], other.hull - other.strike_at
            if worth * best_left > best_worth * left:
                target, target_distance, best_worth, best_left = index, distance, worth, left
    if target != NOBODY:
        _shoot(battle, dice, referee, number, target, target_distance)
    else:
        referee.mounts[number].out_of_range += 1


def _shoot(
    battle: SailBattle, dice: Roller, referee: Referee, number: int, target: int, distance: int
) -> None:
    sea, engine, score = battle.sea[0], battle.engines[number], referee.mounts[number]
    engine.loaded, engine.rounds_loading = False, 0
    engine.shots -= 1
    if engine.shots == 0:
        engine.usable = False
        battle.ships[engine.ship].must_remuster = True
    sea.quiet_rounds = battle.ships[target].rounds_unmolested = 0
    score.shots += 1
    if battle.sights[number].at_crew:
        shoot_at_crew(battle, dice, referee, number, target, distance)
        return

    needed, d20 = battle.sights[number].needed[distance], roll(dice, 20)
    if not hits(d20, needed):
        note(referee, MISSED, engine.ship, target, number, (distance, needed, d20))
        return
    blow = battle.blows[sea.blow_count]
    sea.blow_count += 1
    blow.target, blow.gauge = target, battle.sights[number].gauge[distance]
    blow.roll = roll(dice, 6) + roll(dice, 6)
    blow.struck_side = struck_side(sea, dice, battle.ships[target], battle.ships[engine.ship])
    score.hits += 1
    score.damage += sea.effects[blow.gauge - LOWEST_GAUGE, blow.roll, HULL_EFFECT]
    facts = (distance, needed, d20, blow.gauge, blow.roll, blow.struck_side)
    note(referee, HIT, engine.ship, target, number, facts)


def struck_side(sea: Sea, dice: Roller, target: Ship, firer: Ship) -> int:
    if sea.anchored:
        return target.shown_side
    side = facing_side(target.heading, firer.q - target.q, firer.r - target.r)
    return pick(dice, 2) if side == NEITHER_SIDE else side
