"""What would come of each of Sky's moves and fire teams, for the people who choose them."""

import math

from designer.model.words import counted, signed
from designer.rules.facets.tabletop import Option
from designer.rules.sky.battle.firing import needed_to_hit
from designer.rules.sky.battle.movement import rounds_needed
from designer.rules.sky.battle.state import (
    BLOCK,
    DOG_TAIL,
    HOLD,
    MANOEUVRE,
    Pace,
    Ship,
    SkyBattle,
)
from designer.rules.sky.mechanics import FIRE_DICE, WORST_FIRE, crew_penalty, fire_after


def move_option(battle: SkyBattle, index: int, move: int) -> Option:
    """A move against her mark. The players may read it, so it tells nothing of the enemy's hull."""
    ship = battle.ships[index]
    mark = battle.ships[ship.mark]
    if move == HOLD:
        return Option(move, "Hold", "keep her range and altitude")
    if move == BLOCK:
        return Option(move, "Block", "contest the enemy's move")
    if move == MANOEUVRE:
        return Option(move, "Manoeuvre", "change range or altitude")
    if move == DOG_TAIL:
        done = ship.tail_progress if ship.turning_on == ship.mark else 0
        left = int(ship.tail_rounds - done)
        when = f"after {counted(left, 'round')} of turning" if left > 1 else "this round"
        return Option(
            move, "Shake off" if mark.tailing == index else "Dog-tail", f"a contest {when}"
        )
    need = needed_to_hit(ship, mark, ship.crew_level, False)
    return Option(move, "Ram", f"needs {need}, and both ships take damage")


def time_to_go(ship: Ship, pace: Pace, to_go: int) -> str:
    """How long so many bands or altitudes will take her, counting the work that she has done."""
    if not to_go:
        return "as now"
    done = pace.progress if pace.way * to_go > 0 else 0
    each, changes = rounds_needed(ship, pace), math.ceil(abs(to_go) / pace.steps)
    return counted(int(max(1, each - done) + each * (changes - 1)), "round")


def fire_teams_option(battle: SkyBattle, index: int, teams: int) -> Option:
    air, ship = battle.air[0], battle.ships[index]
    fire = fire_after(ship.fire, teams)
    if fire == WORST_FIRE:
        detail = f"it is at its worst: d{FIRE_DICE[fire]} and a critical"
    elif fire:
        detail = f"it {'falls' if teams else 'rises'} to d{FIRE_DICE[fire]}"
    else:
        detail = "it goes out"
    hands = ship.crew + ship.marines - teams * ship.fire_team
    penalty = crew_penalty(hands, ship.crew_needed, air.short_penalty, air.skeleton_penalty)
    if not hands:
        detail += "; she does nothing else"
    elif penalty:
        detail += f"; {signed(-int(penalty))} to attacks and agility"
    return Option(teams, counted(teams, "team") if teams else "None", detail)
