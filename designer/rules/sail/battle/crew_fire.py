"""Fire at a ship's hands, in step 2 of a Sail round: engines aimed at crew, and marines."""

from designer.model.dice import Roller
from designer.rules.battle.referee import NOBODY, Referee, note
from designer.rules.battle.rolling import roll, roll_many
from designer.rules.sail.battle.captain import marines_shooting, nearest_enemy
from designer.rules.sail.battle.state import SHOT_AT_CREW, VOLLEY, Damage, SailBattle
from designer.rules.sail.mechanics import fells, hits


def roll_damage(dice: Roller, damage: Damage) -> int:
    return roll_many(dice, damage.count, damage.sides) + damage.bonus


def shoot_at_crew(
    battle: SailBattle, dice: Roller, referee: Referee, number: int, target: int, distance: int
) -> None:
    """One hand is aimed at. Hit or miss, the shot then attacks any others in its path."""
    sea, sights, score = battle.sea[0], battle.sights[number], referee.mounts[number]
    needed, d20 = sights.needed[distance], roll(dice, 20)
    damage = felled = in_path = 0
    if hits(d20, needed):
        score.hits += 1
        damage = roll_damage(dice, sights.direct[0])
        felled += fells(damage, sea.hand_points)
    for _ in range(sights.onward_hexes):
        if roll(dice, sea.hexes_a_hand) == 1:
            in_path += 1
            if hits(roll(dice, 20), needed):
                felled += fells(roll_damage(dice, sights.onward[0]), sea.hand_points)
    score.felled += felled
    battle.ships[target].hands_felled += felled
    facts = (distance, needed, d20, damage, in_path, felled)
    note(referee, SHOT_AT_CREW, battle.engines[number].ship, target, number, facts)


def marines_load_or_shoot(battle: SailBattle, dice: Roller, referee: Referee, index: int) -> None:
    """They load together and shoot together, at the nearest enemy, on any bearing."""
    sea, ship = battle.sea[0], battle.ships[index]
    if ship.marine_rounds_to_load > 0:
        ship.marine_rounds_to_load -= 1
        referee.marines[index].loading += 1
        return
    target, distance = nearest_enemy(battle, ship)
    if sea.anchored:
        distance = sea.starting_range
    if distance > battle.sights[ship.marine_sights].greatest_range:
        referee.marines[index].out_of_range += 1
        return
    ship.marine_rounds_to_load = ship.marine_load
    sea.quiet_rounds = battle.ships[target].rounds_unmolested = 0
    _volley(battle, dice, referee, index, target, distance)


def _volley(
    battle: SailBattle, dice: Roller, referee: Referee, index: int, target: int, distance: int
) -> None:
    ship, score = battle.ships[index], referee.marines[index]
    sights = battle.sights[ship.marine_sights]
    needed, shots, struck, felled = sights.needed[distance], marines_shooting(ship), 0, 0
    for _ in range(shots):
        if hits(roll(dice, 20), needed):
            struck += 1
            felled += fells(roll_damage(dice, sights.direct[0]), battle.sea[0].hand_points)
    score.shots += shots
    score.hits += struck
    score.felled += felled
    battle.ships[target].hands_felled += felled
    note(referee, VOLLEY, index, target, NOBODY, (distance, needed, shots, struck, felled))
