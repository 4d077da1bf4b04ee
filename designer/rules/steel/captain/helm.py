"""What a ship could do with her next move, as a captain judges it at a glance."""

from typing import NamedTuple

from designer.rules.steel.battle.minds import FireTable, Zones
from designer.rules.steel.battle.movement import speed_of
from designer.rules.steel.battle.state import Sea, Ship
from designer.rules.steel.bearings import FRONT, PORT_SIDE, REAR, STARBOARD_SIDE, UNIT
from designer.rules.steel.captain.firepower import whole_cm, zone_within
from designer.rules.steel.mechanics import sharpest_turn


class Helm(NamedTuple):
    speed: float
    #: Of her sharpest turn.
    cos_turn: float
    sin_turn: float
    #: The cm inside which she will not go for a better shot.
    nearest: int


#: The cosine of the angle at which the broadside begins.
_EDGE = 0.7071
#: The share of her speed at which she can close with her broadside still bearing.
_BROADSIDE_ON = 0.65
#: As she steams a bearing draws aft, by about this much in cosine for a run as long as the range.
_DRAWING_AFT = 0.3


def way_of(ship: Ship) -> int:
    """How far she can steam when she is next activated."""
    return 0 if ship.stopped else speed_of(ship)


def turn_of(ship: Ship) -> int:
    return 0 if ship.stopped else sharpest_turn(ship.steering)


def helm_of(sea: Sea, ship: Ship, nearest: float) -> Helm:
    turn = turn_of(ship)
    return Helm(
        float(way_of(ship)), sea.east[turn] / UNIT, sea.south[turn] / UNIT, whole_cm(nearest)
    )


def next_fire(
    zones: Zones,
    table: FireTable,
    helm: Helm,
    distance: float,
    inverse: float,
    cosine: float,
    sine: float,
) -> int:
    """About the best that she could do after one move, at a ship on this bearing.

    `inverse` is one over the distance.
    """
    speed, cos_turn, sin_turn, nearest = helm
    swing = abs(sine) * sin_turn
    # The cosines of the bearing if she turns toward that ship, and if she turns away.
    toward = 1.0 if cosine >= cos_turn else cosine * cos_turn + swing
    away = cosine * cos_turn - swing
    closing, slip = speed * max(toward, toward / 2), _DRAWING_AFT * speed * inverse
    end_on_cm = max(whole_cm(distance - closing), nearest)
    side_on_cm = max(end_on_cm, whole_cm(distance - _BROADSIDE_ON * speed))
    end_on = table.at[zone_within(zones, end_on_cm), FRONT if toward > 0 else REAR]
    side_on = table.at[zone_within(zones, side_on_cm), STARBOARD_SIDE if sine > 0 else PORT_SIDE]
    end_bears = (toward > _EDGE) | ((toward <= 0) & (away < -_EDGE))
    side_bears = (away < _EDGE + slip) & (toward > slip - _EDGE)
    return int(max(end_on * int(end_bears), side_on * int(side_bears)))
