"""Every roll and every decision of a battle goes through here.

Each says what it is for and whose it is, so that people at a table can be asked for it. Compiled,
the labels vanish, the dice are a seeded stream, and a decision is whatever the captain proposed.
"""

from typing import NamedTuple, Protocol

from designer.model.fields import CHANCE
from designer.model.values import Value
from designer.rules.battle.records import NOBODY
from designer.rules.battle.streams import Stream, next_below

#: In a prepared battle, a setting that is drawn afresh each time.
BY_CHANCE = -1
#: What a throw needs if its dice are added up, or read on a table.
NO_NEED = 0
#: The answer to any decision that may be declined: to hold fire, to make no smoke.
DECLINED = -1


class Throw(NamedTuple):
    """Dice that are thrown together."""

    dice: int
    sides: int
    #: The least face with which each die succeeds, or `NO_NEED`.
    need: int
    #: As it follows "rolls": "to hit", "for damage".
    why: str
    ship: int


class Decision(NamedTuple):
    what: str
    ship: int
    #: The source of fire that it is about, or `NOBODY`.
    source: int
    #: The captain's answer. Answers are numbers that the ruleset gives meaning to.
    proposal: int


class BattleDice(Protocol):
    """Whoever rolls and decides when a battle runs as plain Python."""

    def throw(self, throw: Throw) -> None:
        """Learn that the next faces asked for are those of this throw."""

    def face(self, sides: int) -> int: ...

    def lot(self, count: int, why: str, ship: int) -> int:
        """One of 0 to count − 1. No real die need have that many sides."""

    def decide(self, decision: Decision) -> int: ...


class SeededDice:
    """The plain-Python form of compiled dice: it fights the same battle from the same stream."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream

    def throw(self, throw: Throw) -> None:
        pass

    def face(self, sides: int) -> int:
        return next_below(self._stream, sides) + 1

    def lot(self, count: int, why: str, ship: int) -> int:
        return next_below(self._stream, count)

    def decide(self, decision: Decision) -> int:
        return decision.proposal


def throw(dice: BattleDice, count: int, sides: int, need: int, why: str, ship: int) -> None:
    """Throw several dice at once. Read each with `next_face` before anything else is rolled."""
    if count > 0:
        dice.throw(Throw(int(count), int(sides), int(need), why, int(ship)))


def next_face(dice: BattleDice, sides: int) -> int:
    return dice.face(int(sides))


def draw_lot(dice: BattleDice, count: int, why: str, ship: int) -> int:
    """One of 0 to count − 1."""
    return dice.lot(int(count), why, int(ship))


def decide(dice: BattleDice, what: str, ship: int, source: int, proposal: int) -> int:
    return dice.decide(Decision(what, int(ship), int(source), int(proposal)))


def roll(dice: BattleDice, sides: int, why: str, ship: int) -> int:
    return roll_needing(dice, sides, NO_NEED, why, ship)


def roll_needing(dice: BattleDice, sides: int, need: int, why: str, ship: int) -> int:
    """The face of one die that succeeds on `need` or more."""
    throw(dice, 1, sides, need, why, ship)
    return next_face(dice, sides)


def roll_total(dice: BattleDice, count: int, sides: int, why: str, ship: int) -> int:
    throw(dice, count, sides, NO_NEED, why, ship)
    total = 0
    for _ in range(count):
        total += next_face(dice, sides)
    return total


def set_or_drawn(dice: BattleDice, value: int, least: int, most: int, why: str) -> int:
    return least + draw_lot(dice, most - least + 1, why, NOBODY) if value == BY_CHANCE else value


def setting(value: Value) -> int:
    """A scenario's whole number as a prepared battle holds it."""
    return BY_CHANCE if value == CHANCE else int(value)
