"""Whose turn it is: the sides activate a ship each in turn, until all have acted."""

from designer.rules.battle.dice import BattleDice, draw_lot
from designer.rules.battle.log import Log, note
from designer.rules.battle.records import NOBODY
from designer.rules.battle.vessel import FIGHTING
from designer.rules.steel.battle.events import WonTheLot
from designer.rules.steel.battle.state import SteelBattle

#: A decision of a whole side: the number of the ship that it activates next.
ACTIVATE = "activate"


def open_turn(battle: SteelBattle, dice: BattleDice, log: Log) -> None:
    sea = battle.sea[0]
    for index in range(len(battle.ships)):
        battle.ships[index].activated = False
    sea.side_to_act = draw_lot(dice, 2, "for the side that goes first", NOBODY)
    note(log, WonTheLot(sea.side_to_act))


def may_activate(battle: SteelBattle) -> int:
    """A bit for each ship that may be next. The fight stops as soon as a side has none left."""
    side = battle.sea[0].side_to_act
    own = others = sides_fighting = 0
    for index in range(len(battle.ships)):
        ship = battle.ships[index]
        if ship.fate == FIGHTING:
            sides_fighting |= 1 << ship.side
            if not ship.activated:
                own |= int(ship.side == side) << index
                others |= int(ship.side != side) << index
    return (own or others) if sides_fighting == 0b11 else 0


def activate(battle: SteelBattle, index: int) -> None:
    sea, ship = battle.sea[0], battle.ships[index]
    ship.activated, ship.in_smoke = True, False
    sea.active, sea.side_to_act = index, 1 - ship.side
