"""Chainmail's catapult rules. Lengths are inches on the table."""

import math
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from designer.firing_range.geometry import angle_between, polar
from designer.model.catalogue import WEAPONS, Entry, Table
from designer.model.errors import Refusal
from designer.model.fields import Field, Kind
from designer.model.pictures import Point
from designer.rules.stock import read_catalogue

GENERAL, CREATURES = "general", "creatures"
TABLES = (
    Table(
        WEAPONS,
        "Engines",
        (
            Field("least_range", "Least range, inches"),
            Field("greatest_range", "Greatest range, inches"),
            Field("disc", "Hit area, inches across", Kind.NUMBER),
            Field("turns", "Turns a shot"),
            Field("settling_turns", "Turns to stand still after moving"),
        ),
    ),
    Table(
        GENERAL,
        "General rules",
        (
            Field("full_crew", "Full crew"),
            Field("arc", "Arc to each side, degrees"),
            Field("base", "Side of a base, inches", Kind.NUMBER),
        ),
    ),
    Table(CREATURES, "Creatures", (Field("killable", "A catapult can kill it", Kind.FLAG),)),
)
CATALOGUE = read_catalogue("chainmail", TABLES)
RULES = CATALOGUE.only(GENERAL)

SCATTERS = {"none": "No scatter", "higher": "Higher die", "lower": "Lower die"}
#: A wrong guess is out by a whole number of these.
GUESS_STEP = 0.5
#: An offset is a tangent, so it must stop short of a right angle.
_WIDEST_CALL = 80


def turns_per_shot(engine: Entry, crew: int) -> int:
    if crew < 1:
        raise Refusal("The catapult has no crew, so it cannot fire.")
    return engine.values.whole("turns") + max(0, RULES.values.whole("full_crew") - crew)


def bases_covered(engine: Entry) -> float:
    return math.pi * (engine.values.number("disc") / 2) ** 2 / RULES.values.number("base") ** 2


def inches_long(rule: str, over: int, under: int) -> int:
    """How far a shot goes over; short is negative.

    The rule picks one of the two dice, and that die says which way and how far.
    """
    if rule == "none" or over == under:
        return 0
    return over if (over > under) == (rule == "higher") else -under


@cache
def scatter(rule: str) -> dict[int, Fraction]:
    """The chance of each number of inches long; short is negative."""
    ways = Counter(inches_long(rule, *faces) for faces in product(range(1, 7), repeat=2))
    return {inches: Fraction(ways[inches], 36) for inches in sorted(ways)}


def guess_die(most: int) -> int:
    """The die for the error in a guess.

    A guess that may be out by `most` inches is out by the difference of two such dice.
    """
    return round(most / GUESS_STEP) + 1


def guess_errors(most: int) -> dict[float, float]:
    sides = guess_die(most)
    return {n * GUESS_STEP: (sides - abs(n)) / sides**2 for n in range(1 - sides, sides)}


def landings(rule: str, range_error: int, offset_error: int) -> dict[Point, float]:
    """The chance of each place, as inches long and inches to the right."""
    along: dict[float, float] = {}
    for (inches, rolled), (error, guessed) in product(
        scatter(rule).items(), guess_errors(range_error).items()
    ):
        along[inches + error] = along.get(inches + error, 0) + float(rolled) * guessed
    sideways = guess_errors(offset_error)
    return {(x, y): p * q for x, p in along.items() for y, q in sideways.items()}


def called_place(engine: Point, facing: float, distance: float, offset: float) -> Point:
    """Where a called shot is aimed.

    The call's two numbers are the legs of a right triangle. The shot flies along its long side, as
    far as the distance called.
    """
    dx, dy = polar(distance, facing + math.degrees(math.atan2(offset, distance)))
    return engine[0] + dx, engine[1] + dy


def offset_to_call(distance: float, bearing: float, facing: float) -> float:
    turn = max(-_WIDEST_CALL, min(_WIDEST_CALL, angle_between(bearing, facing)))
    return distance * math.tan(math.radians(turn))
