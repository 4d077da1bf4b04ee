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
    sea = battle.sea[0]
    fighting = ready = 0
    for index in range(len(battle.ships) - 1, -1, -1):
        ship = battle.ships[index]
        fighting = 2 * fighting + int(ship.fate == FIGHTING)
        ready = 2 * ready + int(not ship.activated)
    side_a = (1 << sea.ship_count[0]) - 1
    if not (fighting & side_a and fighting & ~side_a):
        return 0
    waiting = fighting & ready
    return waiting & (~side_a if sea.side_to_act else side_a) or waiting


def activate(battle: SteelBattle, index: int) -> None:
    sea, ship = battle.sea[0], battle.ships[index]
    ship.activated, ship.in_smoke = True, False
    sea.active, sea.side_to_act = index, 1 - ship.side
