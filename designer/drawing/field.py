"""Paints the firing range: ground, reach, heat map, engine, aim point, figures and a shot."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QTransform

from designer.drawing.deck import PLATE
from designer.drawing.figures import banners, paint_banner, paint_figures
from designer.drawing.heat_map import heat_image, paint_key
from designer.drawing.ink import DARK, Ink, washed
from designer.drawing.reach import sector
from designer.drawing.strokes import around, paint_weapon, pen, polygon, saved, write
from designer.firing_range.geometry import polar
from designer.firing_range.heat import CELLS_A_UNIT
from designer.firing_range.interface import Forecast, Outline, Shot, ShotRules
from designer.firing_range.scene import AIM, ENGINE, Scene
from designer.model.pictures import Point
from designer.model.words import counted

#: In pixels, at any scale.
ENGINE_RADIUS, AIM_RADIUS = 17, 30
#: The share of a shot's showing that it spends in the air.
_AIRBORNE = 0.7
#: The heat map fades once the shot has landed, so that the wounds stand out.
_SPENT_HEAT = 0.25


@dataclass(frozen=True)
class FieldPicture:
    rules: ShotRules
    scene: Scene
    #: None if the shot cannot be fired.
    forecast: Forecast | None
    selected: frozenset[int] = frozenset()
    shot: Shot | None = None
    #: How far the shot has gone, from 0 to 1.
    flight: float = 1


class FieldPainter:
    """Paints the firing range's field. `view` maps the field's units to the painter's."""

    def __init__(self, painter: QPainter, picture: FieldPicture, view: QTransform, ink: Ink):
        self._painter, self._picture, self._view, self._ink = painter, picture, view, ink
        self._rules, self._scene, self._scale = picture.rules, picture.scene, view.m11()
        aim = self._at(self._scene.aim)
        self._along_line = QTransform().translate(aim.x(), aim.y())
        self._along_line.rotate(self._scene.line.bearing).scale(self._scale, self._scale)

    def paint(self, frame: QRectF, *, with_key: bool) -> None:
        painter, picture = self._painter, self._picture
        landed = picture.shot if picture.flight >= 1 else None
        with saved(painter):
            painter.setClipRect(frame)
            step = self._ground(frame)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._reach()
            self._heat(_SPENT_HEAT if landed else 1)
            painter.setPen(pen(self._ink.faint, 1, Qt.PenStyle.DashLine))
            painter.drawLine(self._at(self._scene.engine), self._at(self._scene.aim))
            if landed:
                # Under the figures, so that the stone hides nobody's wound.
                self._flight(landed)
            shown = (picture.forecast, picture.selected, landed)
            paint_figures(painter, self._rules, self._scene, self._view, self._ink, *shown)
            for box, members in banners(self._rules, self._scene, self._view):
                paint_banner(painter, box, self._ink, picture.selected.issuperset(members))
            self._patterns(landed)
            self._engine()
            self._aim()
            if picture.shot and not landed:
                self._flight(picture.shot)
            self._scale_bar(frame, step)
            if with_key and picture.forecast and not landed:
                paint_key(
                    painter, picture.forecast.heat, frame.bottomLeft() + QPointF(6, -6), self._ink
                )

    def _at(self, place: Point) -> QPointF:
        return self._view.map(QPointF(*place))

    def _ground(self, frame: QRectF) -> int:
        """Paint the ground and its grid, and give the units between grid lines."""
        painter, ink, (length, breadth) = self._painter, self._ink, self._scene.size
        grass, lines = ("#1c2a22", "#27382e") if ink is DARK else ("#e9f0dd", "#d9e3c8")
        field = self._view.mapRect(QRectF(0, 0, length, breadth))
        painter.fillRect(frame, QColor(lines))
        painter.fillRect(field, QColor(grass))
        step = next((n for n in (1, 2, 5, 10, 20) if n * self._scale >= 16), 50)
        painter.setPen(pen(lines, 1))
        for n in range(0, int(length) + 1, step):
            painter.drawLine(self._at((n, 0)), self._at((n, breadth)))
        for n in range(0, int(breadth) + 1, step):
            painter.drawLine(self._at((0, n)), self._at((length, n)))
        return step

    def _reach(self) -> None:
        painter, scale, centre = self._painter, self._scale, self._at(self._scene.engine)
        reach, colour = self._rules.reach(self._scene), self._ink.accent
        start, end = reach.arcs[0]
        with saved(painter):
            field = self._view.mapRect(QRectF(0, 0, *self._scene.size))
            painter.setClipRect(field, Qt.ClipOperation.IntersectClip)
            for number, band in enumerate(reach.bands):
                near, far = band.start * scale, band.end * scale
                # Smoothing so large a wash would cost more than all the rest of the picture.
                painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
                wash = washed(colour, 0.05 if number % 2 else 0.1)
                painter.fillPath(sector(centre, near, far, start, end), wash)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(pen(washed(colour, 0.5), 1))
                for radius in (near, far):
                    ring = around(centre, 2 * radius, 2 * radius)
                    painter.drawArc(ring, round(-16 * start), round(16 * (start - end)))
                # The names step round the fan, so that those of narrow bands do not collide.
                # They lie below the line of fire, as a formation's flag stands above it.
                way = self._rules.facing(self._scene) + 38 - 7 * number
                place = centre + QPointF(*polar((near + far) / 2, way))
                write(painter, around(place, 70, 14), band.text, self._ink.text, 11)

    def _heat(self, opacity: float) -> None:
        if not self._picture.forecast:
            return
        heat = self._picture.forecast.heat
        image = heat_image(heat, self._ink)
        box = QRectF(*heat.corner, image.width() / CELLS_A_UNIT, image.height() / CELLS_A_UNIT)
        with saved(self._painter):
            self._painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            self._painter.setTransform(self._along_line, True)
            self._painter.setOpacity(opacity)
            self._painter.drawImage(box, image)

    def _patterns(self, landed: Shot | None) -> None:
        forecast, ink = self._picture.forecast, self._ink
        if landed:
            self._painter.setPen(pen(ink.bad, 2))
            self._outlines(landed.pattern)
        elif forecast:
            self._painter.setPen(pen(washed(ink.text, 0.7), 1, Qt.PenStyle.DashLine))
            self._outlines(list(forecast.pattern))

    def _outlines(self, outlines: list[Outline]) -> None:
        self._painter.setBrush(Qt.BrushStyle.NoBrush)
        for outline in outlines:
            self._painter.drawPolygon(self._along_line.map(polygon(outline)))

    def _engine(self) -> None:
        painter, centre = self._painter, self._at(self._scene.engine)
        chosen = ENGINE in self._picture.selected
        painter.setPen(pen(self._ink.accent if chosen else self._ink.faint, 3 if chosen else 1))
        painter.setBrush(QColor(PLATE))
        painter.drawEllipse(centre, ENGINE_RADIUS, ENGINE_RADIUS)
        box = around(centre, 1.6 * ENGINE_RADIUS, 1.6 * ENGINE_RADIUS)
        rules, scene = self._rules, self._scene
        paint_weapon(painter, rules.sail, rules.emblem(scene), box, rules.facing(scene))

    def _aim(self) -> None:
        """Paint the aim mark. Its middle is open, so that the figure it rests on can be read."""
        painter, ink, centre = self._painter, self._ink, self._at(self._scene.aim)
        colour = ink.accent if self._picture.forecast else ink.bad
        radius = aim_radius(self._rules, self._scale)
        width = 3 if AIM in self._picture.selected else 1.6
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for stroke in (pen(washed(ink.page, 0.8), width + 2), pen(colour, width)):
            painter.setPen(stroke)
            painter.drawEllipse(centre, radius, radius)
            for angle in range(45, 360, 90):
                ends = (centre + QPointF(*polar(radius + out, angle)) for out in (0, 6))
                painter.drawLine(QLineF(*ends))

    def _flight(self, shot: Shot) -> None:
        """Paint the shot in flight.

        It arcs up the page to where it lands, then runs along the rest of its path.
        """
        painter, ink, flight = self._painter, self._ink, self._picture.flight
        start, ground = (
            self._at(self._scene.engine),
            [self._along_line.map(QPointF(*p)) for p in shot.path],
        )
        rise = 0.45 * QLineF(start, ground[0]).length()
        shares = (min(1, flight / _AIRBORNE) * step / 60 for step in range(61))
        trail = [start + (ground[0] - start) * t - QPointF(0, rise * t * (1 - t)) for t in shares]
        skipped = max(0, (flight - _AIRBORNE) / (1 - _AIRBORNE))
        trail += ground[1 : 1 + math.floor(skipped * (len(ground) - 1) + 0.5)]
        painter.setPen(pen(ink.text, 2, Qt.PenStyle.DotLine))
        painter.drawPolyline(trail)
        if 0 < skipped < 1:
            painter.setPen(pen(washed(ink.bad, 1 - skipped), 3))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(ground[0], 6 + 30 * skipped, 6 + 30 * skipped)
        painter.setPen(pen(ink.page, 1.5))
        painter.setBrush(QColor(ink.text))
        painter.drawEllipse(trail[-1], 4.5, 4.5)

    def _scale_bar(self, frame: QRectF, step: int) -> None:
        end = frame.bottomRight() + QPointF(-10, -10)
        self._painter.setPen(pen(self._ink.text, 2))
        self._painter.drawLine(end - QPointF(step * self._scale, 0), end)
        box, text = QRectF(end.x() - 120, end.y() - 18, 120, 14), counted(step, *self._rules.unit)
        write(self._painter, box, text, self._ink.text, 11, align=Qt.AlignmentFlag.AlignRight)


def aim_radius(rules: ShotRules, scale: float) -> float:
    """The aim mark's radius in pixels. It shrinks with the figures, so as not to hide them."""
    return min(AIM_RADIUS, max(7, 0.55 * rules.figure_size * scale))
