"""A Sky hull from above, drawn to fit her hardpoints: a winged ship with airscrews."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from designer.model.design import AFT, FORE, Design, Mount
from designer.model.pictures import Deck, Point, Shape
from designer.rules.facets.looks import Looks
from designer.rules.outlines import both_sides, box, curve, oval
from designer.rules.sky.battle.state import AMMO_STORE, PROPULSION, STEERING
from designer.rules.sky.declaration import JOBS
from designer.rules.sky.design.hull_lines import (
    BLUR,
    BRASS,
    DARK,
    GLOW,
    LIVERIES,
    STEEL,
    Lines,
    Livery,
)
from designer.rules.sky.design.profile import profile
from designer.rules.sky.design.ship import Craft, Emplacement

#: By size class: house figures for the text's rowboat, yacht, sailing ships and destroyer.
_LENGTHS_FT = (20, 40, 100, 200, 400)


class SkyLooks(Looks):
    def blurb(self, weapon: str) -> str:
        values = self.catalogue.weapons[weapon].values
        return f"{values['damage']} · {values['slot']} slot"

    def tag(self, design: Design, mount: Mount) -> str:
        gun = Emplacement(Craft(self.catalogue, design), mount)
        if gun.values.flag("below"):
            return "fire, below" if gun.has_pots else "below"
        return "fire" if gun.has_pots else ""

    def chart_size(self, design: Design) -> float:
        return 0.6 + 0.1 * Lines(Craft(self.catalogue, design)).size

    def size_ft(self, design: Design) -> tuple[float, None]:
        size = self.catalogue.hulls[design.hull].values.whole("size_class")
        return _LENGTHS_FT[min(size, len(_LENGTHS_FT)) - 1], None

    def profile(self, design: Design) -> tuple[Shape, ...]:
        craft = Craft(self.catalogue, design)
        tracks = [list(JOBS)[number] for number in craft.part_for_job]
        return profile(
            design,
            Lines(craft),
            LIVERIES[craft.material.id],
            rams=craft.prow.values.whole("multiplier") > 1,
            propulsion=tracks[PROPULSION],
            steering=tracks[STEERING],
        )

    def deck(self, design: Design) -> Deck:
        craft = Craft(self.catalogue, design)
        lines, livery = Lines(craft), LIVERIES[craft.material.id]
        tracks = [list(JOBS)[number] for number in craft.part_for_job]
        shapes = (
            *_mirrored(*_wing(lines, livery)),
            *_mirrored(*_airscrew(lines, tracks[PROPULSION])),
            *_tail(lines, livery, tracks[STEERING]),
            *_prow(lines, craft.prow.values.whole("multiplier")),
            Shape(lines.outline(0), livery.side, DARK, 0.05),
            Shape(lines.outline(0.13), livery.deck, BRASS, 0.03, planks=livery.planks),
            *_fittings(lines, livery, tracks[PROPULSION], tracks[AMMO_STORE]),
        )
        captions = [(FORE, (lines.stem + 0.45, -0.75 - 0.25 * lines.beam))] if lines.fore else []
        captions += [(AFT, (lines.stern - 1.2, -0.95 - 0.55 * lines.beam))] if lines.aft else []
        return Deck(_silhouette(lines), shapes, tuple(lines.slots()), tuple(captions))


def _mirrored(*shapes: Shape) -> Iterator[Shape]:
    for shape in shapes:
        yield shape
        yield replace(shape, points=tuple((x, -y) for x, y in shape.points))


def _wing_points(lines: Lines) -> tuple[Point, list[Point]]:
    """The starboard wing's root, and the tips of its ribs from the foremost aft."""
    span, chord = 1.15 + 0.1 * lines.size, 1.3 + 1.25 * lines.waist
    x, y = lines.waist + 0.45, lines.beam - 0.1
    spread = ((0.28, 1.0), (0.62, 0.88), (0.88, 0.56), (1.0, 0.08))
    return (x, y), [(x - back * chord, y + out * span) for back, out in spread]


def _wing_edge(lines: Lines) -> list[Point]:
    root, tips = _wing_points(lines)
    edge = list(curve(root, (root[0] + 0.15, tips[0][1] - 0.25), tips[0]))
    for (x1, y1), (x2, y2) in pairwise(tips):
        slack = ((x1 + x2) / 2 * 0.84 + root[0] * 0.16, (y1 + y2) / 2 * 0.76 + root[1] * 0.24)
        edge += curve((x1, y1), slack, (x2, y2), 8)
    return edge


def _wing(lines: Lines, livery: Livery) -> Iterator[Shape]:
    (root, tips), edge = _wing_points(lines), _wing_edge(lines)
    yield Shape(tuple(edge), livery.wing, DARK, 0.025)
    yield Shape((root, *edge[edge.index(tips[1]) : edge.index(tips[2]) + 1]), livery.trim)
    for tip in tips[1:]:
        yield Shape((root, tip), stroke=DARK, width=0.04)
    yield Shape(tuple(edge[: edge.index(tips[0]) + 1]), stroke=livery.side, width=0.1)
    yield Shape(oval(tips[0], 0.07), BRASS, DARK, 0.015)


def _silhouette(lines: Lines) -> tuple[Point, ...]:
    """Hull and wings as one outline."""
    half, wing = [point for point in lines.outline(0) if point[1] >= 0], _wing_edge(lines)
    aft = [point for point in half if point[0] < wing[-1][0]]
    return both_sides((*aft, *reversed(wing), *(p for p in half if p[0] > wing[0][0])))


def _airscrew(lines: Lines, track: str) -> Iterator[Shape]:
    """An airscrew on an outrigger at the quarter. The smallest hulls fly by their wings alone."""
    if not (lines.aft or lines.side):
        return
    x, y = lines.quarter - 0.35, lines.beam + 0.42
    yield Shape(box((x + 0.1, y - 0.4), 0.12, 0.8), STEEL, DARK, 0.02)
    yield Shape(oval((x - 0.45, y), 0.13, 0.48), BLUR, track=track)
    for blade in (-0.22, 0.22):
        yield Shape(oval((x - 0.45, y + blade), 0.05, 0.22), STEEL, DARK, 0.015, track=track)
    yield Shape(oval((x, y), 0.44, 0.17), BRASS, DARK, 0.025, track=track)


def _tail(lines: Lines, livery: Livery, track: str) -> Iterator[Shape]:
    x, spread = lines.stern, 0.45 + 0.3 * lines.beam
    half = (
        *curve((x + 0.3, 0.12), (x - 0.2, spread * 0.7), (x - 1.15, spread)),
        *curve((x - 1.15, spread), (x - 0.85, spread * 0.4), (x - 1.0, 0)),
    )
    yield Shape(both_sides(half), livery.wing, DARK, 0.025, track=track)
    stripe = both_sides(((x + 0.1, 0.05), (x - 0.95, spread * 0.42), (x - 1.0, 0)))
    yield Shape(stripe, livery.trim, DARK, 0.02, track=track)
    yield Shape(box((x - 0.5, 0), 1.3, 0.07), livery.side, DARK, 0.015, track=track)


def _prow(lines: Lines, multiplier: int) -> Iterator[Shape]:
    x = lines.stem
    if multiplier == 1:
        yield Shape(both_sides(((x - 0.3, 0.07), (x + 0.65, 0.02))), BRASS, DARK, 0.02)
        return
    breadth = 0.2 + 0.12 * min(4, multiplier)
    barb = ((x - 0.6, breadth), (x + 0.1, breadth * 0.6), (x - 0.05, breadth * 1.1), (x + 1.0, 0))
    yield Shape(both_sides(barb), STEEL, DARK, 0.035)
    yield Shape(((x, 0), (x + 0.95, 0)), stroke=DARK, width=0.02)


def _fittings(lines: Lines, livery: Livery, propulsion: str, ammo: str) -> Iterator[Shape]:
    """The ammo hatch in the bows, the wheel aft, and the glowing heart that holds her up."""
    hatch = (lines.shoulder + 0.78, 0)
    side = min(0.5, 0.4 * lines.beam)
    yield Shape(box(hatch, side * 0.8, side), livery.side, DARK, 0.02, track=ammo)
    for y in (-side / 5, side / 5):
        yield Shape(oval((hatch[0], y), side / 6), STEEL, DARK, 0.012)
    wheel = (lines.stern + 0.36, 0)
    yield Shape(box(wheel, 0.07, min(0.7, 0.5 * lines.beam)), BRASS, DARK, 0.015)
    radius = 0.36 if lines.side else min(0.55, lines.waist - 0.12)
    if lines.side:
        yield Shape(box((0, 0), 2 * lines.waist - 0.2, 0.13), BRASS, DARK, 0.015)
        for x in (0.3 - lines.waist, lines.waist - 0.3):
            yield Shape(oval((x, 0), 0.17), GLOW, DARK, 0.025)
    yield Shape(oval((0, 0), radius), BRASS, DARK, 0.025)
    yield Shape(oval((0, 0), radius * 0.72), GLOW, DARK, 0.02, track=propulsion)
    gem = ((radius / 2, 0), (0, radius / 3), (-radius / 2, 0), (0, -radius / 3))
    yield Shape(gem, "#f2fdff", track=propulsion)
