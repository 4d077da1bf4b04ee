"""A Sky hull from the side, bow to the right, in the colours of her deck plan."""

from collections.abc import Iterator
from itertools import pairwise

from designer.model.design import AFT, FORE, Design
from designer.model.pictures import Point, Shape
from designer.rules.outlines import box, curve, oval
from designer.rules.sky.design.hull_lines import BLUR, BRASS, DARK, GLOW, STEEL, Lines, Livery


def profile(
    design: Design, lines: Lines, livery: Livery, *, rams: bool, propulsion: str, steering: str
) -> tuple[Shape, ...]:
    """Her hull comes first. The keywords name the tracks that her screw and her tail show."""
    stern, length = lines.stern, lines.stem - lines.stern

    def at(along: float, down: float) -> Point:
        """A point by shares of her length, from the stern and from the main deck."""
        return stern + along * length, down * length

    depth, castle = 0.15 + 0.012 * lines.size, -0.08 if lines.side or lines.aft else -0.03
    hull = (
        at(0, castle),
        at(0.22, castle),
        *curve(at(0.25, 0), at(0.75, 0.02), at(1, -0.07)),
        *curve(at(1, -0.07), at(0.93, depth), at(0.62, depth)),
        *curve(at(0.28, depth), at(0.03, depth), at(0, castle)),
    )
    stripe = curve(at(0.04, 0.035), at(0.7, 0.08), at(0.96, -0.01))
    fin = (
        at(0.06, castle),
        *curve(at(-0.1, -0.25), at(-0.07, -0.12), at(-0.12, 0.01)),
        at(0.03, 0.03),
    )
    prow = (at(0.9, 0.01), at(1.15, 0.05), at(0.85, 0.11))
    bowsprit = (at(0.95, -0.04), at(1.13, -0.11), at(0.97, -0.07))
    shapes = [
        Shape(hull, livery.side, DARK, 0.05),
        Shape(stripe, stroke=livery.deck, width=0.03 * length),
        Shape(fin, livery.trim, DARK, 0.04, track=steering),
        Shape(prow if rams else bowsprit, STEEL if rams else BRASS, DARK, 0.04),
        *_wing(at(0.66, 0), [at(*tip) for tip in _WING_TIPS], livery),
        Shape(oval(at(0.5, depth), 0.06 * length), BRASS, DARK, 0.04),
        Shape(oval(at(0.5, depth), 0.04 * length), GLOW, track=propulsion),
    ]
    if lines.aft or lines.side:
        shapes += [
            Shape(
                oval(at(0.03, depth), 0.02 * length, 0.09 * length), BLUR, STEEL, track=propulsion
            ),
            Shape(
                oval(at(0.13, depth), 0.1 * length, 0.03 * length), BRASS, DARK, track=propulsion
            ),
        ]
    for index in range(lines.side):
        port = at(0.28 + 0.5 * (index + 0.5) / lines.side, 0.1)
        shapes.append(Shape(box(port, 0.04 * length, 0.035 * length), DARK, BRASS))
    for position, (along, down), way in (
        (FORE, (0.82, -0.06), 1),
        (AFT, (0.18, castle - 0.03), -1),
    ):
        if design.at(position):
            barrel = (at(along, down), at(along + way * 0.11, down - 0.04))
            shapes.append(Shape(barrel, stroke=STEEL, width=0.028 * length))
            shapes.append(Shape(oval(at(along, down), 0.035 * length), BRASS, DARK))
    return tuple(shapes)


_WING_TIPS = ((0.52, -0.42), (0.36, -0.33), (0.28, -0.19), (0.32, -0.02))


def _wing(root: Point, tips: list[Point], livery: Livery) -> Iterator[Shape]:
    """The near wing, raised."""
    leading = curve(root, (root[0] + 0.3, tips[0][1] * 0.6), tips[0])
    for number, ((x1, y1), (x2, y2)) in enumerate(pairwise(tips)):
        slack = (0.4 * (x1 + x2) + 0.2 * root[0], 0.4 * (y1 + y2) + 0.2 * root[1])
        panel = (*((root,) if number else leading), *curve((x1, y1), slack, (x2, y2), 8))
        yield Shape(panel, livery.trim if number == 1 else livery.wing, DARK, 0.04)
    yield Shape(leading, stroke=livery.side, width=0.12)
