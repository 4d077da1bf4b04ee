"""Contests of agility: blocking, strafing and dog-tailing."""

from designer.model.dice import Roller
from designer.rules.battle.referee import NOBODY, Referee, note
from designer.rules.battle.rolling import roll
from designer.rules.sky.battle.bearing import weaker_end
from designer.rules.sky.battle.captain import presses_on
from designer.rules.sky.battle.state import (
    ABORTED,
    BLOCK,
    CONTESTED,
    HOLD,
    LOST_TAIL,
    PRESSED_ON,
    STEERING,
    TO_BLOCK,
    TO_SHAKE_OFF,
    TO_TAIL,
    WORKING_AT,
    SkyBattle,
    in_action,
    pair_of,
    works,
)
from designer.rules.sky.mechanics import CLOSE


def wins_contest(
    battle: SkyBattle, dice: Roller, referee: Referee, index: int, other: int, purpose: int
) -> bool:
    """A ship without steering loses unrolled. A tie is rolled again."""
    ship, rival = battle.ships[index], battle.ships[other]
    won, own, theirs = works(ship, STEERING), 0, 0
    while won and works(rival, STEERING):
        own, theirs = roll(dice, 20), roll(dice, 20)
        if own + ship.agility != theirs + rival.agility:
            won = own + ship.agility > theirs + rival.agility
            break
    facts = (purpose, int(won), own, ship.agility, theirs, rival.agility)
    note(referee, CONTESTED, index, other, NOBODY, facts)
    return won


def try_block(battle: SkyBattle, dice: Roller, referee: Referee, index: int) -> None:
    ship = battle.ships[index]
    mover = battle.ships[ship.mark]
    if mover.move <= BLOCK or not wins_contest(battle, dice, referee, index, ship.mark, TO_BLOCK):
        return
    if mover.pressing_on or presses_on(battle, ship.mark, index):
        ship.doubled_on, mover.pressing_on = ship.mark, True
        note(referee, PRESSED_ON, ship.mark, index, NOBODY, (0,))
    else:
        mover.move = HOLD
        mover.times_aborted += 1
        mover.ranging[0].progress = mover.climbing[0].progress = mover.tail_progress = 0
        note(referee, ABORTED, ship.mark, index, NOBODY, (0,))


def try_dog_tail(battle: SkyBattle, dice: Roller, referee: Referee, index: int) -> None:
    ship = battle.ships[index]
    other = battle.ships[ship.mark]
    if pair_of(battle, index, ship.mark).band > CLOSE or not works(ship, STEERING):
        ship.tail_progress = 0
        return
    ship.tail_progress += 1
    purpose = TO_SHAKE_OFF if other.tailing == index else TO_TAIL
    if ship.tail_progress < ship.tail_rounds:
        facts = (CONTESTED, purpose, ship.tail_progress, ship.tail_rounds)
        note(referee, WORKING_AT, index, ship.mark, NOBODY, facts)
        return
    ship.tail_progress = ship.times_aborted = 0
    if not wins_contest(battle, dice, referee, index, ship.mark, purpose):
        return
    if purpose == TO_SHAKE_OFF:
        other.tailing = NOBODY
    else:
        ship.tailing, ship.tail_facing = ship.mark, weaker_end(battle, ship.mark, index)


def drop_lost_tails(battle: SkyBattle, referee: Referee) -> None:
    for index in range(len(battle.ships)):
        ship = battle.ships[index]
        if ship.tailing == NOBODY:
            continue
        if not (in_action(ship) and in_action(battle.ships[ship.tailing])):
            ship.tailing = NOBODY
        elif pair_of(battle, index, ship.tailing).band > CLOSE or not works(ship, STEERING):
            note(referee, LOST_TAIL, index, ship.tailing, NOBODY, (0,))
            ship.tailing = NOBODY
