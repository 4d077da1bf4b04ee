"""Rolling dice inside a battle. The compiler gives `roll` its seeded, compiled form."""

from designer.model.dice import Roller
from designer.model.fields import CHANCE
from designer.model.values import Value

#: In a prepared battle, a setting that is drawn afresh each time.
BY_CHANCE = -1


def roll(dice: Roller, sides: int) -> int:
    return dice.roll(sides)


def roll_many(dice: Roller, count: int, sides: int) -> int:
    total = 0
    for _ in range(count):
        total += roll(dice, sides)
    return total


def pick(dice: Roller, count: int) -> int:
    """One of 0 to count − 1."""
    return roll(dice, count) - 1


def heads(dice: Roller) -> bool:
    return roll(dice, 2) == 1


def set_or_drawn(dice: Roller, value: int, least: int, most: int) -> int:
    return least + pick(dice, most - least + 1) if value == BY_CHANCE else value


def setting(value: Value) -> int:
    """A scenario's whole number as a prepared battle holds it."""
    return BY_CHANCE if value == CHANCE else int(value)
