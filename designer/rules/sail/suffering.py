"""Step 3 of a Sail round: the effects of every hit are applied."""

from designer.model.dice import Roller
from designer.rules.engine.referee import NOBODY, Referee, note
from designer.rules.engine.rolling import pick
from designer.rules.sail.mechanics import LOWEST_GAUGE
from designer.rules.sail.state import (
    CREW_EFFECT,
    ENGINE_EFFECT,
    ENGINE_MISSED,
    ENGINE_WRECKED,
    HULL_EFFECT,
    LOST_ENGINE_HAND,
    LOST_RIGGING,
    LOST_SAILOR,
    LOST_SPARE_HAND,
    RIGGING_EFFECT,
    SailBattle,
    Ship,
)


def suffer(battle: SailBattle, dice: Roller, referee: Referee) -> None:
    sea = battle.sea[0]
    for index in range(sea.blow_count):
        blow = battle.blows[index]
        row, target = blow.gauge - LOWEST_GAUGE, blow.target
        battle.ships[target].hull -= sea.effects[row, blow.roll, HULL_EFFECT]
        for _ in range(sea.effects[row, blow.roll, RIGGING_EFFECT]):
            lose_rigging(battle, dice, referee, target)
        for _ in range(sea.effects[row, blow.roll, CREW_EFFECT]):
            lose_hand(battle, dice, referee, target, blow.struck_side)
        for _ in range(sea.effects[row, blow.roll, ENGINE_EFFECT]):
            lose_engine(battle, dice, referee, target, blow.struck_side)
    sea.blow_count = 0


def lose_rigging(battle: SailBattle, dice: Roller, referee: Referee, index: int) -> None:
    ship = battle.ships[index]
    if ship.masts_standing == 0:
        return
    to_pass = pick(dice, ship.masts_standing)
    for mast in range(ship.mast_count):
        if ship.masts[mast] == 0:
            continue
        if to_pass == 0:
            ship.masts[mast] -= 1
            ship.masts_standing -= ship.masts[mast] == 0
            note(referee, LOST_RIGGING, index, NOBODY, NOBODY, (mast, ship.masts[mast]))
            return
        to_pass -= 1


def lose_hand(battle: SailBattle, dice: Roller, referee: Referee, index: int, side: int) -> None:
    ship = battle.ships[index]
    if ship.spare_hands > 0:
        ship.spare_hands -= 1
        note(referee, LOST_SPARE_HAND, index, NOBODY, NOBODY, (ship.spare_hands,))
        return
    number = _engine_struck(battle, dice, ship, side)
    if number != NOBODY and battle.engines[number].crew > 0:
        battle.engines[number].crew -= 1
        ship.must_remuster = True
        note(referee, LOST_ENGINE_HAND, index, NOBODY, number, (battle.engines[number].crew,))
    elif ship.sailors > 0:
        ship.sailors -= 1
        note(referee, LOST_SAILOR, index, NOBODY, NOBODY, (ship.sailors,))


def lose_engine(battle: SailBattle, dice: Roller, referee: Referee, index: int, side: int) -> None:
    ship = battle.ships[index]
    number = _engine_struck(battle, dice, ship, side)
    if number == NOBODY:
        ship.hull -= 1
        note(referee, ENGINE_MISSED, index, NOBODY, NOBODY, (side,))
    else:
        battle.engines[number].wrecked = True
        ship.must_remuster = True
        note(referee, ENGINE_WRECKED, index, NOBODY, number, (side,))


def _engine_struck(battle: SailBattle, dice: Roller, ship: Ship, side: int) -> int:
    """The unwrecked engine, if any, on a hardpoint picked at random from all of that side's."""
    if ship.hardpoints[side] == 0:
        return NOBODY
    hardpoint = pick(dice, ship.hardpoints[side])
    for number in range(ship.first_engine, ship.end_engine):
        engine = battle.engines[number]
        if engine.side == side and engine.first_hardpoint <= hardpoint < engine.end_hardpoint:
            return NOBODY if engine.wrecked else number
    return NOBODY
