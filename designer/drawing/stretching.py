"""Stretches a deck plan to a hull's true proportions, without pulling its fittings out of shape."""

from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import QRectF

from designer.drawing.strokes import polygon
from designer.model.pictures import Deck, Point, Shape

#: A shape with more than these shares of the hull's length or beam is part of the hull.
_LONG, _BROAD = 0.25, 0.7


def broadened(deck: Deck, length: float, beam: float | None) -> Deck:
    """The deck, made wider if a long row of places has drawn her more slender than she is."""
    drawn = polygon(deck.outline).boundingRect()
    across = drawn.width() / drawn.height() * beam / length if beam else 1
    return stretched(deck, 1, across) if across > 1 else deck


def stretched(deck: Deck, along: float, across: float = 1) -> Deck:
    """The deck with its hull drawn out by these factors.

    Fittings keep their shape, and move with it.
    """

    def drawn_out(points: tuple[Point, ...]) -> tuple[Point, ...]:
        return tuple((x * along, y * across) for x, y in points)

    shifts = {
        number: (box.center().x() * (along - 1), box.center().y() * (across - 1))
        for box, members in _fittings(deck)
        for number in members
    }

    def placed(number: int, shape: Shape) -> Shape:
        if number not in shifts:
            return replace(shape, points=drawn_out(shape.points))
        ahead, abeam = shifts[number]
        return replace(shape, points=tuple((x + ahead, y + abeam) for x, y in shape.points))

    return Deck(
        drawn_out(deck.outline),
        tuple(placed(number, shape) for number, shape in enumerate(deck.shapes)),
        tuple(replace(slot, centre=drawn_out((slot.centre,))[0]) for slot in deck.slots),
    )


def _fittings(deck: Deck) -> list[tuple[QRectF, list[int]]]:
    """The bounds and the shapes' numbers of each fitting. Small shapes that touch are one."""
    fittings: list[tuple[QRectF, list[int]]] = []
    for number, box in _small_shapes(deck):
        members, bounds = [number], QRectF(box)
        for touching in [each for each in fittings if each[0].intersects(box)]:
            fittings.remove(touching)
            bounds |= touching[0]
            members += touching[1]
        fittings.append((bounds, members))
    return fittings


def _small_shapes(deck: Deck) -> Iterator[tuple[int, QRectF]]:
    hull = polygon(deck.outline).boundingRect()
    for number, shape in enumerate(deck.shapes):
        # A straight line has no area, and would touch nothing.
        box = polygon(shape.points).boundingRect().adjusted(-0.01, -0.01, 0.01, 0.01)
        large = box.width() > _LONG * hull.width() or box.height() > _BROAD * hull.height()
        if not (large or shape.planks):
            yield number, box
