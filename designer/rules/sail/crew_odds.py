"""Fire at crews: what a missile does to creatures, and its exact odds against a ship's hands."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from designer.model.dice import Dice
from designer.model.values import Values
from designer.rules.sail import mechanics


@dataclass(frozen=True)
class Missile:
    direct: Dice
    #: The damage of its skipping or its shrapnel, and how many hexes that attacks.
    onward: Dice | None = None
    hexes: int = 0
    skips: bool = False


@dataclass(frozen=True)
class DeckOdds:
    """Of one shot at a ship's hands."""

    hit: float
    fells_any: float
    mean_felled: float


@cache
def hit_chance(needed: int) -> Fraction:
    return Fraction(sum(mechanics.hits(face, needed) for face in range(1, 21)), 20)


_ways = cache(Dice.ways)


@cache
def felling_chance(damage: Dice, hit_points: int) -> Fraction:
    ways = sum(n for total, n in _ways(damage).items() if mechanics.fells(total, hit_points))
    return Fraction(ways, damage.sides**damage.count)


@cache
def mean_blow(damage: Dice) -> Fraction:
    """Dice with a minus never do less than nothing."""
    points = sum(n * max(0, total) for total, n in _ways(damage).items())
    return Fraction(points, damage.sides**damage.count)


def deck_odds(general: Values, missile: Missile, needed: int) -> DeckOdds:
    hit, points = hit_chance(needed), general.whole("hand_points")
    direct = hit * felling_chance(missile.direct, points)
    each_hex = Fraction(0)
    if missile.onward:
        each_hex = hit * felling_chance(missile.onward, points) / general.whole("hexes_a_hand")
    nobody = (1 - direct) * (1 - each_hex) ** missile.hexes
    return DeckOdds(float(hit), float(1 - nobody), float(direct + missile.hexes * each_hex))
