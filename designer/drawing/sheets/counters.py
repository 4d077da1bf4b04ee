"""Counters to cut out: one for each ship of an encounter, the wind, and what may befall them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from designer.drawing.chart.backdrop import paint_wind
from designer.drawing.chart.ship_art import ShipArt
from designer.drawing.ink import PAPER
from designer.drawing.sheets.lettering import BOLD, key_badge, line, paragraph
from designer.drawing.sheets.marks import Block, Drawing, Panel, packed, stacked, together
from designer.drawing.sheets.pages import INCH, Flow, Page, Paper, masthead
from designer.drawing.strokes import pen
from designer.exchange.record import EncounterRecord
from designer.model.engagement import Engagement
from designer.model.pictures import Chart

_NOTE = "Cut along the dashed lines. Side A's keys are black and side B's white."
_MEASURING = " The ticks on a counter's edges point at her middle."
_GAP, _MARKER_HEIGHT = 5, 30


def ship_key(engagement: Engagement, ship: int) -> str:
    """The key on a ship's counter, such as B2, for the second ship of side B."""
    side = engagement.side_of(ship)
    return f"{'AB'[side]}{ship - side * len(engagement.sides[0]) + 1}"


def counter_pages(encounter: EncounterRecord, chart: Chart, paper: Paper) -> list[Page]:
    width, count = paper.measure, len(encounter.engagement.ships)
    flow = Flow(paper, f"{encounter.name}: counters", _NOTE + _MEASURING * bool(chart.grid))
    flow.add(masthead(encounter.name, "", "Counters", width))
    counters = [_ship_counter(encounter, chart, ship) for ship in range(count)]
    if chart.wind is not None:
        dial = partial(paint_wind, toward=0, centre=QPointF(INCH / 2, INCH / 2 - 7), ink=PAPER)
        wind = paragraph("Wind", INCH, BOLD, align=0.5).moved(down=INCH - 15)
        counters.append(together([_cut_out(INCH, INCH, dial), wind]))
    flow.add(packed(counters, width, _GAP, _GAP), may_break=True)
    fates = encounter.rules.combat.fate_words.values()
    markers = [_marker(word) for word in fates for _ in range(min(7, (count + 1) // 2))]
    flow.add(packed(markers, width, _GAP, _GAP), may_break=True)
    return flow.pages()


def _ship_counter(encounter: EncounterRecord, chart: Chart, ship: int) -> Block:
    """An inch square to stand in a hex, or else twice as long. A long name goes below the cut."""
    engagement, width = encounter.engagement, INCH if chart.hexes else 2 * INCH
    design, key = engagement.ships[ship].design, ship_key(engagement, ship)

    def paint(painter: QPainter) -> None:
        art = ShipArt(encounter.rules, design, from_the_side=chart.aloft)
        if chart.grid:
            painter.setPen(pen(PAPER.text, 0.7))
            for x, y, across, down in ((width / 2, 0, 0, 4), (0, INCH / 2, 4, 0)):
                painter.drawLine(QLineF(x, y, x + across, y + down))
                painter.drawLine(QLineF(width - x, INCH - y, width - x - across, INCH - y - down))
        painter.translate(width / 2, INCH / 2 + 7 * chart.aloft)
        length = min(0.74 * width, (46 if chart.aloft else 34) / art.breadth)
        art.paint(painter, length, PAPER.series[engagement.side_of(ship)], PAPER, {})

    badge = line(key, BOLD).moved(2) if engagement.side_of(ship) else key_badge(key)
    name = paragraph(design.name, width - 4, align=0.5).moved(2)
    face = together([_cut_out(width, INCH, paint), badge.moved(3, 3)])
    if name.height > BOLD.line:
        return stacked([face, name], 2)
    return together([face, name.moved(down=INCH - name.height - 5)])


def _marker(word: str) -> Block:
    words = paragraph(word, INCH - 4, BOLD, align=0.5)
    shade = Block((Panel(2, 2, INCH - 4, _MARKER_HEIGHT - 4, "#ececec"),))
    middle = words.moved(2, (_MARKER_HEIGHT - words.height) / 2)
    return together([shade, _cut_out(INCH, _MARKER_HEIGHT), middle])


def _cut_out(width: float, height: float, face: Callable[[QPainter], None] | None = None) -> Block:
    def paint(painter: QPainter) -> None:
        painter.setPen(pen(PAPER.faint, 0.6, Qt.PenStyle.DashLine))
        painter.drawRect(QRectF(0, 0, width, height))
        if face:
            face(painter)

    return Block((Drawing(0, 0, width, height, paint),), height)
