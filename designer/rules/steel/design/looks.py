"""A Steel hull from above, drawn to fit her mountings and funnels."""

from collections.abc import Iterator
from dataclasses import dataclass

from designer.model.design import AFT, CENTRE, FORE, PORT, STARBOARD, Design, Mount
from designer.model.pictures import Deck, Point, Shape, Slot
from designer.model.values import Values
from designer.rules.facets.looks import Looks
from designer.rules.outlines import both_sides, curve
from designer.rules.steel.declaration import ARMOURS_MET
from designer.rules.steel.design import upperworks
from designer.rules.steel.design.barrels import with_barrels
from designer.rules.steel.design.ship import bore, calibre, guns_in
from designer.rules.steel.design.upperworks import EDGE, HULL_GREY, STEEL_DECK, TEAK

#: From one mounting's centre to the next, and the least from the keel to those at the sides.
PITCH, OFFSET = 1.12, 1.0
#: The length that each of these needs along the keel.
BOW, BRIDGE, FUNNEL, AFTER_TOWER, STERN = 2.1, 1.5, 0.85, 0.8, 1.2
LONGEST = 15.8
METRES_A_FOOT = 0.3048


@dataclass(frozen=True)
class Stations:
    """Where each part of her begins along the keel, from the bow aft. Her stern is at 0."""

    stem: float
    fore: float
    bridge: float
    funnels: float
    centre: float
    after_tower: float
    aft: float
    quarterdeck: float
    half_beam: float
    #: From the keel to the mountings at her sides.
    offset: float

    @property
    def midships(self) -> float:
        return (self.bridge + self.aft) / 2


class SteelLooks(Looks):
    def blurb(self, weapon: str) -> str:
        gun = self.catalogue.weapons[weapon].values
        met = (
            "" if gun["armour"] == "by-range" else f" on {ARMOURS_MET[gun.text('armour')].lower()}"
        )
        return f"{gun['reach']} cm · AP {gun['ap']}{met} · damage {gun['damage']}"

    def tag(self, design: Design, mount: Mount) -> str:
        guns = guns_in(self.catalogue, design, mount)
        return f"{guns}×{bore(self.catalogue.weapons[mount.weapon])}"

    def fitted_icon(self, design: Design, mount: Mount, icon: str) -> str:
        return with_barrels(icon, guns_in(self.catalogue, design, mount))

    def chart_size(self, design: Design) -> float:
        length = self.catalogue.hulls[design.hull].values.whole("length_m")
        return min(1.5, 0.25 + length / 250)

    def size_ft(self, design: Design) -> tuple[float, float]:
        hull = self.catalogue.hulls[design.hull].values
        length = hull.whole("length_m") / METRES_A_FOOT
        return length, length / (10 - 3 * _bulk(hull))

    def bare_size(self, design: Design, mount: Mount) -> float:
        return min(1.9, 0.42 + 0.088 * calibre(self.catalogue.weapons[mount.weapon]))

    def deck(self, design: Design) -> Deck:
        hull = self.catalogue.hulls[design.hull].values
        plan = _plan(hull)
        outline, wide = _outline(plan, 0), plan.half_beam > OFFSET
        shapes = (
            upperworks.rudder(),
            Shape(outline, HULL_GREY, EDGE, 0.05),
            Shape(_outline(plan, 0.09), TEAK if wide else STEEL_DECK, EDGE, 0.015, 0.13 * wide),
            *upperworks.forecastle(plan.stem, plan.fore),
            *upperworks.quarterdeck(plan.quarterdeck),
            upperworks.shelter_deck(
                plan.bridge, plan.aft, min(plan.offset + 0.1, plan.half_beam - 0.32)
            ),
            *upperworks.funnels(plan.funnels, plan.centre, hull.whole("funnels")),
            *upperworks.after_tower(plan.after_tower - AFTER_TOWER / 2),
            *upperworks.bridge(plan.bridge),
        )
        slots = tuple(_slots(hull, plan))
        return Deck(outline, shapes, slots, tuple(_captions(slots, plan)))


def _bulk(hull: Values) -> float:
    """How broad she is for her length, by her hull points: 0 for a cruiser, 1 for a battleship."""
    return max(0, min(1, (hull.whole("hull_points") - 26) / 36))


def _plan(hull: Values) -> Stations:
    """A long ship's spare length goes to her bow, her waist and her stern."""
    fore, centre, aft, side = (
        hull.whole(f"{prefix}_mounts") * PITCH for prefix in ("fore", "centre", "aft", "side")
    )
    waist = max(hull.whole("funnels") * FUNNEL, side - BRIDGE - centre - AFTER_TOWER)
    needed = BOW + fore + BRIDGE + waist + centre + AFTER_TOWER + aft + STERN
    length = (9 if side else 8) + hull.whole("length_m") / 30
    spare = max(0, min(LONGEST, length) - needed)
    quarterdeck = STERN + 0.25 * spare
    after_tower = quarterdeck + aft + AFTER_TOWER
    funnels = after_tower + centre + waist + 0.4 * spare
    bulk = _bulk(hull)
    offset = OFFSET + 0.3 * bulk
    return Stations(
        stem=needed + spare,
        fore=funnels + BRIDGE + fore,
        bridge=funnels + BRIDGE,
        funnels=funnels,
        centre=after_tower + centre,
        after_tower=after_tower,
        aft=quarterdeck + aft,
        quarterdeck=quarterdeck,
        half_beam=offset + 0.54 + 0.1 * bulk if side else 0.92 + 0.6 * bulk,
        offset=offset,
    )


def _outline(plan: Stations, inset: float) -> tuple[Point, ...]:
    beam, stem = plan.half_beam - inset, plan.stem - 4 * inset
    shoulder, quarter = plan.bridge - 0.5, plan.aft + 0.4
    # A cruiser stern: round at the tip, where the points crowd, then slowly filling out.
    shares = [(step / 20) ** 2 for step in range(21)]
    stern = ((inset + t * (quarter - inset), beam * (2 * t - t * t) ** 0.6) for t in shares)
    bow = curve((shoulder, beam), (shoulder + (stem - shoulder) * 0.52, beam), (stem, 0), 28)
    return both_sides((*stern, *bow))


def _slots(hull: Values, plan: Stations) -> Iterator[Slot]:
    sides = plan.midships + hull.whole("side_mounts") * PITCH / 2
    for position, prefix, start, y, facing in (
        (FORE, "fore", plan.fore, 0, 0),
        (CENTRE, "centre", plan.centre, 0, 180),
        (AFT, "aft", plan.aft, 0, 180),
        (PORT, "side", sides, -plan.offset, 270),
        (STARBOARD, "side", sides, plan.offset, 90),
    ):
        for index in range(hull.whole(f"{prefix}_mounts")):
            yield Slot(position, index, (start - (index + 0.5) * PITCH, y), facing)


def _captions(slots: tuple[Slot, ...], plan: Stations) -> Iterator[tuple[str, Point]]:
    """Fore and aft are named beyond their mountings, clear of a selected gun's range bands."""
    centre = (plan.centre + plan.after_tower) / 2
    points = {
        FORE: (plan.stem - 0.8, -plan.half_beam - 0.35),
        CENTRE: (centre, plan.half_beam + 0.3),
        AFT: (0.4, -plan.half_beam - 0.35),
    }
    present = {slot.position for slot in slots}
    return ((position, point) for position, point in points.items() if position in present)
