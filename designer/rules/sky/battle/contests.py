"""Contests of agility: blocking, strafing and dog-tailing."""

from designer.rules.battle.dice import BattleDice, roll
from designer.rules.battle.log import Log, note
from designer.rules.battle.records import NOBODY
from designer.rules.sky.battle.events import (
    TO_BLOCK,
    TO_SHAKE_OFF,
    TO_TAIL,
    Contested,
    GaveUp,
    LostTail,
    PressedOn,
    WorkingAtTail,
)
from designer.rules.sky.battle.movement import can_turn_on
from designer.rules.sky.battle.state import (
    BLOCK,
    HOLD,
    MANOEUVRE,
    STEERING,
    Ship,
    SkyBattle,
    has_mark,
    in_action,
    works,
)


def wins_contest(
    battle: SkyBattle, dice: BattleDice, log: Log, index: int, other: int, purpose: int
) -> bool:
    """Roll d20 + agility each, and again on a tie. A ship without steering loses unrolled."""
    ship, rival = battle.ships[index], battle.ships[other]
    won, own, theirs = works(ship, STEERING), 0, 0
    while won and works(rival, STEERING):
        own = roll(dice, 20, "for a contest of agility", index)
        theirs = roll(dice, 20, "for a contest of agility", other)
        if own + ship.agility != theirs + rival.agility:
            won = own + ship.agility > theirs + rival.agility
            break
    note(log, Contested(index, other, purpose, won, own, ship.agility, theirs, rival.agility))
    return won


def has_block_to_try(battle: SkyBattle, ship: Ship) -> bool:
    return ship.move == BLOCK and has_mark(battle, ship) and battle.ships[ship.mark].move > BLOCK


def wins_block(battle: SkyBattle, dice: BattleDice, log: Log, index: int) -> bool:
    return wins_contest(battle, dice, log, index, battle.ships[index].mark, TO_BLOCK)


def answer_block(battle: SkyBattle, log: Log, blocker: int, presses_on: bool) -> None:
    """The blocked ship takes double attacks, or loses her move and all her work on it."""
    ship = battle.ships[blocker]
    mover = battle.ships[ship.mark]
    if presses_on:
        ship.doubled_on, mover.pressing_on = ship.mark, True
        note(log, PressedOn(ship.mark, blocker))
    else:
        mover.move = HOLD
        mover.ranging[0].progress = mover.climbing[0].progress = mover.tail_progress = 0
        note(log, GaveUp(ship.mark))


def may_strafe(battle: SkyBattle, ship: Ship) -> bool:
    return ship.move == MANOEUVRE and works(ship, STEERING) and has_mark(battle, ship)


def try_dog_tail(battle: SkyBattle, dice: BattleDice, log: Log, index: int) -> bool:
    """A round's work to dog-tail her mark or shake her off. True if she is newly on her tail."""
    ship = battle.ships[index]
    other = battle.ships[ship.mark]
    if not can_turn_on(battle, index, ship.mark):
        ship.tail_progress = 0
        return False
    ship.tail_progress += 1
    purpose = TO_SHAKE_OFF if other.tailing == index else TO_TAIL
    if ship.tail_progress < ship.tail_rounds:
        note(log, WorkingAtTail(index, ship.mark, purpose, ship.tail_progress, ship.tail_rounds))
        return False
    ship.tail_progress = 0
    if not wins_contest(battle, dice, log, index, ship.mark, purpose):
        return False
    if purpose == TO_SHAKE_OFF:
        other.tailing = NOBODY
    else:
        ship.tailing = ship.mark
    return purpose == TO_TAIL


def drop_lost_tails(battle: SkyBattle, log: Log) -> None:
    for index in range(len(battle.ships)):
        ship = battle.ships[index]
        if ship.tailing == NOBODY:
            continue
        if not (in_action(ship) and in_action(battle.ships[ship.tailing])):
            ship.tailing = NOBODY
        elif not can_turn_on(battle, index, ship.tailing):
            note(log, LostTail(index, ship.tailing))
            ship.tailing = NOBODY
