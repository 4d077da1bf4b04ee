"""The three critical tables, and what their results do."""

from designer.model.dice import Roller
from designer.rules.battle.referee import NOBODY, Referee, note
from designer.rules.battle.rolling import pick, roll, roll_many
from designer.rules.sky.battle.casualties import strike_captain, strike_crew
from designer.rules.sky.battle.state import (
    A_WEAPON,
    AMMO_STORE,
    BURNED,
    CAUGHT_FIRE,
    CRITICAL,
    EXPLODED,
    FIRE_FED,
    HALF_RESISTANCE,
    MAXIMUM,
    PART_HIT,
    RESISTANCE_HALVED,
    SPARED,
    THE_CAPTAIN,
    THE_CREW,
    TOOK_MAXIMUM,
    WEAPON_HIT,
    Air,
    Blow,
    Fixture,
    Ship,
    SkyBattle,
    in_action,
)
from designer.rules.sky.declaration import TABLE_COUNT, TABLE_DIE
from designer.rules.sky.mechanics import FIRE_DICE, WORST_FIRE, ignites, past_resistance


def set_blow(
    blow: Blow, target: int, rolled: int, most: int, damage_type: int, resistance: int
) -> None:
    """Say what the next critical is rolled for."""
    blow.target, blow.rolled, blow.most = target, rolled, most
    blow.damage_type, blow.resistance, blow.rolls_owed = damage_type, resistance, 1


def suffer_critical(battle: SkyBattle, dice: Roller, referee: Referee, feeds_fire: bool) -> None:
    """Roll for the blow, and for everything that it sets off. Its damage is already taken."""
    air, blow = battle.air[0], battle.air[0].blow[0]
    ship = battle.ships[blow.target]
    if feeds_fire and in_action(ship):
        _feed_fire(ship, blow, dice, referee)
    table = 0
    while blow.rolls_owed > 0 and in_action(ship):
        face = roll(dice, TABLE_DIE)
        note(referee, CRITICAL, blow.target, NOBODY, NOBODY, (table, face))
        if face < TABLE_DIE:
            blow.rolls_owed -= 1
            exploded = _apply(battle, dice, referee, air.effects[table, face - 1], table)
            if exploded:
                blow.rolls_owed += 1
                if feeds_fire and in_action(ship):
                    _feed_fire(ship, blow, dice, referee)
            table = 0
        elif table < TABLE_COUNT - 1:
            table += 1
        else:
            blow.rolls_owed += 1
            table = 0


def burn(ship: Ship, index: int, dice: Roller, referee: Referee) -> int:
    """Take the fire's damage, which no resistance stops, and say what it was."""
    damage = roll(dice, FIRE_DICE[ship.fire])
    ship.hull -= damage
    note(referee, BURNED, index, NOBODY, NOBODY, (ship.fire, damage, ship.hull))
    return damage


def _feed_fire(ship: Ship, blow: Blow, dice: Roller, referee: Referee) -> None:
    if ship.fire == WORST_FIRE:
        burn(ship, blow.target, dice, referee)
        blow.rolls_owed += 1
    elif ship.fire > 0:
        ship.fire += 1
        note(referee, FIRE_FED, blow.target, NOBODY, NOBODY, (ship.fire,))


def _apply(battle: SkyBattle, dice: Roller, referee: Referee, effect: int, table: int) -> bool:
    """One result of a table. True if it blew up the ammunition, which is a critical of its own."""
    air, blow = battle.air[0], battle.air[0].blow[0]
    ship = battle.ships[blow.target]
    if effect <= AMMO_STORE:
        return _strike_part(air, ship, dice, referee, effect, air.part_hits[table])
    if effect == A_WEAPON:
        _strike_weapon(battle, dice, referee, air.part_hits[table])
    elif effect == THE_CREW:
        strike_crew(air, ship, dice, referee, air.crew_percent[table])
    elif effect == THE_CAPTAIN:
        strike_captain(air, ship, dice, referee)
    elif effect == MAXIMUM:
        _take_maximum(air, ship, referee, table)
    elif effect == HALF_RESISTANCE:
        ship.resistance //= 2
        note(referee, RESISTANCE_HALVED, blow.target, NOBODY, NOBODY, (ship.resistance,))
    return False


def _take_maximum(air: Air, ship: Ship, referee: Referee, table: int) -> None:
    blow = air.blow[0]
    taken = past_resistance(blow.rolled, blow.resistance)
    more = past_resistance(blow.most, blow.resistance) - taken
    ship.hull -= more
    blow.rolled = blow.most
    note(referee, TOOK_MAXIMUM, blow.target, NOBODY, NOBODY, (blow.most, more, ship.hull))
    if ship.fire == 0 and ignites(blow.damage_type, ship.burns_from, table + 1, air.lightning_from):
        ship.fire = 1
        note(referee, CAUGHT_FIRE, blow.target, NOBODY, NOBODY, (ship.fire,))


def _strike_part(air: Air, ship: Ship, dice: Roller, referee: Referee, job: int, hits: int) -> bool:
    blow, number = air.blow[0], ship.part_for_job[job]
    part = ship.parts[number]
    if not _can_be_hit(part):
        note(referee, SPARED, blow.target, NOBODY, NOBODY, (job,))
        return False
    exploded = _takes_hits(air, part, dice, hits)
    ship.must_reckon = True
    note(referee, PART_HIT, blow.target, NOBODY, NOBODY, (number, hits, part.hits_left))
    holds_ammo = ship.part_for_job[AMMO_STORE] == number
    if exploded:
        _explode(air, ship, dice, referee, holds_ammo)
    return exploded and holds_ammo


def _strike_weapon(battle: SkyBattle, dice: Roller, referee: Referee, hits: int) -> None:
    """One of those that can still be hit, at random."""
    air, index = battle.air[0], battle.air[0].blow[0].target
    ship, exposed = battle.ships[index], 0
    for number in range(ship.first_gun, ship.end_gun):
        exposed += int(_can_be_hit(battle.guns[number]))
    if exposed == 0:
        note(referee, SPARED, index, NOBODY, NOBODY, (A_WEAPON,))
        return
    number, to_pass = ship.first_gun - 1, pick(dice, exposed)
    while to_pass >= 0:
        number += 1
        to_pass -= int(_can_be_hit(battle.guns[number]))
    exploded = _takes_hits(air, battle.guns[number], dice, hits)
    ship.must_reckon = True
    note(referee, WEAPON_HIT, index, NOBODY, number, (hits, battle.guns[number].hits_left))
    if exploded:
        _explode(air, ship, dice, referee, False)


def _can_be_hit(fixture: Fixture) -> bool:
    return fixture.hits_left > 0 and not fixture.diffuse


def _takes_hits(air: Air, fixture: Fixture, dice: Roller, hits: int) -> bool:
    """True if it explodes, which also destroys it."""
    for _ in range(min(hits, fixture.hits_left)):
        fixture.hits_left -= 1
        if fixture.volatile and roll(dice, air.explodes_one_in) == 1:
            fixture.hits_left = 0
            return True
    return False


def _explode(air: Air, ship: Ship, dice: Roller, referee: Referee, ammunition: bool) -> None:
    blow = air.blow[0]
    damage = 2 * blow.rolled if ammunition else roll_many(dice, ship.size_class, air.blast_die)
    ship.hull -= damage
    facts = (int(ammunition), ship.size_class, air.blast_die, damage, ship.hull)
    note(referee, EXPLODED, blow.target, NOBODY, NOBODY, facts)
