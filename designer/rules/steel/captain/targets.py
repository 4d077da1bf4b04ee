"""A captain's choice among enemies: whom to steer by, and whom each of his guns fires at."""

from designer.rules.battle.dice import DECLINED
from designer.rules.battle.records import NOBODY
from designer.rules.battle.referee import Referee
from designer.rules.steel.battle.movement import speed_of
from designer.rules.steel.battle.ship_sets import first_and_rest, first_of, is_single
from designer.rules.steel.battle.sighting import JOIN_SALVO, open_to, sight_enemies
from designer.rules.steel.battle.state import Guns, Ship, SteelBattle
from designer.rules.steel.captain.firepower import weight_of_fire, worth
from designer.rules.steel.captain.priorities import priority
from designer.rules.steel.mechanics import range_band

#: What counts against steering by an enemy: each turn that it would take to reach her with any
#: gun, and each cm.
A_TURN_AWAY, A_CM_AWAY = 0.5, 0.02


def choose_quarry(battle: SteelBattle, referee: Referee, index: int) -> int:
    """The enemy against whom her guns would do most good, and soon."""
    ship, chosen, best = battle.ships[index], NOBODY, -1.0
    reach, turns_a_cm = battle.minds[index].reach, 1 / speed_of(ship)
    enemies = sight_enemies(battle, ship)
    while enemies:
        candidate, enemies = first_and_rest(enemies)
        distance = battle.sightings[candidate].distance
        total = weight_of_fire(battle, index, candidate)
        delay = A_TURN_AWAY * max(0, distance - reach) * turns_a_cm + A_CM_AWAY * distance
        merit = total * priority(battle, referee, index, candidate, distance) / (1 + delay)
        chosen, best = candidate if merit > best else chosen, max(merit, best)
    return chosen


def choose_target(battle: SteelBattle, referee: Referee, index: int, targets: int) -> int:
    """The enemy that best suits the heaviest of her guns that can still fire."""
    ship, chosen = battle.ships[index], NOBODY
    battle.minds[index].quiet_turns = 0
    if is_single(targets):
        return first_of(targets)
    others = targets
    while others:
        other, others = first_and_rest(others)
        distance = battle.sightings[other].distance
        battle.minds[other].priority = priority(battle, referee, index, other, distance)
    for number in range(ship.first_profile, ship.end_profile):
        if chosen == NOBODY and not battle.profiles[number].fired:
            chosen = _best_target(battle, ship, battle.profiles[number], targets)
    return chosen


def choose_guns(battle: SteelBattle, ship: Ship, profile: Guns, target: int, targets: int) -> int:
    """A profile joins the salvo unless it would do more good against another enemy."""
    if is_single(targets) or _best_target(battle, ship, profile, targets) == target:
        return JOIN_SALVO
    return DECLINED


def _best_target(battle: SteelBattle, ship: Ship, profile: Guns, targets: int) -> int:
    chosen, best, candidates = NOBODY, -1.0, targets & open_to(profile)
    if candidates and is_single(candidates):
        return first_of(candidates)
    while candidates:
        candidate, candidates = first_and_rest(candidates)
        other = battle.ships[candidate]
        band = range_band(battle.sightings[candidate].distance, profile.reach)
        harm = worth(profile, ship, other, band, ship.in_smoke | other.in_smoke)
        merit = harm * battle.minds[candidate].priority
        chosen, best = candidate if merit > best else chosen, max(merit, best)
    return chosen
