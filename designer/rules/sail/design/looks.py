"""A Sail hull from above, drawn to fit her hardpoints and masts."""

from collections.abc import Iterator

from designer.model.design import AFT, FORE, MAX_MOUNTS, PORT, STARBOARD, Design, Mount
from designer.model.pictures import Deck, Point, Shape, Slot
from designer.model.words import counted
from designer.rules.facets.looks import Looks
from designer.rules.layout import lay_out
from designer.rules.outlines import both_sides, box, curve, oval
from designer.rules.sail.design.fitting import SailFitting
from designer.rules.sail.design.ship import Emplacement, design_values, hardpoints
from designer.rules.sail.design.upkeep import MARINES, mast_track

TAR, WALE, RAIL = "#2e1c10", "#6b4226", "#8a5a33"
PLANKING, HIGH_DECK, GRATING = "#dcb983", "#c9a067", "#5a3d22"
SPAR, CANVAS, SEAM = "#7a4e2a", "#f6efdc", "#9c8f72"
COAT, HELMET = "#2f5d9e", "#d5dbe0"

#: From one hardpoint's centre to the next, and from the keel.
PITCH, OFFSET = 1.12, 1.08
HALF_BEAM = 1.8
#: Of a side that is too long to draw whole: the fewest hardpoints shown, and the free ones that
#: follow her last engine, which are enough for the widest.
_FEWEST_SHOWN, _SPARE_SHOWN = 10, 4


class SailLooks(Looks):
    def blurb(self, weapon: str) -> str:
        engine = Emplacement(self.catalogue, Mount(weapon, PORT))
        bands = engine.bands()
        return f"{bands[0].start}–{bands[-1].end} hexes · {counted(engine.full_crew, 'hand')}"

    def tag(self, design: Design, mount: Mount) -> str:
        engine = Emplacement(self.catalogue, mount)
        hands = "" if engine.crew == engine.full_crew else counted(engine.crew, "hand")
        return f"{hands} at crew".strip() if engine.at_crew else hands

    def deck(self, design: Design) -> Deck:
        places = self._places_shown(design)
        masts = self.catalogue.hulls[design.hull].values.whole("masts")
        each_side, fore, aft = places[PORT], places.get(FORE, 0), places.get(AFT, 0)
        waist = max(each_side * PITCH, masts * 0.9, 1.6) / 2
        # Engines at her ends stand in file along the keel, and the castles are drawn out to fit.
        stern = -waist - 1.0 - min(1.0, each_side * 0.2) - (aft * PITCH + 0.1 if aft else 0)
        stem = waist + 2.3 + min(0.8, each_side * 0.16) + max(0.0, fore * PITCH - 0.6)
        # A long waist needs a long bow and stern, or she would look like a barge.
        stern, stem = min(stern, -1.25 * waist), max(stem, 1.55 * waist)
        files = (
            (PORT, (each_side - 1) / 2 * PITCH, -OFFSET, 270.0),
            (STARBOARD, (each_side - 1) / 2 * PITCH, OFFSET, 90.0),
            (FORE, waist + 0.35 + fore * PITCH, 0.0, 0.0),
            (AFT, -waist - 1.05, 0.0, 180.0),
        )
        slots = tuple(
            Slot(position, index, (foremost - index * PITCH, y), facing)
            for position, foremost, y, facing in files
            for index in range(places.get(position, 0))
        )
        ends = {FORE: (stem + 0.1, -1.85), AFT: (stern + 0.1, -2.0)}
        captions = tuple((end, point) for end, point in ends.items() if end in places)
        outline = _outline(stern, waist, stem, 0)
        shapes = (
            Shape(box((stern - 0.1, 0), 0.5, 0.12), WALE, TAR),
            Shape(outline, WALE, TAR, 0.05),
            Shape(_outline(stern, waist, stem, 0.14), PLANKING, TAR, 0.02, planks=0.2),
            *_castles(stern, waist, stem, capstan=not fore),
            *_rigging(masts, waist),
            *_marines(design_values(self.catalogue, design).whole("marines"), waist, stem),
        )
        return Deck(outline, shapes, slots, captions)

    def _places_shown(self, design: Design) -> dict[str, int]:
        """All of them, unless she has more than a design can have engines.

        The text gives a hull of 1,000 points 333 a side, and she would be drawn as a thread.
        """
        places = hardpoints(self.catalogue, self.catalogue.hulls[design.hull])
        if 2 * places[PORT] <= MAX_MOUNTS:
            return places
        ends = (
            placed.start + placed.width
            for placed in lay_out(SailFitting(self.catalogue), design)
            if placed.mount.position in (PORT, STARBOARD)
        )
        shown = max(_FEWEST_SHOWN, max(ends, default=0) + _SPARE_SHOWN)
        return places | dict.fromkeys((PORT, STARBOARD), min(shown, places[PORT]))


def _stern_side(stern: float, waist: float, inset: float) -> tuple[Point, ...]:
    beam = HALF_BEAM - inset
    return (
        *curve((stern + inset, 0), (stern + inset, 0.6), (stern + inset + 0.12, beam - 0.65), 5),
        *curve((stern + inset + 0.12, beam - 0.65), (stern + 0.6, beam - 0.05), (-waist, beam)),
    )


def _bow_side(waist: float, stem: float, inset: float) -> tuple[Point, ...]:
    beam = HALF_BEAM - inset
    return curve((waist, beam), (waist + (stem - waist) * 0.66, beam), (stem - inset * 1.4, 0), 24)


def _outline(stern: float, waist: float, stem: float, inset: float) -> tuple[Point, ...]:
    return both_sides((*_stern_side(stern, waist, inset), *_bow_side(waist, stem, inset)))


def _castles(stern: float, waist: float, stem: float, capstan: bool) -> Iterator[Shape]:
    """The raised decks at each end, with their fittings."""
    quarterdeck = [point for point in _stern_side(stern, waist, 0.14) if point[0] < -waist - 0.15]
    forecastle = [point for point in _bow_side(waist, stem, 0.14) if point[0] > waist + 0.7]
    for side in (quarterdeck, forecastle):
        yield Shape(both_sides(side), HIGH_DECK, TAR, 0.02, planks=0.2)
    for x, y in (quarterdeck[-1], forecastle[0]):
        yield Shape(box((x, 0), 0.09, 2 * y), RAIL, TAR, 0.015)
    yield Shape(box((stern + 0.5, 0), 0.7, 0.07), SPAR, TAR, 0.015)
    for y in (-0.72, 0.72):
        yield from _grating((quarterdeck[-1][0] - 0.42, y), 0.42)
    if capstan:
        centre = (forecastle[0][0] + 0.55, 0)
        for length, breadth in ((0.76, 0.05), (0.05, 0.76)):
            yield Shape(box(centre, length, breadth), SPAR, TAR, 0.012)
        yield Shape(oval(centre, 0.17), RAIL, TAR, 0.02)
    bowsprit = ((stem - 0.75, -0.08), (stem + 0.9, -0.03), (stem + 0.9, 0.03), (stem - 0.75, 0.08))
    yield Shape(bowsprit, SPAR, TAR, 0.02)


def _marines(count: int, waist: float, stem: float) -> Iterator[Shape]:
    """Marines along the forecastle's rails, as many as there is room to show."""
    rail = _bow_side(waist, stem, 0.48)[8:21:3]
    posts = [(x, side * y) for x, y in rail for side in (-1, 1)]
    for post in posts[:count]:
        yield Shape(oval(post, 0.1, 0.16), COAT, TAR, 0.015, track=MARINES)
        yield Shape(oval(post, 0.07), HELMET, TAR, 0.015, track=MARINES)


def _grating(centre: Point, size: float) -> Iterator[Shape]:
    x, y = centre
    yield Shape(box(centre, size, size), GRATING, TAR, 0.02)
    for offset in (-size / 4, 0, size / 4):
        yield Shape(((x + offset, y - size / 2), (x + offset, y + size / 2)), stroke=HIGH_DECK)
        yield Shape(((x - size / 2, y + offset), (x + size / 2, y + offset)), stroke=HIGH_DECK)


def _rigging(masts: int, waist: float) -> Iterator[Shape]:
    """Masts from the bow aft, their yards braced round so that the sails clear the engines."""
    foremost, aftmost = waist + 0.1, -waist + 0.1
    spacing = (foremost - aftmost) / max(1, masts - 1)
    for index in range(masts):
        x, track = foremost - index * spacing if masts > 1 else 0.2, mast_track(index)
        if index and spacing > 2:
            yield from _grating((x + spacing / 2 + 0.1, 0), 0.6)
        head, clew = (x + 0.5, -0.42), (x - 0.42, 0.42)
        sail = curve(head, (x + 0.62, 0.55), clew)
        yield Shape(sail, CANVAS, SEAM, 0.02, track=track)
        yield Shape((head, clew), stroke=TAR, width=0.07, track=track)
        yield Shape(oval((x, 0), 0.17), SPAR, TAR, 0.03, track=track)
