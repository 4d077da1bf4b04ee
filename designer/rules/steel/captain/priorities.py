"""How much each ship matters to the captains: whom to sink first, and whom to activate first."""

from designer.rules.battle.records import NOBODY
from designer.rules.battle.referee import Referee, whim
from designer.rules.steel.battle.ship_sets import first_and_rest, has
from designer.rules.steel.battle.sighting import bears
from designer.rules.steel.battle.state import SteelBattle
from designer.rules.steel.bearings import PORT_SIDE, STARBOARD_SIDE
from designer.rules.steel.captain.firepower import die_worth
from designer.rules.steel.captain.plans import BY_EASE, BY_THREAT, BY_WEAKNESS, aim_of
from designer.rules.steel.mechanics import MEDIUM, armour_met, salvo_dice

#: An enemy counts for this much if her range is yet to be found, if she cannot reach the ship
#: that fires, and if she is still to act in this turn.
UNRANGED, OUT_OF_REACH, STILL_TO_ACT = 0.6, 0.65, 1.1
#: Hits wreck guns and directors long before they sink a ship, so he counts every enemy's hull as
#: this much larger, which makes the differences between hulls matter less.
HULL_ALLOWANCE = 30
#: A ship that had no shot last time is this much less urgent to activate.
IDLE = 0.1


def rate_guns(battle: SteelBattle) -> None:
    """Give each profile its menace: a die's mean worth against the enemy's armed hulls."""
    ships = [battle.ships[index] for index in range(len(battle.ships))]
    hulls: tuple[list[tuple[int, int, list[int]]], ...] = ([], [])
    for ship in ships:
        if not ship.bystander:
            hulls[ship.side].append(
                (int(ship.full_hull), int(ship.target_score), ship.armour.tolist())
            )
    for ship in ships:
        enemies = hulls[1 - ship.side]
        for number in range(ship.first_profile, ship.end_profile):
            profile = battle.profiles[number]
            ap, damage = int(profile.ap), int(profile.damage)
            met = armour_met(profile.named_armour, MEDIUM)
            total = sum(
                hull * die_worth(need, armour[met], ap, damage) for hull, need, armour in enemies
            )
            sides = int(bears(profile, PORT_SIDE)) + int(bears(profile, STARBOARD_SIDE))
            profile.menace = sides * total // max(1, sum(hull for hull, _, _ in enemies))


def size_up(battle: SteelBattle, index: int) -> None:
    """Keep up what all captains know of a ship: her longest reach, and how dangerous she is."""
    ship, mind = battle.ships[index], battle.minds[index]
    state = 2 * ship.guns + int(ship.fire_control > 0)
    if mind.sized_up_at != state:
        mind.sized_up_at, mind.menace, mind.reach = state, 0, 0
        for number in range(ship.first_profile, ship.end_profile):
            profile = battle.profiles[number]
            mind.reach = max(mind.reach, profile.reach if profile.dice else 0)
            mind.menace += salvo_dice(profile.dice, ship.fire_control > 0) * profile.menace


def priority(
    battle: SteelBattle, referee: Referee, index: int, target: int, distance: int
) -> float:
    """What a hull point of that enemy's is worth: as a rule, the fire that it would silence."""
    ship, enemy, known = battle.ships[index], battle.ships[target], battle.minds[target]
    aim = aim_of(referee.plan[ship.side])
    value = float(known.menace) * (OUT_OF_REACH if distance > known.reach else 1.0)
    if aim in (BY_WEAKNESS, BY_EASE):
        value = 1.0 if enemy.guns else 0.0
    if aim not in (BY_THREAT, BY_EASE):
        value /= max(1, enemy.hull) + (0 if aim == BY_WEAKNESS else HULL_ALLOWANCE)
    value *= 1.0 if has(ship.ranges_found, target) | (ship.fire_control == 0) else UNRANGED
    return _untied(referee, value * (1.0 if enemy.activated else STILL_TO_ACT))


def choose_ship(battle: SteelBattle, referee: Referee, waiting: int) -> int:
    """The ship with most fire to give for the hull that she has left, lest she be sunk first."""
    chosen, best = NOBODY, -1.0
    while waiting:
        index, waiting = first_and_rest(waiting)
        mind = battle.minds[index]
        urgency = mind.menace * (IDLE if mind.quiet_turns else 1.0)
        urgency = _untied(referee, urgency / max(1, battle.ships[index].hull))
        chosen, best = index if urgency > best else chosen, max(urgency, best)
    return chosen


def _untied(referee: Referee, merit: float) -> float:
    """A trifle more, by whim, so that no tie is settled by the order of a list."""
    return merit + 1e-9 * (1 + whim(referee, 1024))
