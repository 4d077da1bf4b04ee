"""Sharing a ship's hands between her fire and her work, and what follows from those left."""

from designer.rules.battle.log import Log, note
from designer.rules.sky.battle.events import ShortHanded
from designer.rules.sky.battle.state import Air, Ship
from designer.rules.sky.mechanics import agility, crew_penalty, initiative_bonus, teams_to_quench


def most_fire_teams(ship: Ship) -> int:
    """As many as she has hands for, and her fire has work for."""
    if ship.fire == 0:
        return 0
    return min(teams_to_quench(ship.fire), (ship.crew + ship.marines) // ship.fire_team)


def assign_crew(air: Air, ship: Ship, index: int, log: Log) -> None:
    """Set the hands who are not in her fire teams to work, for the whole round."""
    ship.fire_teams = min(ship.fire_teams, most_fire_teams(ship))
    hands = ship.crew + ship.marines - ship.fire_teams * ship.fire_team
    penalty = crew_penalty(hands, ship.crew_needed, air.short_penalty, air.skeleton_penalty)
    if penalty != ship.penalty:
        note(log, ShortHanded(index, hands, ship.crew_needed, penalty))
    ship.hands_at_work, ship.penalty, ship.captain_commands = hands, penalty, ship.has_captain
    refresh_figures(air, ship)


def refresh_figures(air: Air, ship: Ship) -> None:
    captain = ship.captain_level if ship.captain_commands else 0
    ship.agility = agility(ship.base_armour, captain, air.agility_a_level) - ship.penalty
    ship.armour_class = ship.base_armour + (captain if air.captain_armour else 0)
    ship.captains_aim = captain if air.captain_to_hit else 0
    ship.initiative_bonus = initiative_bonus(captain, ship.crew_level)
