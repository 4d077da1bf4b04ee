"""The exact odds of a Sail shot, by counting die faces."""

from collections.abc import Mapping
from functools import cache

from designer.model.catalogue import Catalogue
from designer.model.design import Design, Mount
from designer.model.dice import Dice
from designer.model.pictures import Band, Reach
from designer.model.values import Value, Values
from designer.rules.facets.gunnery import Gunnery, OtherFire
from designer.rules.sail import mechanics
from designer.rules.sail.crew_odds import DeckOdds, hit_chance
from designer.rules.sail.design.marines import marines_of
from designer.rules.sail.design.ship import (
    Emplacement,
    RangeBand,
    by_roll,
    damage_cells,
    hardpoints,
    manned,
)
from designer.rules.sail.hexes import drawn_arcs

_TWO_DICE = Dice(2, 6).ways()


def mean_hull_damage(catalogue: Catalogue, band: RangeBand) -> float:
    return _on_a_ship(damage_cells(catalogue, band.gauge), band.needed)[1]


def damaging_chance(catalogue: Catalogue, band: RangeBand) -> float:
    return _on_a_ship(damage_cells(catalogue, band.gauge), band.needed)[0]


@cache
def _on_a_ship(cells: Values, needed: int) -> tuple[float, float]:
    """A shot's chance of any effect, and its mean hull damage."""
    row, in_36 = by_roll(cells), hit_chance(needed) / 36
    damaging = sum(ways for roll, ways in _TWO_DICE.items() if row[roll])
    hull = sum(ways * row[roll].count("H") for roll, ways in _TWO_DICE.items())
    return float(in_36 * damaging), float(in_36 * hull)


def _at_crew(odds: DeckOdds) -> dict[str, float]:
    return {
        "hit": odds.hit,
        "damaging": odds.fells_any,
        "mean_damage": 0.0,
        "hands_felled": odds.mean_felled,
    }


def _shots_a_round(engine: Emplacement) -> float:
    load = engine.load_rounds()
    return 0.0 if load == mechanics.CANNOT_LOAD or not engine.shots else 1 / (load + 1)


class SailGunnery(Gunnery):
    def ranges(self, design: Design) -> list[Value]:
        farthest = max(entry.values.whole("long_to") for entry in self.catalogue.weapons.values())
        if marines := marines_of(self.catalogue, design):
            farthest = max(farthest, marines.kind.whole("long_to"))
        return list(range(1, min(mechanics.HORIZON, farthest + 1) + 1))

    def shot(
        self, design: Design, mount: Mount, distance: Value, target: Design | None
    ) -> dict[str, float]:
        engine = Emplacement(self.catalogue, manned(design, mount))
        band = engine.band_at(int(distance))
        if band is None or engine.load_rounds() == mechanics.CANNOT_LOAD:
            nothing = {"hit": 0.0, "damaging": 0.0, "mean_damage": 0.0}
            return _at_crew(DeckOdds(0.0, 0.0, 0.0)) if engine.at_crew else nothing
        if engine.at_crew:
            return _at_crew(engine.deck_odds(band))
        return {
            "hit": float(hit_chance(band.needed)),
            "damaging": damaging_chance(self.catalogue, band),
            "mean_damage": mean_hull_damage(self.catalogue, band),
        }

    def per_round(
        self, design: Design, mount: Mount, distance: Value, target: Design | None
    ) -> float:
        engine = Emplacement(self.catalogue, manned(design, mount))
        band = engine.band_at(int(distance))
        if band is None or engine.at_crew:
            return 0.0
        return mean_hull_damage(self.catalogue, band) * _shots_a_round(engine)

    def hands_felled(self, design: Design, distance: Value) -> Mapping[str, float]:
        felled: dict[str, float] = {}
        for side, mounts in self.batteries(design).items():
            for engine in (Emplacement(self.catalogue, manned(design, mount)) for mount in mounts):
                if engine.at_crew:
                    band = engine.band_at(int(distance))
                    a_shot = engine.deck_odds(band).mean_felled if band else 0
                    felled[side] = felled.get(side, 0) + a_shot * _shots_a_round(engine)
        if marines := marines_of(self.catalogue, design):
            felled["Marines"] = marines.felled_a_round(int(distance))
        return felled

    def other_fire(self, design: Design) -> list[OtherFire]:
        if marines := marines_of(self.catalogue, design):
            return [OtherFire("marine", "Marines", lambda at: _at_crew(marines.odds(int(at))))]
        return []

    def batteries(self, design: Design) -> Mapping[str, tuple[Mount, ...]]:
        places = hardpoints(self.catalogue, self.catalogue.hulls[design.hull])
        return {position.capitalize(): design.at(position) for position in places}

    def reach(self, design: Design, mount: Mount) -> Reach:
        bands = tuple(
            Band(band.name, band.start - 0.5, band.end + 0.5, f"{band.start}–{band.end}")
            for band in Emplacement(self.catalogue, mount).bands()
        )
        return Reach(drawn_arcs(mount.position), bands)
