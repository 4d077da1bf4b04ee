"""Where the ships of a Sail battle stand at its start."""

from designer.rules.battle.dice import BY_CHANCE, BattleDice, draw_lot, set_or_drawn
from designer.rules.battle.records import NOBODY
from designer.rules.battle.vessel import draw_stations
from designer.rules.orders import BEST, FLEE, SET_RANGE
from designer.rules.sail.battle.state import SailBattle
from designer.rules.sail.declaration import CHANCE_RANGE_AT_ANCHOR, CHANCE_RANGE_UNDER_WAY
from designer.rules.sail.hexes import PORT_SIDE, step_q, step_r, turned

#: Hexes between neighbours in a side's line.
INTERVAL = 2


def set_out(battle: SailBattle, dice: BattleDice) -> None:
    sea = battle.sea[0]
    least, most = CHANCE_RANGE_AT_ANCHOR if sea.anchored else CHANCE_RANGE_UNDER_WAY
    sea.starting_range = set_or_drawn(dice, sea.set_range, least, most, "for the range")
    if sea.anchored:
        _anchor(battle)
    else:
        _get_under_way(battle, dice)


def _anchor(battle: SailBattle) -> None:
    """Give places for the chart alone: at anchor every enemy counts as lying at the set range."""
    distance = battle.sea[0].starting_range
    for index in range(len(battle.ships)):
        ship = battle.ships[index]
        ship.r = distance * ship.side
        ship.q = ship.station * INTERVAL - ship.r // 2
        # Side A lies to the north, so it shows its port side by heading west.
        ship.heading = 3 if (ship.shown_side == PORT_SIDE) == (ship.side == 0) else 0


def _get_under_way(battle: SailBattle, dice: BattleDice) -> None:
    sea = battle.sea[0]
    sea.downwind = turned(set_or_drawn(dice, sea.set_wind, 0, 5, "for the wind"), 3)
    headings = (
        set_or_drawn(dice, sea.set_heading[0], 0, 5, "for side A's heading"),
        set_or_drawn(dice, sea.set_heading[1], 0, 5, "for side B's heading"),
    )
    corner = set_or_drawn(dice, sea.set_bearing, 0, 5, "for the bearing")
    # A bearing left to chance is any hex of the ring at that range, not only its six corners.
    along_ring = 0
    if sea.set_bearing == BY_CHANCE:
        along_ring = draw_lot(dice, sea.starting_range, "for the exact bearing", NOBODY)
    # No row of hexes lies square to a bearing. A coin slants the lines, lest it favour a broadside.
    line = turned(corner, 4 * draw_lot(dice, 2, "for the slant of the lines", NOBODY) - 2)
    draw_stations(battle.ships, dice)
    for index in range(len(battle.ships)):
        ship = battle.ships[index]
        out = sea.starting_range * ship.side
        along = along_ring * ship.side + ship.station * INTERVAL
        ship.q = step_q(corner) * out + step_q(line) * along
        ship.r = step_r(corner) * out + step_r(line) * along
        ship.heading = headings[ship.side]
        if ship.orders == BY_CHANCE:
            ship.orders = (BEST, SET_RANGE, FLEE)[draw_lot(dice, 3, "for her orders", index)]
            if ship.orders == SET_RANGE:
                reach = max(1, sea.longest_reach)
                ship.ordered_range = 1 + draw_lot(dice, reach, "for her range", index)
