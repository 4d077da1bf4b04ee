"""Changing range and altitude, and ramming."""

from designer.model.dice import Roller
from designer.rules.battle.referee import NOBODY, Referee, note
from designer.rules.battle.rolling import roll
from designer.rules.sky.battle.captain import shift_due
from designer.rules.sky.battle.criticals import set_blow, suffer_critical
from designer.rules.sky.battle.state import (
    CHANGED_ALTITUDE,
    CHANGED_RANGE,
    COLLIDED,
    PROPULSION,
    RAMMED,
    STEERING,
    WORKING_AT,
    Pace,
    SkyBattle,
    pair_of,
    works,
)
from designer.rules.sky.mechanics import (
    IMPACT,
    hits,
    lowest_critical,
    ram_damage,
    roll_needed,
    rolls_under,
)


def manoeuvre(battle: SkyBattle, referee: Referee, index: int) -> None:
    """A round's work on her range and her altitude, which go on side by side."""
    ship = battle.ships[index]
    if works(ship, PROPULSION):
        here = pair_of(battle, index, ship.mark).band
        shift = _work_at(referee, index, ship.mark, ship.ranging[0], here, CHANGED_RANGE)
        if shift:
            _change_range(battle, index, shift)
            note(referee, CHANGED_RANGE, index, ship.mark, NOBODY, (shift, here + shift))
    if works(ship, STEERING):
        pace = ship.climbing[0]
        shift = _work_at(referee, index, ship.mark, pace, ship.altitude, CHANGED_ALTITUDE)
        if shift:
            ship.altitude += shift
            ship.times_aborted = 0
            note(referee, CHANGED_ALTITUDE, index, NOBODY, NOBODY, (shift, ship.altitude))


def ram(battle: SkyBattle, dice: Roller, referee: Referee, index: int) -> None:
    ship, air = battle.ships[index], battle.air[0]
    other = battle.ships[ship.mark]
    alongside = pair_of(battle, index, ship.mark).band == air.nearest
    if not (alongside and ship.altitude == other.altitude and works(ship, PROPULSION)):
        return
    ship.times_aborted = 0
    d20, bonus = roll(dice, 20), ship.crew_level + ship.attack_bonus
    hit = hits(d20, bonus, other.armour_class)
    critical = hit and d20 >= lowest_critical(other.hull, other.full_hull, air.wide_criticals)
    facts = (roll_needed(bonus, other.armour_class), d20, int(hit), int(critical))
    note(referee, RAMMED, index, ship.mark, NOBODY, facts)
    if not hit:
        return
    own_hull, other_hull = ship.hull, other.hull
    _collide(battle, dice, referee, ship.mark, own_hull)
    _collide(battle, dice, referee, index, other_hull)
    if critical:
        set_blow(air.blow[0], ship.mark, own_hull, own_hull, IMPACT, other.resistance)
        suffer_critical(battle, dice, referee, True)


def _work_at(referee: Referee, index: int, mark: int, pace: Pace, here: int, change: int) -> int:
    """Spend the round, and say how far it moves her."""
    # Her enemy's own move may already have brought her where she wanted to be.
    if (pace.wanted - here) * pace.way <= 0:
        return 0
    shift = shift_due(pace, here)
    pace.progress = (pace.progress + 1) % pace.rounds
    if pace.progress:
        facts = (change, pace.way, pace.progress, pace.rounds)
        note(referee, WORKING_AT, index, mark, NOBODY, facts)
    return shift


def _change_range(battle: SkyBattle, index: int, shift: int) -> None:
    """She closes with the whole enemy line, or falls back from it."""
    air, ship = battle.air[0], battle.ships[index]
    ship.times_aborted = 0
    for other in range(len(battle.ships)):
        if battle.ships[other].side != ship.side:
            pair = pair_of(battle, index, other)
            pair.band = max(air.nearest, min(air.farthest, pair.band + shift))
            pair_of(battle, other, index).band = pair.band


def _collide(battle: SkyBattle, dice: Roller, referee: Referee, index: int, weight: int) -> None:
    ship, d20 = battle.ships[index], roll(dice, 20)
    braced = rolls_under(d20, ship.agility)
    damage = ram_damage(weight, ship.resistance, ship.prow, braced)
    ship.hull -= damage
    resisted = ship.resistance * ship.prow
    facts = (weight, resisted, d20, ship.agility, int(braced), damage, ship.hull)
    note(referee, COLLIDED, index, NOBODY, NOBODY, facts)
