"""Who fights whom, and how a battle can end."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from designer.model.condition import Combatant
from designer.model.values import NO_VALUES, Values

MAX_SHIPS_A_SIDE = 20
MAX_ROUNDS = 1000
DEFAULT_RUNS = 20_000
MAX_RUNS = 1_000_000_000
MAX_SEED = 10**18

#: Stands beside the two sides' numbers, 0 and 1, as a battle's winner.
DRAW = 2

#: How a battle stands, as plain named data that only its ruleset understands.
Position = dict[str, Any]


class Fate(IntEnum):
    """What has become of a ship. From SUNK on, she is beaten."""

    FIGHTING = 0
    ESCAPED = 1
    SUNK = 2
    STRUCK = 3
    DISARMED = 4
    CREWLESS = 5


#: Still her own side's at the end, and beaten but not sunk.
SURVIVING = (Fate.FIGHTING, Fate.ESCAPED)
YIELDING = (Fate.STRUCK, Fate.DISARMED, Fate.CREWLESS)


@dataclass(frozen=True)
class Engagement:
    sides: tuple[tuple[Combatant, ...], tuple[Combatant, ...]]
    #: Only what differs from the ruleset's defaults.
    scenario: Values = NO_VALUES
    #: If given, every battle goes on from here.
    position: Position | None = None
    #: The number of a plan that each side must use, or None to leave it to her captains.
    plans: tuple[int | None, int | None] = (None, None)

    @classmethod
    def duel(cls, a: Combatant, b: Combatant, scenario: Values = NO_VALUES) -> "Engagement":
        return cls(((a,), (b,)), scenario)

    @property
    def ships(self) -> tuple[Combatant, ...]:
        """Everyone, in the order by which battles number them."""
        return self.sides[0] + self.sides[1]

    def verdict(self, winner: int) -> str:
        return "A draw" if winner == DRAW else f"{self.side_name(winner)} wins"

    def side_of(self, ship: int) -> int:
        return int(ship >= len(self.sides[0]))

    def station_of(self, ship: int) -> int:
        """Her place in her side's list, counted from the middle."""
        side = self.side_of(ship)
        return ship - side * len(self.sides[0]) - len(self.sides[side]) // 2

    def ship_name(self, ship: int) -> str:
        """Her name, with her side and number added if another ship shares it."""
        name = self.ships[ship].name
        if sum(other.name == name for other in self.ships) == 1:
            return name
        side = self.side_of(ship)
        number = ship - side * len(self.sides[0]) + 1 if len(self.sides[side]) > 1 else ""
        return f"{name} ({'AB'[side]}{number})"

    def side_name(self, side: int) -> str:
        """A lone ship's name, or a squadron's after its first ship."""
        if len(self.sides[side]) == 1:
            return self.ship_name(side * len(self.sides[0]))
        own, other = self.sides[side][0].name, self.sides[1 - side][0].name
        return f"Squadron {'AB'[side]}" if own == other else f"{own}'s squadron"
