"""The roll to hit, and a weapon's attack."""

from designer.rules.battle.dice import BattleDice, roll_needing, roll_total
from designer.rules.battle.log import note
from designer.rules.battle.referee import Referee
from designer.rules.battle.tally import score_luck
from designer.rules.sky.battle.criticals import set_blow, suffer_critical
from designer.rules.sky.battle.events import CRITICAL_HIT, HIT, MISS, Shot
from designer.rules.sky.battle.state import AMMO_STORE, Air, Ship, SkyBattle, band_between, works
from designer.rules.sky.mechanics import (
    attack_bonus,
    average_damage,
    lowest_critical,
    past_resistance,
    roll_needed,
)


def needed_to_hit(ship: Ship, other: Ship, level: int, by_captain: bool) -> int:
    """The least roll that hits, for a weapon's gunners of that level or for her crew in a ram."""
    bonus = attack_bonus(
        level, ship.captains_aim, ship.penalty, by_captain and ship.captain_commands
    )
    return roll_needed(bonus + ship.hit_bonus, other.armour_class)


def roll_to_hit(
    air: Air, dice: BattleDice, index: int, other: Ship, needed: int, why: str
) -> tuple[int, int]:
    """The d20, and the grade of the attack."""
    d20 = roll_needing(dice, 20, needed, why, index)
    if d20 < needed:
        return d20, MISS
    critical = d20 >= lowest_critical(other.hull, other.full_hull, air.wide_criticals)
    return d20, CRITICAL_HIT if critical else HIT


def shoot(
    battle: SkyBattle, dice: BattleDice, referee: Referee, index: int, number: int, target: int
) -> None:
    air, ship, other = battle.air[0], battle.ships[index], battle.ships[target]
    gun, score = battle.guns[number], referee.sources[number]
    last_shot = not works(ship, AMMO_STORE)
    if last_shot:
        gun.has_ready_shot, ship.must_reckon = False, True
    needed = needed_to_hit(ship, other, gun.level, gun.by_captain)
    d20, grade = roll_to_hit(air, dice, index, other, needed, "to hit")
    rolled, hull_before = 0, other.hull
    usual = average_damage(gun.dice_count, gun.dice_sides, gun.dice_bonus)
    fluke = 1000 * int(grade != MISS) - 50 * (21 - needed)
    score_luck(
        referee, ship.side, fluke * past_resistance(usual, other.resistance), other.full_hull
    )
    if grade != MISS and air.average_damage:
        rolled = max(0, usual)
    elif grade != MISS:
        total = roll_total(dice, gun.dice_count, gun.dice_sides, "for damage", index)
        rolled = max(0, total + gun.dice_bonus)
        surplus = 1000 * total - 500 * gun.dice_count * (gun.dice_sides + 1)
        score_luck(referee, ship.side, surplus, other.full_hull)
    other.hull -= past_resistance(rolled, other.resistance)
    if referee.logging:
        band, resistance, hull = band_between(battle, index, target), other.resistance, other.hull
        note(
            referee,
            Shot(
                index, number, target, band, needed, d20, grade, rolled, resistance, hull, last_shot
            ),
        )
    if grade == CRITICAL_HIT:
        most = max(0, gun.dice_count * gun.dice_sides + gun.dice_bonus)
        set_blow(air.blow[0], target, rolled, most, gun.damage_type, other.resistance)
        suffer_critical(battle, dice, referee, True)
    score.shots += 1
    score.hits += int(grade != MISS)
    score.damage += hull_before - other.hull
