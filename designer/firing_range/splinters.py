"""The rules of "Splinters". Lengths are 5-ft hexes, and force is in newtons: one long bow each."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from designer.firing_range.geometry import SLACK, Reals, polar
from designer.model.catalogue import WEAPONS, Entry, Table
from designer.model.errors import Refusal
from designer.model.fields import Field, Kind
from designer.model.pictures import Point
from designer.model.words import counted, figure
from designer.rules.stock import read_catalogue

Newtons = NDArray[np.int64]

FLIGHT, GENERAL = "flight", "general"
TABLES = (
    Table(
        WEAPONS,
        "Engines",
        (
            Field("newtons", "Full force, newtons"),
            Field("hurts_all", "Its splinters hurt all in the cone", Kind.FLAG),
        ),
    ),
    Table(FLIGHT, "Flight", (Field("feet", "Up to, ft"), Field("divisor", "Divisor", Kind.NUMBER))),
    Table(
        GENERAL,
        "General rules",
        (
            Field("hex_feet", "Feet a hex"),
            Field("moving_ac", "Armour class of a moving creature", least=-20),
            Field("thac0", "THAC0 of the text's artillerist"),
            Field("direct_within", "Full force within, hexes", Kind.NUMBER),
            Field("cone", "Splinter cone, degrees"),
            Field("cone_reach", "Reach of the cone, hexes"),
            Field("splinter_divisor", "Splinters divide the force by"),
            Field("wood_factor", "Wood multiplies the dice by"),
        ),
    ),
)
CATALOGUE = read_catalogue("splinters", TABLES)
RULES = CATALOGUE.only(GENERAL)
SECONDS = list(CATALOGUE.tables[FLIGHT].values())
#: How many hexes the shot has flown by the end of each second.
FLOWN = [second.values.whole("feet") / RULES.values.whole("hex_feet") for second in SECONDS]
#: By the face of the d8.
DIRECTIONS = (
    "long",
    "long and right",
    "right",
    "short and right",
    "short",
    "short and left",
    "left",
    "long and left",
)
#: From farther short than this, nothing can reach the target.
MOST_SHORT = 6 + RULES.values.whole("cone_reach")


@dataclass(frozen=True)
class ForceDice:
    d12s: int
    d6s: int

    @classmethod
    def of(cls, newtons: int, wooden: bool = False) -> "ForceDice":
        times = RULES.values.whole("wood_factor") if wooden else 1
        return cls(newtons // 2 * times, newtons % 2 * times)

    def __str__(self) -> str:
        dice = ((self.d12s, 12), (self.d6s, 6))
        return "+".join(f"{count}d{sides}" for count, sides in dice if count) or "0"

    @property
    def sides(self) -> list[int]:
        return [12] * self.d12s + [6] * self.d6s


def mean_damage(newtons: Newtons) -> Reals:
    return np.asarray(newtons // 2 * 6.5 + newtons % 2 * 3.5)


def check_range(hexes: float) -> None:
    if hexes > FLOWN[-1] + SLACK:
        feet = figure(hexes * RULES.values.whole("hex_feet"))
        raise Refusal(
            f"Out of range: {counted(hexes, 'hex', 'hexes')} is {feet} ft, and a shot carries "
            f"{SECONDS[-1].values['feet']} ft, or {int(FLOWN[-1])} whole hexes."
        )
    if hexes < 1 - SLACK:
        raise Refusal("Out of range: aim at least 1 hex from the engine.")


def second_of_flight(hexes: ArrayLike) -> NDArray[np.int64]:
    """The second in which the shot lands, from 0.

    One that scatters past its limit is in the last.
    """
    return np.asarray(np.searchsorted(FLOWN[:-1], np.asarray(hexes) - SLACK))


def force(engine: Entry, hexes: ArrayLike) -> Newtons:
    """The shot's force, to the nearest even number."""
    divisors = np.array([second.values.number("divisor") for second in SECONDS])
    return 2 * _nearest(engine.values.whole("newtons") / divisors[second_of_flight(hexes)] / 2)


def splinter_force(full: Newtons, off_line: ArrayLike = 0) -> Newtons:
    on_line = _nearest(full / RULES.values.whole("splinter_divisor"))
    return np.asarray(on_line >> np.minimum(_nearest(np.abs(off_line)), 62))


def hit_chance(needed: int) -> float:
    return sum(hits(face, needed) for face in range(1, 21)) / 20


def hits(d20: int, needed: int) -> bool:
    """Which attacks hit. A 20 is no sure hit."""
    return d20 >= needed


def scattered(d6: int, d8: int) -> Point:
    return polar(d6, 45 * (d8 - 1))


@cache
def scatter() -> Mapping[Point, float]:
    return {scattered(d6, d8): 1 / 48 for d6 in range(1, 7) for d8 in range(1, 9)}


def blows(landings: Reals, figures: Reals, full: Newtons) -> tuple[Newtons, NDArray[np.bool_]]:
    """By landing and figure, the force that can reach it; by landing, whether it is a direct hit.

    Both lots of places are measured along the line of flight. `full` is by figure.
    """
    along, off = (figures[:, axis] - landings[:, axis, None] for axis in (0, 1))
    apart, rules = np.hypot(along, off), RULES.values
    least = apart.min(axis=1, initial=np.inf, keepdims=True)
    nearest = (apart == least) & ((apart == least).cumsum(axis=1) == 1)
    direct = least <= rules.number("direct_within") + SLACK
    in_cone = along >= apart * np.cos(np.radians(rules.whole("cone") / 2)) - SLACK
    in_cone &= apart <= rules.whole("cone_reach") + SLACK
    return np.where(direct, nearest * full, in_cone * splinter_force(full, off)), direct[:, 0]


def scattered_odds(engine: Entry, figures: Reals, full: Newtons) -> tuple[Reals, Reals]:
    """Each figure's chance of being hurt by a shot that scatters, and its mean damage."""
    newtons, _ = blows(np.array(list(scatter())), figures, full)
    share = (newtons > 0) * 1.0
    if not engine.values["hurts_all"]:
        share /= np.maximum(1, share.sum(axis=1, keepdims=True))
    return share.mean(axis=0), (share * mean_damage(newtons)).mean(axis=0)


def lone_target(engine: Entry, hexes: float, aim_short: int) -> tuple[float, float]:
    """The chance that a scattered shot hurts it, and the mean damage."""
    hurt, damage = scattered_odds(engine, np.array([[aim_short, 0.0]]), force(engine, [hexes]))
    return float(hurt[0]), float(damage[0])


def damage_by_aim(engine: Entry, hexes: float) -> list[float]:
    """Mean damage to a lone target, by whole hexes short, while the aim is ahead of the engine."""
    shorts = range(max(1, min(MOST_SHORT + 1, int(hexes + SLACK))))
    return [lone_target(engine, hexes, short)[1] for short in shorts]


def sweet_spot(engine: Entry, hexes: float) -> int:
    """The aim that does most damage. Of equal aims, the least short."""
    return int(np.round(damage_by_aim(engine, hexes), 9).argmax())


def _nearest(numbers: ArrayLike) -> Newtons:
    """Round to a whole number. Halves go up."""
    return np.asarray(np.floor(np.add(numbers, 0.5 + SLACK)), dtype=np.int64)
