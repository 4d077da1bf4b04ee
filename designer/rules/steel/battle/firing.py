"""A ship's gunfire: her choice of targets, the rolls to hit, and the armour saves."""

from designer.model.dice import Roller
from designer.rules.battle.referee import NOBODY, Referee, note
from designer.rules.battle.rolling import roll
from designer.rules.steel.battle.damage import suffer_salvo
from designer.rules.steel.battle.sighting import (
    bears,
    distance_and_arc,
    has_the_range,
    is_enemy,
    worth,
)
from designer.rules.steel.battle.state import (
    FIRED,
    FOUND_THE_RANGE,
    ROLLED_TO_HIT,
    ROLLED_TO_SAVE,
    Guns,
    Ship,
    SteelBattle,
)
from designer.rules.steel.mechanics import (
    armour_met,
    hits,
    range_band,
    roll_needed,
    salvo_dice,
    saves,
    share_of_dice,
)


def fire(battle: SteelBattle, dice: Roller, referee: Referee, index: int) -> None:
    """All that bears fires at the best target; what is left over then looks for another."""
    ship = battle.ships[index]
    for number in range(ship.first_profile, ship.end_profile):
        battle.profiles[number].fired = False
    while True:
        target = choose_target(battle, ship)
        if target == NOBODY:
            break
        _salvo(battle, dice, referee, index, target)
    for number in range(ship.first_profile, ship.end_profile):
        if not battle.profiles[number].fired:
            _score_idle(battle, referee, ship, battle.profiles[number])


def choose_target(battle: SteelBattle, ship: Ship) -> int:
    """The enemy that her unfired guns would bring nearest to sinking."""
    target, best_worth, best_hull = NOBODY, 0, 1
    for index in range(len(battle.ships)):
        other = battle.ships[index]
        if not is_enemy(ship, other):
            continue
        distance, arc = distance_and_arc(battle.sea[0], ship, other)
        total = 0
        for number in range(ship.first_profile, ship.end_profile):
            profile = battle.profiles[number]
            if not profile.fired and bears(profile, arc):
                total += worth(profile, other, distance, ship.in_smoke or other.in_smoke)
        total *= 2 if has_the_range(ship, index) else 1
        if total * best_hull > best_worth * other.hull:
            target, best_worth, best_hull = index, total, other.hull
    return target


def _salvo(battle: SteelBattle, dice: Roller, referee: Referee, index: int, target: int) -> None:
    ship, enemy = battle.ships[index], battle.ships[target]
    distance, arc = distance_and_arc(battle.sea[0], ship, enemy)
    found, smoke = has_the_range(ship, target), ship.in_smoke or enemy.in_smoke
    all_hits = all_damage = 0
    for number in range(ship.first_profile, ship.end_profile):
        profile = battle.profiles[number]
        if (
            profile.fired
            or profile.dice == 0
            or distance > profile.reach
            or not bears(profile, arc)
        ):
            continue
        profile.fired = True
        band = range_band(distance, profile.reach)
        need = roll_needed(enemy.target_score, band, smoke, enemy.stopped)
        scored = _roll_to_hit(battle, dice, referee, profile, salvo_dice(profile.dice, found), need)
        armour = enemy.armour[armour_met(profile.named_armour, band)]
        damage = _roll_saves(battle, dice, referee, profile, armour) if scored else 0
        facts = (distance, band, need, scored, damage, int(found), int(smoke), int(enemy.stopped))
        note(referee, FIRED, index, target, profile.first_turret, facts)
        all_hits += scored
        all_damage += damage
    if all_hits:
        if not found and ship.fire_control > 0:
            ship.ranges_found |= 1 << target
            note(referee, FOUND_THE_RANGE, index, target, NOBODY, (0,))
        suffer_salvo(battle, dice, referee, target, all_hits, all_damage)


def _roll_to_hit(
    battle: SteelBattle, dice: Roller, referee: Referee, profile: Guns, count: int, need: int
) -> int:
    number, guns_before, scored = profile.first_turret, 0, 0
    while number != NOBODY:
        turret, score = battle.turrets[number], referee.mounts[number]
        share, its_hits = share_of_dice(count, guns_before, turret.guns, profile.guns), 0
        for _ in range(share):
            face = roll(dice, 6)
            its_hits += hits(face, need)
            note(referee, ROLLED_TO_HIT, NOBODY, NOBODY, number, (face,))
        turret.hits = its_hits
        score.shots += share
        score.hits += its_hits
        scored += its_hits
        number, guns_before = turret.next_turret, guns_before + turret.guns
    return scored


def _roll_saves(
    battle: SteelBattle, dice: Roller, referee: Referee, profile: Guns, armour: int
) -> int:
    """Every point that the hits would do gets its own save. Gives those not saved."""
    number, damage = profile.first_turret, 0
    while number != NOBODY:
        turret, unsaved = battle.turrets[number], 0
        for _ in range(turret.hits * profile.damage):
            face = roll(dice, 6)
            unsaved += not saves(face, armour, profile.ap)
            note(referee, ROLLED_TO_SAVE, NOBODY, NOBODY, number, (face,))
        referee.mounts[number].damage += unsaved
        number, damage = turret.next_turret, damage + unsaved
    return damage


def _score_idle(battle: SteelBattle, referee: Referee, ship: Ship, profile: Guns) -> None:
    """Record why a profile did not fire, unless it was for want of any enemy."""
    any_enemy = any_in_arc = False
    for index in range(len(battle.ships)):
        if is_enemy(ship, battle.ships[index]):
            _, arc = distance_and_arc(battle.sea[0], ship, battle.ships[index])
            any_enemy, any_in_arc = True, any_in_arc or bears(profile, arc)
    number = profile.first_turret
    while any_enemy and number != NOBODY:
        if battle.turrets[number].guns:
            referee.mounts[number].out_of_range += any_in_arc
            referee.mounts[number].out_of_arc += not any_in_arc
        number = battle.turrets[number].next_turret
