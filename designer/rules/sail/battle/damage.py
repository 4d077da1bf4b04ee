"""Step 3 of a Sail round: the effects of every hit are applied."""

from designer.model.dice import Roller
from designer.rules.battle.referee import NOBODY, Referee, note
from designer.rules.battle.rolling import pick
from designer.rules.sail.battle.state import (
    CREW_EFFECT,
    ENGINE_EFFECT,
    ENGINE_MISSED,
    ENGINE_WRECKED,
    HULL_EFFECT,
    LOST_ENGINE_HAND,
    LOST_MARINE,
    LOST_RIGGING,
    LOST_SAILOR,
    LOST_SPARE_HAND,
    RIGGING_EFFECT,
    SailBattle,
    Ship,
)
from designer.rules.sail.mechanics import LOWEST_GAUGE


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
    for index in range(len(battle.ships)):
        while battle.ships[index].hands_felled > 0:
            battle.ships[index].hands_felled -= 1
            fell_hand(battle, dice, referee, index)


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
    """The damage table's C. Marines take their share of it."""
    ship = battle.ships[index]
    if ship.spare_hands > 0:
        _lose_spare_hand(referee, ship, index)
    elif ship.marines > 0 and pick(dice, _hands_at_posts(battle, ship)) < ship.marines:
        _lose_marine(referee, ship, index)
    else:
        number = _engine_struck(battle, dice, ship, side)
        if number != NOBODY and battle.engines[number].crew > 0:
            _lose_engine_hand(battle, referee, index, number)
        elif ship.sailors > 0:
            _lose_sailor(referee, ship, index)


def fell_hand(battle: SailBattle, dice: Roller, referee: Referee, index: int) -> None:
    """Fire aimed at crew takes a spare hand, or else one drawn by lot from everyone aboard."""
    ship = battle.ships[index]
    at_posts = _hands_at_posts(battle, ship)
    ship.swept = ship.spare_hands + at_posts <= 1
    if ship.spare_hands > 0:
        _lose_spare_hand(referee, ship, index)
    elif at_posts > 0:
        _lose_by_lot(battle, referee, index, pick(dice, at_posts))


def _hands_at_posts(battle: SailBattle, ship: Ship) -> int:
    hands = ship.marines + ship.sailors
    for number in range(ship.first_engine, ship.end_engine):
        hands += battle.engines[number].crew
    return hands


def _lose_by_lot(battle: SailBattle, referee: Referee, index: int, lot: int) -> None:
    """Lots are counted through the marines, each engine's crew, and the sailing crew."""
    ship = battle.ships[index]
    lot -= ship.marines
    if lot < 0:
        _lose_marine(referee, ship, index)
        return
    for number in range(ship.first_engine, ship.end_engine):
        lot -= battle.engines[number].crew
        if lot < 0:
            _lose_engine_hand(battle, referee, index, number)
            return
    _lose_sailor(referee, ship, index)


def _lose_spare_hand(referee: Referee, ship: Ship, index: int) -> None:
    ship.spare_hands -= 1
    note(referee, LOST_SPARE_HAND, index, NOBODY, NOBODY, (ship.spare_hands,))


def _lose_marine(referee: Referee, ship: Ship, index: int) -> None:
    ship.marines -= 1
    ship.must_remuster = True
    note(referee, LOST_MARINE, index, NOBODY, NOBODY, (ship.marines,))


def _lose_engine_hand(battle: SailBattle, referee: Referee, index: int, number: int) -> None:
    battle.engines[number].crew -= 1
    battle.ships[index].must_remuster = True
    note(referee, LOST_ENGINE_HAND, index, NOBODY, number, (battle.engines[number].crew,))


def _lose_sailor(referee: Referee, ship: Ship, index: int) -> None:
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
