"""A Sail design read together with its catalogue."""

from dataclasses import dataclass, replace

from designer.model.catalogue import Catalogue, Entry
from designer.model.design import AFT, FORE, PORT, STARBOARD, Design, Mount
from designer.model.fields import defaults
from designer.model.values import Values
from designer.rules.sail import mechanics
from designer.rules.sail.crew_odds import DeckOdds, Missile, deck_odds
from designer.rules.sail.declaration import BANDS, DAMAGE, GENERAL, SAIL

_DESIGN_DEFAULTS = defaults(SAIL.design_fields)
_MOUNT_DEFAULTS = defaults(SAIL.mount_fields)


@dataclass(frozen=True)
class RangeBand:
    index: int
    start: int
    end: int
    #: What the d20 must show to hit what is aimed at, and the gauge of a hit on a ship.
    needed: int
    gauge: int = 0

    @property
    def name(self) -> str:
        return BANDS[self.index]


class Emplacement:
    """An engine with its crew and artillerist."""

    def __init__(self, catalogue: Catalogue, mount: Mount) -> None:
        self.mount = mount
        self.entry = catalogue.weapons[mount.weapon]
        self.kind = self.entry.values
        self.general = catalogue.only(GENERAL).values
        usual = {key: self.general[key] for key in ("thac0", "shots")}
        self.values = Values({**_MOUNT_DEFAULTS, **usual, "crew": self.full_crew, **mount.settings})

    @property
    def crew(self) -> int:
        return self.values.whole("crew")

    @property
    def full_crew(self) -> int:
        return self.kind.whole("crew")

    @property
    def shots(self) -> int:
        return self.values.whole("shots")

    @property
    def weight_lb(self) -> float:
        return self.kind.number("weight_lb") + self.shots * self.kind.number("shot_lb")

    @property
    def at_crew(self) -> bool:
        return self.values["aim"] == "crew"

    @property
    def throws_stones(self) -> bool:
        return bool(self.kind["skipping"])

    @property
    def throws_masonry(self) -> bool:
        return self.throws_stones and self.values["shot"] == "masonry"

    @property
    def missile(self) -> Missile:
        direct = self.kind.dice("direct_hit")
        if self.throws_stones and not self.throws_masonry:
            hexes = self.general.whole("skip_hexes")
            return Missile(direct, self.kind.dice("skipping"), hexes, skips=True)
        return Missile(direct, self.kind.dice("shrapnel"), mechanics.SHRAPNEL_HEXES)

    def deck_odds(self, band: RangeBand) -> DeckOdds:
        return deck_odds(self.general, self.missile, band.needed)

    def load_rounds(self, crew: int | None = None) -> int:
        return mechanics.load_rounds(
            self.kind.whole("load"),
            self.full_crew,
            self.kind.whole("least_crew"),
            self.crew if crew is None else crew,
            self.values.flag("haste"),
            self.general.whole("trouble_rounds"),
        )

    def bands(self) -> list[RangeBand]:
        """Against what it is aimed at: a ship or a hand."""
        thac0, general = self.values.whole("thac0"), self.general
        armour_class = general.whole("hand_ac" if self.at_crew else "ship_ac")
        return [
            RangeBand(
                index,
                self.kind.whole(f"{name}_from"),
                self.kind.whole(f"{name}_to"),
                mechanics.roll_needed(thac0, armour_class, range_penalty(general, index)),
                mechanics.gauge(
                    self.kind.whole(f"{name}_gauge"),
                    thac0,
                    self.values.flag("skilled"),
                    general.whole("unskilled_penalty"),
                ),
            )
            for index, name in enumerate(BANDS)
            if self.kind.whole(f"{name}_to")
        ]

    def band_at(self, distance: int) -> RangeBand | None:
        return band_at(self.bands(), distance)


def manned(design: Design, mount: Mount) -> Mount:
    """The mount with the figures of whoever is posted at it."""
    person = design.holder(mount.id)
    if person is None:
        return mount
    own = {key: person.figures.get(key) for key in SAIL.people.at_weapon}
    return replace(mount, settings=mount.settings.updated(own))


def band_at(bands: list[RangeBand], distance: int) -> RangeBand | None:
    return next((band for band in bands if band.start <= distance <= band.end), None)


def range_penalty(general: Values, band: int) -> int:
    return general.whole(f"{BANDS[band]}_penalty") if band else 0


def design_values(catalogue: Catalogue, design: Design) -> Values:
    half_hull = catalogue.hulls[design.hull].values.whole("hull_points") // 2
    return Values({**_DESIGN_DEFAULTS, "strike_at": half_hull, **design.settings})


def sharpest_turn(catalogue: Catalogue, hull: Entry) -> int:
    limit = catalogue.only(GENERAL).values.whole("nimble_under_ft")
    return mechanics.sharpest_turn(hull.values.whole("length_ft") < limit)


def hardpoints(catalogue: Catalogue, hull: Entry) -> dict[str, int]:
    """How many hardpoints the hull has on each side, and at each end that has any."""
    a_side = hull.values["side_hardpoints"]
    if a_side == "":
        rate = catalogue.only(GENERAL).values.whole("hull_per_hardpoint")
        a_side = mechanics.hardpoints_a_side(hull.values.whole("hull_points"), rate)
    ends = {end: int(count) for end in (FORE, AFT) if (count := hull.values[f"{end}_hardpoints"])}
    return {PORT: int(a_side), STARBOARD: int(a_side), **ends}


def damage_cells(catalogue: Catalogue, gauge: int) -> Values:
    return catalogue.tables[DAMAGE][
        f"gauge{gauge}" if gauge >= 0 else f"gauge-minus{-gauge}"
    ].values


def by_roll(cells: Values) -> dict[int, str]:
    return {roll: cells.text(f"roll_{roll}").upper() for roll in range(2, 13)}


def damage_row(catalogue: Catalogue, gauge: int) -> dict[int, str]:
    """The effects, as letters, of each 2d6 roll."""
    return by_roll(damage_cells(catalogue, gauge))
