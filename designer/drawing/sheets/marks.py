"""What a page is made of. Lengths are in points, from the top left corner.

Marks hold no fonts and no painter, so one thread can lay them out and another paint them.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Self

from PySide6.QtGui import QPainter

from designer.drawing.deck_layout import DeckLayout
from designer.drawing.ink import PAPER
from designer.exchange.record import ShipRecord
from designer.model.pictures import Point

SHADE = "#ececec"


@dataclass(frozen=True, slots=True)
class Style:
    size: float = 8
    bold: bool = False
    serif: bool = False
    colour: str = PAPER.text

    @property
    def line(self) -> float:
        return self.size * 1.2


@dataclass(frozen=True, slots=True)
class Mark:
    x: float
    y: float
    width: float
    height: float

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def moved(self, right: float, down: float) -> Self:
        return replace(self, x=self.x + right, y=self.y + down)


@dataclass(frozen=True, slots=True)
class Text(Mark):
    """One line of text."""

    text: str
    style: Style


@dataclass(frozen=True, slots=True)
class Panel(Mark):
    """A filled rectangle; if it is thin, a rule."""

    fill: str
    radius: float = 0


@dataclass(frozen=True, slots=True)
class Boxes(Mark):
    """One line of boxes to tick, the first `lost` of them already struck out."""

    #: The key of the condition track, or nothing for a reload track, whose boxes are round.
    track: str
    offsets: tuple[float, ...]
    lost: int


@dataclass(frozen=True, slots=True)
class DeckPiece(Mark):
    """As much of a deck plan as the mark has room for. It holds no words."""

    ship: ShipRecord
    #: The point of the deck that lies in the mark's top left corner.
    corner: Point
    scale: float

    @property
    def layout(self) -> DeckLayout:
        """The deck's layout.

        Made when it is wanted: it would be most of the memory that a fleet's pages take.
        """
        return DeckLayout(self.ship.rules, self.ship.design)


@dataclass(frozen=True, slots=True)
class Drawing(Mark):
    """A picture that paints itself, from its top left corner. It keeps nothing between calls."""

    paint: Callable[[QPainter], None]


@dataclass(frozen=True, slots=True)
class Block:
    """Marks that are placed together."""

    marks: tuple[Mark, ...] = ()
    height: float = 0

    @property
    def width(self) -> float:
        return max((mark.x + mark.width for mark in self.marks), default=0)

    def moved(self, right: float = 0, down: float = 0) -> "Block":
        return Block(tuple(mark.moved(right, down) for mark in self.marks), self.height + down)


def together(blocks: Iterable[Block]) -> Block:
    """Join blocks into one. Each stays where it is; later ones are painted over earlier ones."""
    blocks = list(blocks)
    marks = tuple(mark for block in blocks for mark in block.marks)
    return Block(marks, max((block.height for block in blocks), default=0))


def stacked(blocks: Iterable[Block], gap: float = 0) -> Block:
    placed: list[Block] = []
    for block in blocks:
        if block.height:
            placed.append(block.moved(down=placed[-1].height + gap) if placed else block)
    return together(placed)


def packed(blocks: Iterable[Block], width: float, across: float, down: float) -> Block:
    """Lay blocks out left to right, like words, with these gaps between them."""
    lines: list[list[Block]] = [[]]
    x = 0.0
    for block in blocks:
        if x and x + block.width > width:
            lines.append([])
            x = 0
        lines[-1].append(block.moved(x))
        x += block.width + across
    return stacked(map(together, lines), down)


def padded(block: Block, padding: float) -> Block:
    """The block with room above and below."""
    return Block(block.moved(down=padding).marks, block.height + 2 * padding)


def shaded(block: Block, width: float) -> Block:
    return Block((Panel(0, 0, width, block.height, SHADE), *block.marks), block.height)


def rule(width: float, weight: float = 0.4, colour: str = PAPER.rule) -> Block:
    return Block((Panel(0, 0, width, weight, colour),), weight)
