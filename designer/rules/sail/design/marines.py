"""A Sail design's marines, read together with its catalogue."""

from designer.model.catalogue import Catalogue
from designer.model.design import Design
from designer.model.words import counted
from designer.rules.naming import a_noun
from designer.rules.sail import mechanics
from designer.rules.sail.crew_odds import DeckOdds, Missile, deck_odds
from designer.rules.sail.declaration import BANDS, GENERAL, HAND_WEAPONS
from designer.rules.sail.design.ship import RangeBand, band_at, design_values, range_penalty


class Marines:
    def __init__(self, catalogue: Catalogue, weapon: str, count: int = 1, rail: int = 1) -> None:
        self.count = count
        #: How many have room to shoot at once. The rest step up as those fall.
        self.rail = rail
        self.shooting = min(count, rail)
        self.entry = catalogue.tables[HAND_WEAPONS][weapon]
        self.kind = self.entry.values
        self.general = catalogue.only(GENERAL).values
        self.missile = Missile(self.kind.dice("damage"))
        self.load_rounds = self.kind.whole("load")

    def __str__(self) -> str:
        each = "" if self.count == 1 else ", each"
        return f"{counted(self.count, 'marine')}{each} with {a_noun(self.entry)}"

    def bands(self) -> list[RangeBand]:
        thac0, armour = self.general.whole("marine_thac0"), self.general.whole("hand_ac")
        thac0 += self.general.whole("deck_penalty")
        ends = [0, *(self.kind.whole(f"{name}_to") for name in BANDS)]
        return [
            RangeBand(
                index,
                ends[index] + 1,
                ends[index + 1],
                mechanics.roll_needed(thac0, armour, range_penalty(self.general, index)),
            )
            for index in range(len(BANDS))
        ]

    def odds(self, distance: int) -> DeckOdds:
        """Of one marine's shot."""
        band = band_at(self.bands(), distance)
        return deck_odds(self.general, self.missile, band.needed) if band else DeckOdds(0, 0, 0)

    def felled_a_round(self, distance: int) -> float:
        return self.shooting * self.odds(distance).mean_felled / (self.load_rounds + 1)


def marines_of(catalogue: Catalogue, design: Design) -> Marines | None:
    values = design_values(catalogue, design)
    if not values["marines"]:
        return None
    hull_points = catalogue.hulls[design.hull].values.whole("hull_points")
    rail = hull_points * catalogue.only(GENERAL).values.whole("rail_a_hull_point")
    return Marines(catalogue, values.text("marine_weapon"), values.whole("marines"), rail)
