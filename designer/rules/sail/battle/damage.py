"""Step 3 of a Sail round: the effects of every hit are applied."""

from designer.rules.battle.dice import BattleDice, draw_lot
from designer.rules.battle.log import Log, note
from designer.rules.battle.records import NOBODY
from designer.rules.sail.battle.events import (
    EngineMissed,
    EngineWrecked,
    LostEngineHand,
    LostMarine,
    LostRigging,
    LostSailor,
    LostSpareHand,
)
from designer.rules.sail.battle.state import (
    CREW_EFFECT,
    ENGINE_EFFECT,
    HULL_EFFECT,
    RIGGING_EFFECT,
    Engine,
    SailBattle,
    Ship,
)
from designer.rules.sail.mechanics import CANNOT_LOAD, LOWEST_GAUGE, load_rounds


def suffer(battle: SailBattle, dice: BattleDice, log: Log) -> None:
    for index in range(len(battle.ships)):
        ship = battle.ships[index]
        for number in range(ship.first_engine, ship.end_engine if ship.has_hit else 0):
            if battle.engines[number].hit_target != NOBODY:
                _suffer_hit(battle, dice, log, battle.engines[number])
        ship.has_hit = False
    for index in range(len(battle.ships)):
        while battle.ships[index].hands_felled > 0:
            battle.ships[index].hands_felled -= 1
            fell_hand(battle, dice, log, index)


def refresh_ship(battle: SailBattle, ship: Ship) -> None:
    """Work out again what follows from her masts, and from each engine's crew, shot and damage."""
    ship.must_refresh = battle.sea[0].calm = False
    ship.usable_engines = ship.masts_standing = 0
    for mast in range(ship.mast_count):
        ship.masts_standing += ship.masts[mast] > 0
    for number in range(ship.first_engine, ship.end_engine):
        engine = battle.engines[number]
        engine.load_time = load_rounds(
            engine.base_load,
            engine.full_crew,
            engine.least_crew,
            engine.crew,
            engine.hasted,
            battle.sea[0].trouble_rounds,
        )
        engine.usable = not engine.wrecked and engine.load_time != CANNOT_LOAD and engine.shots > 0
        ship.usable_engines += engine.usable


def _suffer_hit(battle: SailBattle, dice: BattleDice, log: Log, engine: Engine) -> None:
    sea, row, roll = battle.sea[0], engine.hit_gauge - LOWEST_GAUGE, engine.hit_roll
    target, engine.hit_target = engine.hit_target, NOBODY
    battle.ships[target].hull -= sea.effects[row, roll, HULL_EFFECT]
    for _ in range(sea.effects[row, roll, RIGGING_EFFECT]):
        lose_rigging(battle, dice, log, target)
    for _ in range(sea.effects[row, roll, CREW_EFFECT]):
        lose_hand(battle, dice, log, target, engine.hit_side)
    for _ in range(sea.effects[row, roll, ENGINE_EFFECT]):
        lose_engine(battle, dice, log, target, engine.hit_side)


def lose_rigging(battle: SailBattle, dice: BattleDice, log: Log, index: int) -> None:
    ship = battle.ships[index]
    if ship.masts_standing == 0:
        return
    to_pass = draw_lot(dice, ship.masts_standing, "for the mast struck", index)
    for mast in range(ship.mast_count):
        if ship.masts[mast] == 0:
            continue
        if to_pass == 0:
            ship.masts[mast] -= 1
            ship.masts_standing -= ship.masts[mast] == 0
            note(log, LostRigging(index, mast, ship.masts[mast]))
            return
        to_pass -= 1


def lose_hand(battle: SailBattle, dice: BattleDice, log: Log, index: int, side: int) -> None:
    """Apply the damage table's C. Marines take their share of it."""
    ship = battle.ships[index]
    if ship.spare_hands > 0:
        _lose_spare_hand(log, ship, index)
    elif ship.marines > 0 and _draw_hand(battle, dice, index) < ship.marines:
        _lose_marine(log, ship, index)
    else:
        number = _engine_struck(battle, dice, index, side)
        if number != NOBODY and battle.engines[number].crew > 0:
            _lose_engine_hand(battle, log, index, number)
        elif ship.sailors > 0:
            _lose_sailor(log, ship, index)


def fell_hand(battle: SailBattle, dice: BattleDice, log: Log, index: int) -> None:
    """Take a hand felled by fire at crew: a spare one, or else one drawn from everyone aboard."""
    ship = battle.ships[index]
    at_posts = hands_at_posts(battle, ship)
    ship.swept = ship.spare_hands + at_posts <= 1
    if ship.spare_hands > 0:
        _lose_spare_hand(log, ship, index)
    elif at_posts > 0:
        _lose_by_lot(battle, log, index, _draw_hand(battle, dice, index))


def hands_at_posts(battle: SailBattle, ship: Ship) -> int:
    hands = ship.marines + ship.sailors
    for number in range(ship.first_engine, ship.end_engine):
        hands += battle.engines[number].crew
    return hands


def _draw_hand(battle: SailBattle, dice: BattleDice, index: int) -> int:
    """A lot, counted through the marines, each engine's crew, and the sailing crew."""
    return draw_lot(dice, hands_at_posts(battle, battle.ships[index]), "for the hand lost", index)


def _lose_by_lot(battle: SailBattle, log: Log, index: int, lot: int) -> None:
    ship = battle.ships[index]
    lot -= ship.marines
    if lot < 0:
        _lose_marine(log, ship, index)
        return
    for number in range(ship.first_engine, ship.end_engine):
        lot -= battle.engines[number].crew
        if lot < 0:
            _lose_engine_hand(battle, log, index, number)
            return
    _lose_sailor(log, ship, index)


def _lose_spare_hand(log: Log, ship: Ship, index: int) -> None:
    ship.spare_hands -= 1
    note(log, LostSpareHand(index, ship.spare_hands))


def _lose_marine(log: Log, ship: Ship, index: int) -> None:
    ship.marines -= 1
    ship.must_refresh = True
    note(log, LostMarine(index, ship.marines))


def _lose_engine_hand(battle: SailBattle, log: Log, index: int, number: int) -> None:
    battle.engines[number].crew -= 1
    battle.ships[index].must_refresh = True
    note(log, LostEngineHand(index, number, battle.engines[number].crew))


def _lose_sailor(log: Log, ship: Ship, index: int) -> None:
    ship.sailors -= 1
    note(log, LostSailor(index, ship.sailors))


def lose_engine(battle: SailBattle, dice: BattleDice, log: Log, index: int, side: int) -> None:
    ship = battle.ships[index]
    number = _engine_struck(battle, dice, index, side)
    if number == NOBODY:
        ship.hull -= 1
        note(log, EngineMissed(index))
    else:
        battle.engines[number].wrecked = True
        ship.must_refresh = True
        note(log, EngineWrecked(index, number))


def _engine_struck(battle: SailBattle, dice: BattleDice, index: int, side: int) -> int:
    """The unwrecked engine, if any, on a hardpoint picked at random from all of that side's."""
    ship = battle.ships[index]
    if ship.hardpoints[side] == 0:
        return NOBODY
    hardpoint = draw_lot(dice, ship.hardpoints[side], "for the hardpoint struck", index)
    for number in range(ship.first_engine, ship.end_engine):
        engine = battle.engines[number]
        if engine.side == side and engine.first_hardpoint <= hardpoint < engine.end_hardpoint:
            return NOBODY if engine.wrecked else number
    return NOBODY
