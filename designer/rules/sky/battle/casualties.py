"""Criticals that strike people. They take the weapon's damage with no resistance."""

from designer.rules.battle.dice import BattleDice, draw_lot, roll_total
from designer.rules.battle.log import Log, note
from designer.rules.sky.battle.events import CaptainHit, CrewHit, Spared
from designer.rules.sky.battle.state import THE_CAPTAIN, Air, Ship
from designer.rules.sky.mechanics import hands_struck


def strike_crew(air: Air, ship: Ship, dice: BattleDice, log: Log, percent: int) -> None:
    """Marines share the risk. Each hand's hit points are rolled when he is struck."""
    blow, killed = air.blow[0], 0
    struck = hands_struck(ship.crew + ship.marines, percent)
    for _ in range(struck):
        if (
            _hit_points(air, dice, ship.crew_level, air.crew_die, "for a hand's hit points")
            > blow.rolled
        ):
            continue
        killed += 1
        hands = ship.crew + ship.marines
        if ship.marines > 0 and draw_lot(dice, hands, "for who falls", blow.target) >= ship.crew:
            ship.marines -= 1
        else:
            ship.crew -= 1
    note(log, CrewHit(blow.target, struck, blow.rolled, killed, ship.crew + ship.marines))


def strike_captain(air: Air, ship: Ship, dice: BattleDice, log: Log) -> None:
    blow = air.blow[0]
    if not ship.has_captain:
        note(log, Spared(blow.target, THE_CAPTAIN))
        return
    if ship.captain_points == 0:
        why = "for her captain's hit points"
        ship.captain_points = _hit_points(air, dice, ship.captain_level, air.captain_die, why)
    note(log, CaptainHit(blow.target, blow.rolled, ship.captain_points))
    ship.captain_points = max(0, ship.captain_points - blow.rolled)
    ship.has_captain = ship.captain_points > 0


def _hit_points(air: Air, dice: BattleDice, level: int, die: int, why: str) -> int:
    sides = die if level > 0 else air.pressed_die
    return roll_total(dice, max(1, level), sides, why, air.blow[0].target)
