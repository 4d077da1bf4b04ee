"""A ship's attacks."""

from designer.model.dice import Roller
from designer.rules.battle.referee import NOBODY, Referee, note
from designer.rules.battle.rolling import roll, roll_many
from designer.rules.sky.battle.bearing import better_broadside, faces, is_lower
from designer.rules.sky.battle.captain import choose_quarry
from designer.rules.sky.battle.criticals import set_blow, suffer_critical
from designer.rules.sky.battle.state import (
    AMMO_STORE,
    SHOT,
    SkyBattle,
    can_shoot,
    in_action,
    is_foe,
    pair_of,
    works,
)
from designer.rules.sky.mechanics import (
    attacks_when_tailed,
    average_damage,
    can_fire_down,
    hits,
    lowest_critical,
    past_resistance,
    reaches,
    roll_needed,
)


def volley(battle: SkyBattle, dice: Roller, referee: Referee, index: int) -> None:
    """Each weapon that bears attacks once, or twice at a ship that pressed on through her block.

    The broadside that she shows her quarry fires first. It follows her to a new quarry if that one
    falls, so the far broadside can never add its fire to the same ship.
    """
    ship = battle.ships[index]
    if not _has_quarry(battle, index):
        return
    broadside, at_pursuers = better_broadside(battle, index, ship.quarry), 0
    count = ship.end_gun - ship.first_gun
    # Twice through her weapons: that broadside, and then the rest.
    for step in range(2 * count):
        number = ship.first_gun + (step if step < count else step - count)
        gun = battle.guns[number]
        if (gun.facing == broadside) != (step < count) or not can_shoot(ship, gun):
            continue
        if not _has_quarry(battle, index):
            return
        target = _target_for(battle, referee, index, number, broadside)
        if target == NOBODY:
            continue
        if battle.ships[target].tailing == index and not battle.air[0].facings:
            at_pursuers += 1
            if attacks_when_tailed(at_pursuers) == attacks_when_tailed(at_pursuers - 1):
                referee.mounts[number].out_of_arc += 1
                continue
        for _ in range(2 if target == ship.doubled_on else 1):
            if can_shoot(ship, battle.guns[number]) and in_action(battle.ships[target]):
                shoot(battle, dice, referee, index, number, target)


def shoot(
    battle: SkyBattle, dice: Roller, referee: Referee, index: int, number: int, target: int
) -> None:
    air, ship, other = battle.air[0], battle.ships[index], battle.ships[target]
    gun, score = battle.guns[number], referee.mounts[number]
    last_shot = not works(ship, AMMO_STORE)
    if last_shot:
        gun.has_ready_shot, ship.must_reckon = False, True
    d20, bonus = roll(dice, 20), gun.level + ship.attack_bonus
    if gun.by_captain and ship.captain_fires:
        bonus += ship.penalty
    hit = hits(d20, bonus, other.armour_class)
    critical = hit and d20 >= lowest_critical(other.hull, other.full_hull, air.wide_criticals)
    rolled, hull_before = 0, other.hull
    if hit and air.average_damage:
        rolled = max(0, average_damage(gun.dice_count, gun.dice_sides, gun.dice_bonus))
    elif hit:
        rolled = max(0, roll_many(dice, gun.dice_count, gun.dice_sides) + gun.dice_bonus)
    other.hull -= past_resistance(rolled, other.resistance)
    if referee.logging:
        needed, band = roll_needed(bonus, other.armour_class), pair_of(battle, index, target).band
        grade = int(hit) + int(critical)
        facts = (band, needed, d20, grade, rolled, other.resistance, other.hull, int(last_shot))
        note(referee, SHOT, index, target, number, facts)
    if critical:
        most = max(0, gun.dice_count * gun.dice_sides + gun.dice_bonus)
        set_blow(air.blow[0], target, rolled, most, gun.damage_type, other.resistance)
        suffer_critical(battle, dice, referee, True)
    score.shots += 1
    score.hits += int(hit)
    score.damage += hull_before - other.hull


def _has_quarry(battle: SkyBattle, index: int) -> bool:
    """She picks another if hers has fallen. False if no enemy is left."""
    ship = battle.ships[index]
    if in_action(battle.ships[ship.quarry]):
        return True
    quarry = choose_quarry(battle, index)
    if quarry != NOBODY:
        ship.quarry = quarry
    return quarry != NOBODY


def _target_for(
    battle: SkyBattle, referee: Referee, index: int, number: int, broadside: int
) -> int:
    """Her quarry if the weapon can fire on her, else the weakest enemy that it can."""
    ship, gun = battle.ships[index], battle.guns[number]
    target, any_in_reach = NOBODY, False
    for other in range(len(battle.ships)):
        band = pair_of(battle, index, other).band
        if not (is_foe(ship, battle.ships[other]) and reaches(gun.reach, band)):
            continue
        any_in_reach = True
        if is_lower(battle, index, other) and not can_fire_down(
            band, gun.covers_below, gun.gravity
        ):
            continue
        if not faces(battle, index, other, gun.facing, broadside):
            continue
        if other == ship.quarry:
            return other
        if target == NOBODY or battle.ships[other].hull < battle.ships[target].hull:
            target = other
    if target == NOBODY:
        referee.mounts[number].out_of_arc += int(any_in_reach)
        referee.mounts[number].out_of_range += int(not any_in_reach)
    return target
