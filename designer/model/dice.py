"""Dice as people write them, and the source of rolled faces."""

import re
from dataclasses import dataclass
from itertools import accumulate
from typing import Protocol

from designer.model.errors import Refusal
from designer.model.words import quoted

MAX_COUNT = 100
MAX_SIDES = 100
MAX_BONUS = 1000

_NOTATION = re.compile(r"(\d{0,12})\s*d\s*(\d{1,12})(?:\s*([+-])\s*(\d{1,12}))?")
_RANGE = re.compile(r"(\d{1,4})\s*(?:-|to)\s*(\d{1,4})")
_DASHES = str.maketrans("−–—‑", "----")
#: The dice in a gamer's bag.
_POLYHEDRAL = (4, 6, 8, 10, 12, 20, 100)


class Roller(Protocol):
    """Whoever rolls the dice: a seeded generator in play, a script in a test."""

    def roll(self, sides: int) -> int: ...


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int
    bonus: int = 0

    @classmethod
    def parse(cls, text: str) -> "Dice":
        """Read dice such as 2d6+2, or a range such as 3-18 that has one plain reading."""
        tidied = text.strip().lower().translate(_DASHES)
        if found := _NOTATION.fullmatch(tidied):
            count, sides, sign, bonus = found.groups()
            dice = cls(int(count or 1), int(sides), int(sign + bonus) if bonus else 0)
        elif found := _RANGE.fullmatch(tidied):
            dice = _dice_for_range(text, int(found[1]), int(found[2]))
        else:
            raise Refusal(f"{quoted(text)} is not dice; write them like 2d6+2.")
        if not (
            1 <= dice.count <= MAX_COUNT
            and 2 <= dice.sides <= MAX_SIDES
            and abs(dice.bonus) <= MAX_BONUS
        ):
            raise Refusal(
                f"{quoted(text)} is out of range: 1 to {MAX_COUNT} dice of 2 to {MAX_SIDES} "
                f"sides, plus or minus at most {MAX_BONUS}."
            )
        return dice

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")

    @property
    def mean(self) -> float:
        return self.count * (self.sides + 1) / 2 + self.bonus

    def ways(self) -> dict[int, int]:
        """For each total, in how many of the `sides ** count` rolls it comes up."""
        ways = [1]
        for _ in range(self.count):
            # Each new count is the sum of a window of the old ones, taken from running totals.
            below = [*[0] * self.sides, *accumulate([*ways, *[0] * (self.sides - 1)])]
            ways = [upper - lower for lower, upper in zip(below, below[self.sides :], strict=False)]
        return dict(enumerate(ways, start=self.count + self.bonus))


def _dice_for_range(text: str, low: int, high: int) -> Dice:
    """The usual dice that give this range with nothing added, or else the only ones to give it."""
    if low == 1 < high:
        return Dice(1, high)
    readings = [
        Dice(count, sides, low - count)
        for sides in (3, *_POLYHEDRAL)
        if (high - low) % (sides - 1) == 0 and 1 <= (count := (high - low) // (sides - 1)) <= low
    ]
    usual = [each for each in readings if each.sides in _POLYHEDRAL]
    # With something added, a d3 is no rival to a usual die; with nothing added, it is.
    bare = [each for each in readings if not each.bonus]
    plain = [each for each in bare if each in usual] or [*bare, *usual] or readings
    if len(plain) == 1:
        return plain[0]
    if plain:
        raise Refusal(f"{quoted(text)} could be {' or '.join(map(str, plain))}; write which.")
    raise Refusal(f"no usual dice give {quoted(text)}; write them like 2d6+2.")
