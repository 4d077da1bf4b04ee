"""The exact odds of one Steel die, by counting faces. The range has been found."""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import cache

from designer.model.design import Design, Mount
from designer.model.pictures import Band, Reach
from designer.model.values import Value
from designer.rules.facets.gunnery import Gunnery
from designer.rules.steel import mechanics
from designer.rules.steel.bearings import (
    ARC_NAMES,
    ARCS_OF,
    FRONT,
    PORT_SIDE,
    REAR,
    STARBOARD_SIDE,
    drawn_arcs,
)
from designer.rules.steel.declaration import BANDS
from designer.rules.steel.design.ship import armour_key, band_spans, profile_of

_FACES = range(1, 7)
_RANGES_PLOTTED = 25


@cache
def one_die(need: int, damage: int, ap: int, armour: int) -> tuple[Fraction, Fraction, Fraction]:
    """The chance that it hits, the chance that it costs any hull, and the mean hull lost."""
    hit = Fraction(sum(mechanics.hits(face, need) for face in _FACES), 6)
    saved = Fraction(sum(mechanics.saves(face, armour, ap) for face in _FACES), 6)
    return hit, hit * (1 - saved**damage), hit * damage * (1 - saved)


class SteelGunnery(Gunnery):
    def ranges(self, design: Design) -> list[Value]:
        farthest = max(entry.values.whole("reach") for entry in self.catalogue.weapons.values())
        step = math.ceil(farthest / _RANGES_PLOTTED)
        return list(range(step, min(mechanics.HORIZON, farthest + step) + 1, step))

    def shot(
        self, design: Design, mount: Mount, distance: Value, target: Design | None
    ) -> dict[str, float]:
        """The exact odds of one mount's fire.

        `dice` is the mount's share of its profile's. Out of range, `need` and `armour` are 0.
        """
        profile = profile_of(self.catalogue, design, mount)
        gun, hull = profile.entry.values, self.catalogue.hulls[(target or design).hull].values
        ap, damage = gun.whole("ap"), gun.whole("damage")
        band = mechanics.range_band(math.ceil(float(distance)), gun.whole("reach"))
        need, armour, odds = 0, 0, (Fraction(0),) * 3
        if band != mechanics.OUT_OF_RANGE:
            need = mechanics.roll_needed(hull.whole("target_score"), band, False, False)
            armour = hull.whole(armour_key(profile.entry, band))
            odds = one_die(need, damage, ap, armour)
        return {
            **dict(zip(("hit", "damaging", "mean_damage"), map(float, odds), strict=True)),
            "dice": profile.dice_of(mount),
            "need": need,
            "ap": ap,
            "armour": armour,
            "damage": damage,
        }

    def per_round(
        self, design: Design, mount: Mount, distance: Value, target: Design | None
    ) -> float:
        shot = self.shot(design, mount, distance, target)
        return shot["dice"] * shot["mean_damage"]

    def batteries(self, design: Design) -> Mapping[str, tuple[Mount, ...]]:
        return {
            ARC_NAMES[arc]: tuple(m for m in design.mounts if arc in ARCS_OF[m.position])
            for arc in (PORT_SIDE, STARBOARD_SIDE, FRONT, REAR)
        }

    def reach(self, design: Design, mount: Mount) -> Reach:
        spans = band_spans(self.catalogue.weapons[mount.weapon])
        bands = tuple(
            Band(name, max(0.5, start - 1), end, f"{start}–{end}")
            for name, (start, end) in zip(BANDS, spans, strict=True)
        )
        return Reach(drawn_arcs(mount.position), bands)
