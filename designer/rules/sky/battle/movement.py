"""The moves that a ship may declare; changing range and altitude; and ramming."""

from designer.rules.battle.dice import BattleDice, roll
from designer.rules.battle.log import Log, note
from designer.rules.battle.records import NOBODY
from designer.rules.sky.battle.criticals import set_blow, suffer_critical
from designer.rules.sky.battle.decisions import from_to
from designer.rules.sky.battle.events import (
    CRITICAL_HIT,
    MISS,
    ChangedAltitude,
    ChangedRange,
    Collided,
    Rammed,
    WorkingAtAltitude,
    WorkingAtRange,
)
from designer.rules.sky.battle.firing import needed_to_hit, roll_to_hit
from designer.rules.sky.battle.state import (
    BLOCK,
    DOG_TAIL,
    HOLD,
    MANOEUVRE,
    PROPULSION,
    RAM,
    STEERING,
    Pace,
    Ship,
    SkyBattle,
    band_between,
    gap_between,
    works,
)
from designer.rules.sky.mechanics import (
    CLOSE,
    HIGH,
    IMPACT,
    LOW,
    ram_damage,
    rolls_under,
    rounds_for_a_change,
)


def legal_moves(battle: SkyBattle, index: int, mark: int) -> int:
    ship = battle.ships[index]
    return (
        1 << HOLD
        | int(works(ship, STEERING)) << BLOCK
        | int(works(ship, STEERING) or works(ship, PROPULSION)) << MANOEUVRE
        | int(can_turn_on(battle, index, mark) and ship.tailing != mark) << DOG_TAIL
        | int(can_ram(battle, index, mark)) << RAM
    )


def legal_bands(battle: SkyBattle, index: int, mark: int) -> int:
    """Those that a manoeuvre may make for. It must change something."""
    air, ship, here = battle.air[0], battle.ships[index], 1 << band_between(battle, index, mark)
    if not works(ship, PROPULSION):
        return here
    return from_to(air.nearest, air.farthest) & ~(0 if works(ship, STEERING) else here)


def legal_altitudes(ship: Ship, changes_range: bool) -> int:
    here = 1 << ship.altitude
    if not works(ship, STEERING):
        return here
    return from_to(LOW, HIGH) & ~(0 if changes_range else here)


def can_turn_on(battle: SkyBattle, index: int, other: int) -> bool:
    """Whether she can dog-tail the other, or shake her off."""
    return band_between(battle, index, other) <= CLOSE and works(battle.ships[index], STEERING)


def can_ram(battle: SkyBattle, index: int, other: int) -> bool:
    ship, alongside = battle.ships[index], band_between(battle, index, other)
    level = ship.altitude == battle.ships[other].altitude
    return alongside == battle.air[0].nearest and level and works(ship, PROPULSION)


def reveal_move(battle: SkyBattle, index: int) -> None:
    """Her declared move begins, and the work on any other is lost."""
    ship = battle.ships[index]
    moving = ship.move == MANOEUVRE and ship.mark != NOBODY
    bands = ship.wanted_band - band_between(battle, index, ship.mark) if moving else 0
    _steer(ship.ranging[0], bands)
    _steer(ship.climbing[0], ship.wanted_altitude - ship.altitude if moving else 0)
    turning_on = ship.mark if ship.move == DOG_TAIL else NOBODY
    if turning_on != ship.turning_on:
        ship.turning_on, ship.tail_progress = turning_on, 0


def rounds_needed(ship: Ship, pace: Pace) -> int:
    return rounds_for_a_change(pace.rounds, ship.speed_bonus)


def shift_due(ship: Ship, pace: Pace, to_go: int) -> int:
    """How far one more round's work will move her, of the bands or altitudes she has to go."""
    if pace.progress + 1 < rounds_needed(ship, pace):
        return 0
    return pace.way * max(0, min(pace.steps, to_go * pace.way))


def manoeuvre(battle: SkyBattle, log: Log, index: int) -> None:
    """A round's work on her range and her altitude, which go on side by side."""
    ship = battle.ships[index]
    pace, here = ship.ranging[0], band_between(battle, index, ship.mark)
    # Her enemy's own move may already have brought her where she wanted to be.
    if works(ship, PROPULSION) and (ship.wanted_band - here) * pace.way > 0:
        shift = _work_at(ship, pace, ship.wanted_band - here)
        if shift:
            _change_range(battle, index, shift)
            note(log, ChangedRange(index, ship.mark, shift, here + shift))
        else:
            note(log, WorkingAtRange(index, pace.way, pace.progress, rounds_needed(ship, pace)))
    pace = ship.climbing[0]
    if works(ship, STEERING) and (ship.wanted_altitude - ship.altitude) * pace.way > 0:
        shift = _work_at(ship, pace, ship.wanted_altitude - ship.altitude)
        if shift:
            ship.altitude += shift
            note(log, ChangedAltitude(index, shift, ship.altitude))
        else:
            note(log, WorkingAtAltitude(index, pace.way, pace.progress, rounds_needed(ship, pace)))


def ram(battle: SkyBattle, dice: BattleDice, log: Log, index: int) -> None:
    ship, air = battle.ships[index], battle.air[0]
    other = battle.ships[ship.mark]
    if not can_ram(battle, index, ship.mark):
        return
    needed = needed_to_hit(ship, other, ship.crew_level, False)
    d20, grade = roll_to_hit(air, dice, index, other, needed, "to ram")
    note(log, Rammed(index, ship.mark, needed, d20, grade))
    if grade == MISS:
        return
    own_hull, other_hull = ship.hull, other.hull
    _collide(battle, dice, log, ship.mark, own_hull)
    _collide(battle, dice, log, index, other_hull)
    if grade == CRITICAL_HIT:
        set_blow(air.blow[0], ship.mark, own_hull, own_hull, IMPACT, other.resistance)
        suffer_critical(battle, dice, log, True)


def _steer(pace: Pace, to_go: int) -> None:
    way = int(to_go > 0) - int(to_go < 0)
    if way != pace.way:
        pace.way, pace.progress = way, 0


def _work_at(ship: Ship, pace: Pace, to_go: int) -> int:
    """Spend the round, and say how far it moves her."""
    shift = shift_due(ship, pace, to_go)
    pace.progress = 0 if shift else pace.progress + 1
    return shift


def _change_range(battle: SkyBattle, index: int, shift: int) -> None:
    """She closes with the whole enemy line, or falls back from it."""
    air = battle.air[0]
    for other in range(len(battle.ships)):
        if battle.ships[other].side != battle.ships[index].side:
            gap = gap_between(battle, index, other)
            gap.band = max(air.nearest, min(air.farthest, gap.band + shift))


def _collide(battle: SkyBattle, dice: BattleDice, log: Log, index: int, weight: int) -> None:
    ship, d20 = battle.ships[index], roll(dice, 20, "to brace", index)
    braced = rolls_under(d20, ship.agility)
    damage = ram_damage(weight, ship.resistance, ship.prow, braced)
    ship.hull -= damage
    resisted = ship.resistance * ship.prow
    note(log, Collided(index, weight, resisted, d20, ship.agility, braced, damage, ship.hull))
