"""Where the ships of a Steel battle stand at its start."""

from designer.rules.battle.dice import BY_CHANCE, BattleDice, draw_lot, set_or_drawn
from designer.rules.battle.records import NOBODY
from designer.rules.battle.vessel import draw_stations
from designer.rules.steel.battle.state import SteelBattle
from designer.rules.steel.bearings import HEADINGS, UNITS_A_CM
from designer.rules.steel.declaration import CHANCE_RANGE_AT_ANCHOR, CHANCE_RANGE_UNDER_WAY

#: The cm between neighbours in a side's line.
INTERVAL = 12


def set_out(battle: SteelBattle, dice: BattleDice) -> None:
    """Side A lies to the west and side B to the east, in lines whose middles are abreast."""
    sea = battle.sea[0]
    least, most = CHANCE_RANGE_AT_ANCHOR if sea.anchored else CHANCE_RANGE_UNDER_WAY
    sea.starting_range = set_or_drawn(dice, sea.set_range, least, most, "for the range")
    headings = (
        _first_heading(dice, 0, sea.set_approach[0], "for side A's heading"),
        _first_heading(dice, 1, sea.set_approach[1], "for side B's heading"),
    )
    if not sea.anchored:
        draw_stations(battle.ships, dice)
    for index in range(len(battle.ships)):
        ship = battle.ships[index]
        half_intervals = 2 * ship.station + 1 - sea.ship_count[ship.side] % 2
        ship.x = ship.side * sea.starting_range * UNITS_A_CM
        ship.y = half_intervals * INTERVAL * UNITS_A_CM // 2
        ship.heading = headings[ship.side]


def _first_heading(dice: BattleDice, side: int, enemy_in_arc: int, why: str) -> int:
    if enemy_in_arc == BY_CHANCE:
        return draw_lot(dice, HEADINGS, why, NOBODY)
    return (side * HEADINGS // 2 - enemy_in_arc * HEADINGS // 4) % HEADINGS
