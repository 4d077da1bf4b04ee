"""The three critical tables, what their results do, and fire."""

from designer.rules.battle.dice import BattleDice, draw_lot, roll, roll_total
from designer.rules.battle.log import Log, note
from designer.rules.sky.battle.casualties import strike_captain, strike_crew
from designer.rules.sky.battle.events import (
    Burned,
    CaughtFire,
    Critical,
    Exploded,
    FireChanged,
    FireFed,
    PartHit,
    ResistanceHalved,
    Spared,
    TookMaximum,
    WeaponHit,
)
from designer.rules.sky.battle.state import (
    A_WEAPON,
    AMMO_STORE,
    HALF_RESISTANCE,
    MAXIMUM,
    THE_CAPTAIN,
    THE_CREW,
    Air,
    Blow,
    Fixture,
    Ship,
    SkyBattle,
    in_action,
)
from designer.rules.sky.declaration import TABLE_COUNT, TABLE_DIE
from designer.rules.sky.mechanics import (
    FIRE,
    FIRE_DICE,
    WORST_FIRE,
    fire_after,
    ignites,
    past_resistance,
)


def set_blow(
    blow: Blow, target: int, rolled: int, most: int, damage_type: int, resistance: int
) -> None:
    """Say what the next critical is rolled for."""
    blow.target, blow.rolled, blow.most = target, rolled, most
    blow.damage_type, blow.resistance, blow.rolls_owed = damage_type, resistance, 1


def suffer_critical(battle: SkyBattle, dice: BattleDice, log: Log, feeds_fire: bool) -> None:
    """Roll for the blow, and for everything that it sets off. Its damage is already taken."""
    air, blow = battle.air[0], battle.air[0].blow[0]
    ship = battle.ships[blow.target]
    if feeds_fire and in_action(ship):
        _feed_fire(ship, blow, dice, log)
    table = 0
    while blow.rolls_owed > 0 and in_action(ship):
        face = roll(dice, TABLE_DIE, "for the critical", blow.target)
        note(log, Critical(blow.target, table, face))
        if face < TABLE_DIE:
            blow.rolls_owed -= 1
            exploded = _apply(battle, dice, log, air.effects[table, face - 1], table)
            if exploded:
                blow.rolls_owed += 1
                if feeds_fire and in_action(ship):
                    _feed_fire(ship, blow, dice, log)
            table = 0
        elif table < TABLE_COUNT - 1:
            table += 1
        else:
            blow.rolls_owed += 1
            table = 0


def tend_fire(battle: SkyBattle, dice: BattleDice, log: Log, index: int) -> None:
    """Her fire burns, and then grows or is beaten down."""
    ship = battle.ships[index]
    damage = _burn(ship, index, dice, log)
    if ship.fire == WORST_FIRE:
        set_blow(battle.air[0].blow[0], index, damage, FIRE_DICE[WORST_FIRE], FIRE, 0)
        suffer_critical(battle, dice, log, False)
    if in_action(ship):
        teams = min(ship.fire_teams, (ship.crew + ship.marines) // ship.fire_team)
        ship.fire = fire_after(ship.fire, teams)
        note(log, FireChanged(index, teams, ship.fire_team, ship.fire))


def _burn(ship: Ship, index: int, dice: BattleDice, log: Log) -> int:
    """Take the fire's damage, which no resistance stops, and say what it was."""
    damage = roll(dice, FIRE_DICE[ship.fire], "for her fire", index)
    ship.hull -= damage
    note(log, Burned(index, ship.fire, damage, ship.hull))
    return damage


def _feed_fire(ship: Ship, blow: Blow, dice: BattleDice, log: Log) -> None:
    if ship.fire == WORST_FIRE:
        _burn(ship, blow.target, dice, log)
        blow.rolls_owed += 1
    elif ship.fire > 0:
        ship.fire += 1
        note(log, FireFed(blow.target, ship.fire))


def _apply(battle: SkyBattle, dice: BattleDice, log: Log, effect: int, table: int) -> bool:
    """One result of a table. True if it blew up the ammunition, which is a critical of its own."""
    air, blow = battle.air[0], battle.air[0].blow[0]
    ship = battle.ships[blow.target]
    if effect <= AMMO_STORE:
        return _strike_part(air, ship, dice, log, effect, air.part_hits[table])
    if effect == A_WEAPON:
        _strike_weapon(battle, dice, log, air.part_hits[table])
    elif effect == THE_CREW:
        strike_crew(air, ship, dice, log, air.crew_percent[table])
    elif effect == THE_CAPTAIN:
        strike_captain(air, ship, dice, log)
    elif effect == MAXIMUM:
        _take_maximum(air, ship, log, table)
    elif effect == HALF_RESISTANCE:
        ship.resistance //= 2
        note(log, ResistanceHalved(blow.target, ship.resistance))
    return False


def _take_maximum(air: Air, ship: Ship, log: Log, table: int) -> None:
    blow = air.blow[0]
    taken = past_resistance(blow.rolled, blow.resistance)
    more = past_resistance(blow.most, blow.resistance) - taken
    ship.hull -= more
    blow.rolled = blow.most
    note(log, TookMaximum(blow.target, blow.most, more, ship.hull))
    if ship.fire == 0 and ignites(blow.damage_type, ship.burns_from, table + 1, air.lightning_from):
        ship.fire = 1
        note(log, CaughtFire(blow.target, ship.fire))


def _strike_part(air: Air, ship: Ship, dice: BattleDice, log: Log, job: int, hits: int) -> bool:
    blow, number = air.blow[0], ship.part_for_job[job]
    part = ship.parts[number]
    if not _can_be_hit(part):
        note(log, Spared(blow.target, job))
        return False
    exploded = _takes_hits(air, part, dice, hits)
    ship.must_reckon = True
    note(log, PartHit(blow.target, number, hits, part.hits_left))
    holds_ammo = ship.part_for_job[AMMO_STORE] == number
    if exploded:
        _explode(air, ship, dice, log, holds_ammo)
    return exploded and holds_ammo


def _strike_weapon(battle: SkyBattle, dice: BattleDice, log: Log, hits: int) -> None:
    """One of those that can still be hit, at random."""
    air, index = battle.air[0], battle.air[0].blow[0].target
    ship, exposed = battle.ships[index], 0
    for number in range(ship.first_gun, ship.end_gun):
        exposed += int(_can_be_hit(battle.guns[number]))
    if exposed == 0:
        note(log, Spared(index, A_WEAPON))
        return
    number, to_pass = ship.first_gun - 1, draw_lot(dice, exposed, "for the weapon struck", index)
    while to_pass >= 0:
        number += 1
        to_pass -= int(_can_be_hit(battle.guns[number]))
    exploded = _takes_hits(air, battle.guns[number], dice, hits)
    ship.must_reckon = True
    note(log, WeaponHit(index, number, hits, battle.guns[number].hits_left))
    if exploded:
        _explode(air, ship, dice, log, False)


def _can_be_hit(fixture: Fixture) -> bool:
    return fixture.hits_left > 0 and not fixture.diffuse


def _takes_hits(air: Air, fixture: Fixture, dice: BattleDice, hits: int) -> bool:
    """True if it explodes, which also destroys it."""
    why = "for an explosion, on a 1"
    for _ in range(min(hits, fixture.hits_left)):
        fixture.hits_left -= 1
        if fixture.volatile and roll(dice, air.explodes_one_in, why, air.blow[0].target) == 1:
            fixture.hits_left = 0
            return True
    return False


def _explode(air: Air, ship: Ship, dice: BattleDice, log: Log, ammunition: bool) -> None:
    blow = air.blow[0]
    if ammunition:
        damage = 2 * blow.rolled
    else:
        damage = roll_total(dice, ship.size_class, air.blast_die, "for the blast", blow.target)
    ship.hull -= damage
    note(log, Exploded(blow.target, ammunition, ship.size_class, air.blast_die, damage, ship.hull))
