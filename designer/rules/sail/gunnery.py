"""The exact odds of a Sail shot, by counting die faces."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache

from designer.model.catalogue import Catalogue
from designer.model.design import PORT, STARBOARD, Design, Mount
from designer.model.dice import Dice
from designer.model.pictures import Band, Reach
from designer.model.values import Value
from designer.rules.interface import Gunnery
from designer.rules.sail import mechanics
from designer.rules.sail.ship import Emplacement, RangeBand, damage_row

_TWO_DICE = Dice(2, 6).ways()
_ARCS = {STARBOARD: ((30.0, 150.0),), PORT: ((210.0, 330.0),)}


@cache
def hit_chance(needed: int) -> Fraction:
    return Fraction(sum(mechanics.hits(face, needed) for face in range(1, 21)), 20)


def mean_hull_damage(catalogue: Catalogue, band: RangeBand) -> float:
    row = damage_row(catalogue, band.gauge)
    in_36 = sum(ways * row[roll].count("H") for roll, ways in _TWO_DICE.items())
    return float(hit_chance(band.needed) * in_36 / 36)


def damaging_chance(catalogue: Catalogue, band: RangeBand) -> float:
    row = damage_row(catalogue, band.gauge)
    in_36 = sum(ways for roll, ways in _TWO_DICE.items() if row[roll])
    return float(hit_chance(band.needed) * in_36 / 36)


class SailGunnery(Gunnery):
    def ranges(self, design: Design) -> list[Value]:
        farthest = max(entry.values.whole("long_to") for entry in self.catalogue.weapons.values())
        return list(range(1, min(mechanics.HORIZON, farthest + 1) + 1))

    def shot(
        self, design: Design, mount: Mount, distance: Value, target: Design | None
    ) -> dict[str, float]:
        engine = Emplacement(self.catalogue, mount)
        band = engine.band_at(int(distance))
        if band is None or engine.load_rounds() == mechanics.CANNOT_LOAD:
            return {"hit": 0.0, "damaging": 0.0, "mean_damage": 0.0}
        return {
            "hit": float(hit_chance(band.needed)),
            "damaging": damaging_chance(self.catalogue, band),
            "mean_damage": mean_hull_damage(self.catalogue, band),
        }

    def per_round(
        self, design: Design, mount: Mount, distance: Value, target: Design | None
    ) -> float:
        engine = Emplacement(self.catalogue, mount)
        band, load = engine.band_at(int(distance)), engine.load_rounds()
        if band is None or load == mechanics.CANNOT_LOAD or not engine.shots:
            return 0.0
        return mean_hull_damage(self.catalogue, band) / (load + 1)

    def batteries(self, design: Design) -> Mapping[str, tuple[Mount, ...]]:
        return {"Port": design.at(PORT), "Starboard": design.at(STARBOARD)}

    def reach(self, design: Design, mount: Mount) -> Reach:
        bands = tuple(
            Band(band.name, band.start - 0.5, band.end + 0.5, f"{band.start}–{band.end}")
            for band in Emplacement(self.catalogue, mount).bands()
        )
        return Reach(_ARCS.get(mount.position, ()), bands)
