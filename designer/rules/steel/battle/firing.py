"""A ship's gunfire: the rolls to hit, the armour saves, and finding the range."""

from designer.rules.battle.dice import BattleDice, next_face, throw
from designer.rules.battle.log import note
from designer.rules.battle.records import NOBODY
from designer.rules.battle.referee import Referee
from designer.rules.battle.tally import score_luck
from designer.rules.steel.battle.damage import suffer_salvo
from designer.rules.steel.battle.events import Fired, FoundTheRange, RolledToHit, RolledToSave
from designer.rules.steel.battle.sighting import has_the_range
from designer.rules.steel.battle.state import Guns, Ship, SteelBattle
from designer.rules.steel.mechanics import (
    armour_met,
    hits,
    range_band,
    roll_needed,
    salvo_dice,
    save_needed,
    saves,
)


def need_to_hit(ship: Ship, target: Ship, band: int, smoke: bool) -> int:
    return roll_needed(target.target_score - ship.hit_bonus, band, smoke, target.stopped)


def fire_salvo(
    battle: SteelBattle, dice: BattleDice, referee: Referee, index: int, target: int
) -> None:
    """Fire the profiles that have joined the salvo."""
    ship, enemy, seen = battle.ships[index], battle.ships[target], battle.sightings[target]
    found, smoke = has_the_range(ship, target), ship.in_smoke or enemy.in_smoke
    ship.fired_at |= 1 << target
    # The mean damage is counted in 36ths.
    all_hits = all_damage = expected = 0
    for number in range(ship.first_profile, ship.end_profile):
        profile = battle.profiles[number]
        if not profile.in_salvo:
            continue
        profile.in_salvo, profile.fired = False, True
        battle.sea[0].rolling = profile.first_turret
        band, count = range_band(seen.distance, profile.reach), salvo_dice(profile.dice, found)
        need = need_to_hit(ship, enemy, band, smoke)
        throw(dice, count, 6, need, "to hit", index)
        scored, damage = _count_hits(battle, dice, referee, profile, found, need), 0
        armour = enemy.armour[armour_met(profile.named_armour, band)]
        saved_on = save_needed(armour, profile.ap)
        expected += count * (7 - need) * profile.damage * (saved_on - 1)
        if scored:
            throw(dice, scored * profile.damage, 6, saved_on, "to save", target)
            damage = _count_damage(battle, dice, referee, profile, armour)
        turret, distance, stopped = profile.first_turret, seen.distance, enemy.stopped
        note(
            referee,
            Fired(
                index, target, turret, distance, band, need, scored, damage, found, smoke, stopped
            ),
        )
        all_hits += scored
        all_damage += damage
    score_luck(
        referee, ship.side, 1000 * all_damage - (1000 * expected + 18) // 36, enemy.full_hull
    )
    battle.sea[0].rolling, battle.sea[0].salvo_hits = NOBODY, all_hits
    if all_hits:
        if not found and ship.fire_control > 0:
            ship.ranges_found |= 1 << target
            note(referee, FoundTheRange(index, target))
        suffer_salvo(battle, dice, referee, target, all_hits, all_damage)


def score_idle(battle: SteelBattle, referee: Referee, profile: Guns, enemies: int) -> None:
    """Record why a profile did not fire, unless it held its fire or had no enemy left."""
    if not enemies or profile.covers & enemies:
        return
    any_in_arc = profile.in_arc & enemies != 0
    number = profile.first_turret
    while number != NOBODY:
        if battle.turrets[number].guns:
            referee.sources[number].out_of_range += any_in_arc
            referee.sources[number].out_of_arc += not any_in_arc
        number = battle.turrets[number].next_turret


def _count_hits(
    battle: SteelBattle, dice: BattleDice, referee: Referee, profile: Guns, found: bool, need: int
) -> int:
    """Read the throw to hit, and put each die down to a mount."""
    number, scored = profile.first_turret, 0
    while number != NOBODY:
        turret, score = battle.turrets[number], referee.sources[number]
        share, its_hits = turret.dice[int(found)], 0
        for _ in range(share):
            face = next_face(dice, 6)
            its_hits += hits(face, need)
            note(referee, RolledToHit(face))
        turret.hits = its_hits
        score.shots += share
        score.hits += its_hits
        scored += its_hits
        number = turret.next_turret
    return scored


def _count_damage(
    battle: SteelBattle, dice: BattleDice, referee: Referee, profile: Guns, armour: int
) -> int:
    """Read the throw to save, a die for every point that the hits would do. Gives those lost."""
    number, damage = profile.first_turret, 0
    while number != NOBODY:
        turret, unsaved = battle.turrets[number], 0
        for _ in range(turret.hits * profile.damage):
            face = next_face(dice, 6)
            unsaved += not saves(face, armour, profile.ap)
            note(referee, RolledToSave(face))
        referee.sources[number].damage += unsaved
        number, damage = turret.next_turret, damage + unsaved
    return damage
