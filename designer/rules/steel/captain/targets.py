"""The captains' choice of the ship to activate, and of the enemy to fire at."""

from designer.rules.battle.records import NOBODY
from designer.rules.battle.referee import Referee, whim
from designer.rules.steel.battle.ship_sets import first_of, has, is_single
from designer.rules.steel.battle.sighting import can_fire, has_the_range
from designer.rules.steel.battle.state import SteelBattle
from designer.rules.steel.captain.firepower import worth


def choose_ship(battle: SteelBattle, referee: Referee, waiting: int) -> int:
    chosen, count = NOBODY, 0
    for index in range(len(battle.ships)):
        if has(waiting, index):
            count += 1
            if whim(referee, count) == 0:
                chosen = index
    return chosen


def choose_target(battle: SteelBattle, referee: Referee, index: int, targets: int) -> int:
    """The enemy that her unfired guns would bring nearest to sinking."""
    if is_single(targets):
        return first_of(targets)
    ship, target, best, ties = battle.ships[index], NOBODY, -1.0, 0
    for candidate in range(len(battle.ships)):
        if not has(targets, candidate):
            continue
        other, seen, total = battle.ships[candidate], battle.sightings[candidate], 0
        for number in range(ship.first_profile, ship.end_profile):
            profile = battle.profiles[number]
            if can_fire(profile, seen):
                total += worth(profile, other, seen.distance, ship.in_smoke or other.in_smoke)
        merit = total * (2 if has_the_range(ship, candidate) else 1) / max(1, other.hull)
        ties = 1 if merit > best else ties + int(merit == best)
        if merit > best or (merit == best and whim(referee, ties) == 0):
            target, best = candidate, merit
    return target
