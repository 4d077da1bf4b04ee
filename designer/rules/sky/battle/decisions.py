"""What a player decides in a Sky battle, and how he is asked.

The rules give the legal answers as a set of small numbers, with a bit for each.
"""

from designer.rules.battle.dice import DECLINED, BattleDice, decide
from designer.rules.battle.records import NOBODY
from designer.rules.sky.battle.state import Air

#: How many teams go to her fire.
FIRE_TEAMS = "fire teams"
#: The enemy whom her move is against, and the move: `HOLD`, `BLOCK` and so on.
MARK, MOVE = "mark", "move"
#: The band from her mark, and the altitude, that her manoeuvre makes for.
RANGE, ALTITUDE = "range", "altitude"
#: `YES` or `DECLINED`: to press on through a block, and to try a strafe.
PRESS_ON, STRAFE = "press on", "strafe"
#: The end of her victim that a dog-tailer sits on: `AHEAD` or `ASTERN`.
TAIL_END = "end to dog-tail"
#: The enemy whom she turns her broadside to, and which: `TO_PORT` or `TO_STARBOARD`.
QUARRY, BROADSIDE = "quarry", "broadside"
#: The ship that one weapon attacks, or `DECLINED` to hold its fire.
TARGET = "target"

YES = 1
_MAY_BE_DECLINED = (PRESS_ON, STRAFE, TARGET)


def among(answer: int, options: int) -> bool:
    return (options >> answer) & 1 == 1


def from_to(least: int, most: int) -> int:
    """The set of these two and all between."""
    return (2 << most) - (1 << least)


def choose(air: Air, dice: BattleDice, what: str, ship: int, options: int, proposal: int) -> int:
    """One of the options, which nobody is asked for if it is the only one."""
    if options & (options - 1) == 0:
        return proposal
    air.options = options
    return decide(dice, what, ship, NOBODY, proposal)


def agrees(air: Air, dice: BattleDice, what: str, ship: int, proposal: bool) -> bool:
    air.options = 1 << YES
    return decide(dice, what, ship, NOBODY, YES if proposal else DECLINED) == YES


def aim(air: Air, dice: BattleDice, ship: int, gun: int, targets: int, proposal: int) -> int:
    air.options = targets
    return decide(dice, TARGET, ship, gun, proposal)


def answers_on_offer(air: Air, what: str) -> list[int]:
    options = int(air.options)
    answers = [answer for answer in range(options.bit_length()) if among(answer, options)]
    return [*answers, DECLINED] if what in _MAY_BE_DECLINED else answers


def nearest_option(wish: int, options: int) -> int:
    """The wish if it is among the options, or else the nearest that is."""
    off = 0
    while not (among(wish + off, options) or among(max(0, wish - off), options)):
        off += 1
    return wish + off if among(wish + off, options) else max(0, wish - off)
