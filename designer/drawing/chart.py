"""Paints a moment of a replay: the sea or sky, wind, tracks, arcs, shots and ships."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QTransform

from designer.drawing.ink import Ink, washed
from designer.drawing.reach import sector
from designer.drawing.strokes import around, cross_out, fitted, pen, polygon, saved, write
from designer.model.condition import WRECKED, mount_track
from designer.model.engagement import Engagement, Fate
from designer.model.pictures import Chart, Line, ShipState
from designer.rules.interface import Ruleset

#: The view follows the ships' last few rounds, so a long chase stays readable.
ROUNDS_IN_VIEW = 6
_ROW = math.sqrt(3) / 2


class ChartPainter:
    def __init__(self, rules: Ruleset, engagement: Engagement, chart: Chart) -> None:
        self._rules, self._engagement, self._chart = rules, engagement, chart
        designs = [ship.design for ship in engagement.ships]
        self._outlines = [polygon(rules.looks.deck(design).outline) for design in designs]
        self._tracks = [{t.key: t for t in rules.upkeep.tracks(design)} for design in designs]
        self._reaches = [
            [(mount, rules.gunnery.reach(design, mount)) for mount in design.mounts]
            for design in designs
        ]

    def paint(
        self,
        painter: QPainter,
        frame: QRectF,
        ink: Ink,
        history: list[list[ShipState]],
        lines: list[Line],
        arcs_of: set[int],
    ) -> None:
        """Paint one moment of a battle.

        `history` runs from the start to the moment shown; `lines` are that moment's.
        """
        self._painter, self._frame, self._ink = painter, frame, ink
        self._view = fitted(self._extent(history), frame.adjusted(12, 28, -12, -28))
        now = history[-1]
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipRect(frame)
            painter.fillRect(frame, QColor(ink.sky if self._chart.aloft else ink.sea))
            self._backdrop()
            for index, state in enumerate(now):
                if index in arcs_of and state.fate is Fate.FIGHTING and not self._chart.aloft:
                    self._arcs(index, state)
                painter.setPen(pen(washed(self._colour(index), 0.7), 1.5, Qt.PenStyle.DotLine))
                painter.drawPolyline([self._at(states[index]) for states in history])
            self._shots(now, lines)
            for index, state in enumerate(now):
                self._ship(index, state)
            named = {index for index in range(len(now)) if index in arcs_of or len(now) <= 4}
            for index in sorted(range(len(now)), key=named.__contains__):
                self._label(index, now[index], index in named)
            self._legend()

    def _colour(self, ship: int) -> str:
        return self._ink.series[self._engagement.side_of(ship)]

    def _at(self, state: ShipState) -> QPointF:
        return self._view.map(QPointF(*state.place))

    @property
    def _ship_length(self) -> float:
        return max(20, self._chart.ship_length * self._view.m11())

    def _extent(self, history: list[list[ShipState]]) -> QRectF:
        chart = self._chart
        recent = history[-ROUNDS_IN_VIEW:]
        points = [
            states[index].place
            for index, first in enumerate(recent[0])
            if first.fate is Fate.FIGHTING
            for states in recent
        ]
        points += [(x, points[0][1]) for x, _ in chart.columns]
        points += [(points[0][0], y) for y, _ in chart.rows]
        margin = chart.ship_length * 2
        return polygon(points).boundingRect().adjusted(-margin, -margin, margin, margin)

    def _backdrop(self) -> None:
        painter, chart, view, frame = self._painter, self._chart, self._view, self._frame
        seen = view.inverted()[0].mapRect(frame)
        painter.setPen(pen(self._ink.sea_line, 1))
        if chart.hexes:
            self._hexes(seen)
        step = chart.grid
        columns = [*((x, "") for x in _steps(seen.left(), seen.right(), step)), *chart.columns]
        rows = [*((y, "") for y in _steps(seen.top(), seen.bottom(), step)), *chart.rows]
        for x, label in columns:
            across = view.map(QPointF(x, 0)).x()
            painter.drawLine(QLineF(across, frame.top(), across, frame.bottom()))
            box = around(QPointF(across, frame.bottom() - 12), 120, 16)
            write(painter, box, label, self._ink.faint, 11)
        for y, label in rows:
            down = view.map(QPointF(0, y)).y()
            painter.drawLine(QLineF(frame.left(), down, frame.right(), down))
            box = QRectF(frame.left() + 8, down - 18, 120, 16)
            write(painter, box, label, self._ink.faint, 11, align=Qt.AlignmentFlag.AlignLeft)

    def _hexes(self, seen: QRectF) -> None:
        """Paint the hex grid. One zigzag a row, with a short upright at each of its peaks."""
        if self._view.m11() < 7:
            return
        first, last = math.floor(seen.left()) - 1, math.ceil(seen.right()) + 1
        painter, view = self._painter, self._view
        with saved(painter):
            # Thousands of smoothed hairlines would cost more than all the rest of the chart.
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            for row in range(math.floor(seen.top() / _ROW), math.ceil(seen.bottom() / _ROW) + 2):
                y, shift, points = row * _ROW, row % 2 / 2, []
                for column in range(first, last):
                    x = column + shift
                    corner = (x - 0.5, y - _ROW / 3)
                    points += [corner, (x - 0.5, y + _ROW / 3), corner, (x, y - 2 * _ROW / 3)]
                painter.drawPolyline(view.map(polygon(points)))

    def _arcs(self, index: int, state: ShipState) -> None:
        spans: dict[tuple[float, float], tuple[float, float]] = {}
        for mount, reach in self._reaches[index]:
            if self._tracks[index][mount_track(mount, WRECKED)].left(state.losses):
                for arc in reach.arcs:
                    near, far = spans.get(arc, (math.inf, 0))
                    spans[arc] = min(near, reach.bands[0].start), max(far, reach.bands[-1].end)
        scale = self._view.m11()
        self._painter.setPen(pen(washed(self._colour(index), 0.3), 1))
        self._painter.setBrush(washed(self._colour(index), 0.07))
        for (start, end), (near, far) in spans.items():
            turned = (start + state.heading, end + state.heading)
            self._painter.drawPath(sector(self._at(state), near * scale, far * scale, *turned))

    def _shots(self, now: list[ShipState], lines: list[Line]) -> None:
        """Paint the moment's shots.

        A hit is a solid line that ends in a burst; a miss is dashed and ends in a splash.
        """
        painter = self._painter
        shots = [(line, line.target) for line in lines if line.target is not None]
        for number, (line, target) in enumerate(shots):
            spread = QTransform().rotate(number * 137.5).map(QPointF(4 if line.hit else 17, 0))
            end = self._at(now[target]) + spread
            style = Qt.PenStyle.SolidLine if line.hit else Qt.PenStyle.DashLine
            painter.setPen(pen(self._colour(line.ship), 2 if line.hit else 1, style))
            painter.drawLine(self._at(now[line.ship]), end)
            painter.setPen(pen(self._ink.bad if line.hit else self._ink.faint, 1))
            painter.setBrush(washed("#ffb020", 0.6) if line.hit else Qt.BrushStyle.NoBrush)
            radius = 13 if line.hit else 3
            painter.drawEllipse(end, radius, radius)

    def _ship(self, index: int, state: ShipState) -> None:
        painter, outline, centre = self._painter, self._outlines[index], self._at(state)
        bounds = outline.boundingRect()
        scale = self._ship_length / bounds.width()
        place = QTransform().translate(centre.x(), centre.y()).rotate(state.heading)
        place.scale(scale, scale).translate(-bounds.center().x(), 0)
        painter.setPen(pen(self._ink.text, 1))
        painter.setBrush(washed(self._colour(index), 1 if state.fate is Fate.FIGHTING else 0.3))
        painter.drawPolygon(place.map(outline))
        if state.fate >= Fate.SUNK:
            cross_out(painter, around(centre, 12, 12), self._ink.text, 2)

    def _label(self, index: int, state: ShipState, named: bool) -> None:
        painter, side, colour = self._painter, self._engagement.side_of(index), self._colour(index)
        # One side's names go below and the other's above, so that they do not run together.
        down = -1 if side else 1
        box = around(self._at(state) + QPointF(0, down * (self._ship_length / 2 + 9)), 220, 16)
        if not named:
            write(painter, box, "AB"[side], colour, 10)
            return
        name = self._engagement.ship_name(index)
        # A rim in the colour of the water keeps the name readable over other ships.
        water = self._ink.sky if self._chart.aloft else self._ink.sea
        for across, below in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
            write(painter, box.translated(across, below), name, water, 12, bold=True)
        write(painter, box, name, colour, 12, bold=True)
        remark = self._rules.combat.fate_words.get(state.fate) or ", ".join(state.badges)
        write(painter, box.translated(0, down * 14), remark, self._ink.text, 11)

    def _legend(self) -> None:
        painter, frame, ink = self._painter, self._frame, self._ink
        box = QRectF(frame.left() + 8, frame.top() + 6, frame.width() - 70, 18)
        write(painter, box, self._chart.caption, ink.text, 12, align=Qt.AlignmentFlag.AlignLeft)
        if self._chart.wind is None:
            return
        centre = frame.topRight() + QPointF(-32, 32)
        painter.setPen(pen(ink.faint, 1))
        painter.setBrush(washed(ink.page, 0.8))
        painter.drawEllipse(centre, 22, 22)
        arrow = polygon(((-16, -3), (4, -3), (4, -9), (17, 0), (4, 9), (4, 3), (-16, 3)))
        painter.setBrush(QColor(ink.faint))
        turn = QTransform().translate(centre.x(), centre.y()).rotate(self._chart.wind)
        painter.drawPolygon(turn.map(arrow))
        write(painter, around(centre + QPointF(0, 32), 60, 16), "wind", ink.text, 11)


def _steps(start: float, end: float, step: float) -> list[float]:
    return (
        [n * step for n in range(math.ceil(start / step), math.floor(end / step) + 1)]
        if step
        else []
    )
