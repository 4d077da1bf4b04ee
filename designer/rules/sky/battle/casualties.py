"""Criticals that strike people. They take the weapon's damage with no resistance."""

from designer.model.dice import Roller
from designer.rules.battle.referee import NOBODY, Referee, note
from designer.rules.battle.rolling import roll, roll_many
from designer.rules.sky.battle.state import CAPTAIN_HIT, CREW_HIT, SPARED, THE_CAPTAIN, Air, Ship
from designer.rules.sky.mechanics import hands_struck


def strike_crew(air: Air, ship: Ship, dice: Roller, referee: Referee, percent: int) -> None:
    """Marines share the risk. Each hand's hit points are rolled when he is struck."""
    blow, killed = air.blow[0], 0
    struck = hands_struck(ship.crew + ship.marines, percent)
    for _ in range(struck):
        if _hit_points(air, dice, ship.crew_level, air.crew_die) > blow.rolled:
            continue
        killed += 1
        if ship.marines > 0 and roll(dice, ship.crew + ship.marines) > ship.crew:
            ship.marines -= 1
        else:
            ship.crew -= 1
    facts = (struck, blow.rolled, killed, ship.crew + ship.marines)
    note(referee, CREW_HIT, blow.target, NOBODY, NOBODY, facts)


def strike_captain(air: Air, ship: Ship, dice: Roller, referee: Referee) -> None:
    blow = air.blow[0]
    if not ship.has_captain:
        note(referee, SPARED, blow.target, NOBODY, NOBODY, (THE_CAPTAIN,))
        return
    if ship.captain_points == 0:
        ship.captain_points = _hit_points(air, dice, ship.captain_level, air.captain_die)
    note(referee, CAPTAIN_HIT, blow.target, NOBODY, NOBODY, (blow.rolled, ship.captain_points))
    ship.captain_points -= blow.rolled
    ship.has_captain = ship.captain_points > 0


def _hit_points(air: Air, dice: Roller, level: int, die: int) -> int:
    return roll_many(dice, level, die) if level > 0 else roll(dice, air.pressed_die)
