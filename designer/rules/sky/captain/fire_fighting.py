"""How many hands a captain sends to a fire."""

from designer.rules.sky.battle.crew import most_fire_teams
from designer.rules.sky.battle.state import Ship


def choose_fire_teams(ship: Ship) -> int:
    """All that can be spared without a penalty, and one whatever it costs."""
    spare = ship.crew + ship.marines - ship.crew_needed // 2 - 1
    return max(1, min(most_fire_teams(ship), spare // ship.fire_team))
