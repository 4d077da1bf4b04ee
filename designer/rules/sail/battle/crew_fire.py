"""Fire at a ship's hands, in step 2 of a Sail round: engines aimed at crew, and marines."""

from designer.rules.battle.dice import (
    NO_NEED,
    BattleDice,
    draw_lot,
    next_face,
    roll_needing,
    roll_total,
    throw,
)
from designer.rules.battle.log import note
from designer.rules.battle.referee import Referee
from designer.rules.battle.tally import score_luck
from designer.rules.sail.battle.events import ShotAtCrew, Volley
from designer.rules.sail.battle.state import AT_CREW, Damage, SailBattle, Ship
from designer.rules.sail.mechanics import fells, shown_need


def marines_shooting(ship: Ship) -> int:
    return min(ship.marines, ship.rail)


def shoot_at_crew(
    battle: SailBattle, dice: BattleDice, referee: Referee, number: int, target: int, distance: int
) -> None:
    """Attack the hand aimed at. Hit or miss, the shot then attacks any others in its path."""
    sea, sights, score = battle.sea[0], battle.sights[number], referee.sources[number]
    index = battle.engines[number].ship
    needed = shown_need(sights.needed[AT_CREW, distance] - battle.ships[index].hit_bonus)
    d20 = roll_needing(dice, 20, needed, "to hit a hand", index)
    damage = felled = in_path = 0
    if d20 >= needed:
        score.hits += 1
        damage = _roll_damage(dice, sights.direct[0], index)
        felled += fells(damage, sea.hand_points)
    for _ in range(sights.onward_hexes):
        if draw_lot(dice, sea.hexes_a_hand, "for a hand in the shot's path", target) == 0:
            in_path += 1
            if roll_needing(dice, 20, needed, "to hit a hand in its path", index) >= needed:
                felled += fells(_roll_damage(dice, sights.onward[0], index), sea.hand_points)
    score.felled += felled
    _mark_felled(battle, target, felled)
    surplus = 1000 * felled - sights.mean_felled[distance]
    score_luck(referee, battle.ships[index].side, surplus, battle.ships[target].hands)
    note(referee, ShotAtCrew(index, number, target, distance, needed, d20, damage, in_path, felled))


def volley(
    battle: SailBattle, dice: BattleDice, referee: Referee, index: int, target: int, distance: int
) -> None:
    ship, points = battle.ships[index], battle.sea[0].hand_points
    sights, score = battle.sights[ship.marine_source], referee.sources[ship.marine_source]
    needed, damage = shown_need(sights.needed[AT_CREW, distance] - ship.hit_bonus), sights.direct[0]
    shots, hits, felled = marines_shooting(ship), 0, 0
    throw(dice, shots, 20, needed, "for her marines to hit", index)
    for _ in range(shots):
        hits += next_face(dice, 20) >= needed
    need = max(1, points - damage.bonus) if damage.dice == 1 else NO_NEED
    throw(dice, hits * damage.dice, damage.sides, need, "for her marines' damage", index)
    for _ in range(hits):
        total = damage.bonus
        for _ in range(damage.dice):
            total += next_face(dice, damage.sides)
        felled += fells(total, points)
    score.shots += shots
    score.hits += hits
    score.felled += felled
    _mark_felled(battle, target, felled)
    note(referee, Volley(index, target, distance, needed, shots, hits, felled))


def _mark_felled(battle: SailBattle, target: int, felled: int) -> None:
    battle.ships[target].hands_felled += felled
    battle.sea[0].calm = False


def _roll_damage(dice: BattleDice, damage: Damage, index: int) -> int:
    return roll_total(dice, damage.dice, damage.sides, "for damage to a hand", index) + damage.bonus
