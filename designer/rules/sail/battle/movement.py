"""Step 1 of a Sail round: every ship moves at once."""

from designer.model.dice import Roller
from designer.rules.battle.referee import FIGHTING, NOBODY, Referee, note
from designer.rules.sail.battle.captain import steer
from designer.rules.sail.battle.hexes import hex_distance, step_q, step_r
from designer.rules.sail.battle.state import DRIFTED, FOULED, SAILED, SailBattle, Ship


def adrift(ship: Ship) -> bool:
    return ship.masts_standing == 0 or ship.sailors == 0


def move(battle: SailBattle, dice: Roller, referee: Referee) -> None:
    ships, downwind = battle.ships, battle.sea[0].downwind
    for index in range(len(ships)):
        ship = ships[index]
        if ship.fate != FIGHTING:
            continue
        if adrift(ship):
            ship.next_heading = ship.heading
            ship.next_q, ship.next_r = ship.q + step_q(downwind), ship.r + step_r(downwind)
        else:
            steer(battle, index, dice)
    keep_clear(battle, referee)
    for index in range(len(ships)):
        ship = ships[index]
        if ship.fate == FIGHTING:
            run = hex_distance(ship.next_q - ship.q, ship.next_r - ship.r)
            kind = DRIFTED if adrift(ship) else SAILED
            note(referee, kind, index, NOBODY, NOBODY, (ship.heading, ship.next_heading, run))
            ship.q, ship.r, ship.heading = ship.next_q, ship.next_r, ship.next_heading
            ship.last_run = 0 if adrift(ship) else run


def keep_clear(battle: SailBattle, referee: Referee) -> None:
    """Call off every move into a contested hex. A ship so held may block yet another."""
    ships = battle.ships
    blocked = True
    while blocked:
        blocked = False
        for index in range(len(ships)):
            if ships[index].fate == FIGHTING:
                blocked |= _stop_if_crowded(
                    battle, referee, ships[index].next_q, ships[index].next_r
                )


def _stop_if_crowded(battle: SailBattle, referee: Referee, q: int, r: int) -> bool:
    ships = battle.ships
    bound_here = 0
    for index in range(len(ships)):
        bound_here += _bound_for(ships[index], q, r)
    if bound_here < 2:
        return False
    stopped = False
    for index in range(len(ships)):
        ship = ships[index]
        if _bound_for(ship, q, r) and (ship.q != q or ship.r != r):
            ship.next_q, ship.next_r = ship.q, ship.r
            note(referee, FOULED, index, NOBODY, NOBODY, (0,))
            stopped = True
    return stopped


def _bound_for(ship: Ship, q: int, r: int) -> bool:
    return ship.fate == FIGHTING and ship.next_q == q and ship.next_r == r
