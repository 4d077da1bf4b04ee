"""Paints one moment of a battle: wakes, arcs, moves on offer, shots, ships and their names."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QTransform

from designer.drawing.chart.backdrop import band_names_box, ground_level, paint_wind
from designer.drawing.chart.labels import USUAL_TYPE, Labeller, Tag, roomy_type_size, type_size
from designer.drawing.chart.measuring import HEX, hex_sector, toward
from designer.drawing.chart.scene import Marker, Scene, fate_word, hull_word
from designer.drawing.chart.ship_art import ShipArt
from designer.drawing.ink import Ink, washed
from designer.drawing.reach import sector
from designer.drawing.strokes import around, cross_out, pen, polygon, saved, write
from designer.model.engagement import Engagement, Fate
from designer.model.pictures import Chart, Point, ShipState
from designer.rules.interface import Ruleset

#: However far the view draws back, a ship of the usual size is this many pixels long; and in a
#: fleet action, where so long a ship would lie on her neighbours.
_SHORTEST, _SHORTEST_OF_MANY = 30, 23
#: With fewer pixels than this to a unit, the pointers of many moves would lie on one another.
_ROOM_FOR_POINTERS = 7
#: With no more ships or markers than this, there is room to say all about each.
_FEW = 9
_FLAME, _FLASH = "#f07818", "#ffe27a"
_POINTER = polygon(((1, 0), (-0.8, 0.8), (-0.35, 0), (-0.8, -0.8)))
_BURST = polygon(
    (math.cos(n * math.tau / 16) * (4 + n % 2 * 5), math.sin(n * math.tau / 16) * (4 + n % 2 * 5))
    for n in range(16)
)


class ChartPainter:
    """Paints a battle over its backdrop, and says what lies at a point of the picture.

    `view` maps the chart's units to the painter's. Set it before asking or painting.
    """

    def __init__(self, rules: Ruleset, engagement: Engagement, chart: Chart) -> None:
        self.rules, self.engagement, self.chart = rules, engagement, chart
        self.view = QTransform()
        builds = [replace(ship.design, name="") for ship in engagement.ships]
        firsts = [builds.index(build) for build in builds]
        art = {n: ShipArt(rules, builds[n], from_the_side=chart.aloft) for n in set(firsts)}
        #: Each ship's. Sisters share one.
        self.art = [art[first] for first in firsts]
        self.names = [engagement.ship_name(ship) for ship in range(len(self.art))]
        self.labeller = Labeller()
        #: Parts of the picture that its owner covers, and where no name is put.
        self.covered: list[QRectF] = []

    def extent(self, places: Iterable[Point]) -> QRectF:
        """The part of the chart to show so that ships at these places are seen with some room."""
        chart, points = self.chart, list(places) or [(0, 0)]
        margin = chart.ship_length * 1.5
        box = polygon(points).boundingRect().adjusted(-margin, -margin, margin, margin)
        if not chart.aloft:
            return box | around(box.center(), 7 * chart.ship_length, 5 * chart.ship_length)
        half = max(-box.left(), box.right(), min(abs(x) for x, _ in chart.columns) * 3) + 0.5
        top = min(box.top(), min(y for y, _ in chart.rows) - 1.2)
        return QRectF(-half, top, 2 * half, ground_level(chart) - top)

    def at(self, place: Point) -> QPointF:
        return self.view.map(QPointF(*place))

    def length_of(self, ship: int) -> float:
        shortest = _SHORTEST if len(self.art) <= _FEW else _SHORTEST_OF_MANY
        return max(shortest, self.chart.ship_length * self.view.m11()) * self.art[ship].size

    def ship_at(self, scene: Scene, point: QPointF) -> int | None:
        """The ship under the point, or else the one whose name is."""
        near = [
            (QLineF(self.at(state.place), point).length(), ship)
            for ship, state in enumerate(scene.states)
            if self._box(ship, state).adjusted(-3, -3, 3, 3).contains(point)
        ]
        boxes = self.labeller.boxes
        named = (n for n in range(len(scene.states)) if n in boxes and boxes[n].contains(point))
        return min(near)[1] if near else next(named, None)

    def marker_at(self, scene: Scene, point: QPointF) -> int | None:
        near = [
            (QLineF(spot, point).length(), number)
            for number, spot in enumerate(self.marker_spots(scene))
        ]
        if near and min(near)[0] <= 1.3 * self._marker_radius:
            return min(near)[1]
        boxes = self.labeller.boxes
        captioned = (n for _, n in near if boxes.get(("marker", n), QRectF()).contains(point))
        return next(captioned, None)

    def marker_spots(self, scene: Scene) -> list[QPointF]:
        """Where each marker's pointer lies. Those that share a place stand out along headings."""
        sharing = Counter(marker.place for marker in scene.markers)
        return [
            self.at(marker.place)
            + toward(marker.heading, 0.6 * self._marker_radius * (sharing[marker.place] > 1))
            for marker in scene.markers
        ]

    def turning_handle(self, scene: Scene) -> QPointF | None:
        """The knob ahead of the selected ship, if she may be turned."""
        ship = scene.selected
        if ship is None or ship not in scene.movable or self.chart.aloft:
            return None
        state = scene.states[ship]
        return self.at(state.place) + toward(state.heading, self.length_of(ship) / 2 + 18)

    def paint(self, painter: QPainter, frame: QRectF, ink: Ink, scene: Scene) -> None:
        self._painter, self._ink, self._scene = painter, ink, scene
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            self._arcs()
            self._wakes()
            # The last shots must not hide the moves that are on offer.
            shots_opacity = 0.3 if scene.markers else 1
            with saved(painter):
                painter.setOpacity(shots_opacity)
                self._shot_lines()
            self._marker_places()
            self._rings()
            self._chosen_moves()
            afloat_last = sorted(enumerate(scene.states), key=lambda s: s[1].fate is Fate.FIGHTING)
            for ship, state in afloat_last:
                self._ship(ship, state, 1 if state.fate is Fate.FIGHTING else 0.4)
            with saved(painter):
                painter.setOpacity(shots_opacity)
                self._bursts()
            self._marker_pointers()
            self._handle()
            self._tags(frame)
            self._legend(frame)

    @property
    def _marker_radius(self) -> float:
        scale = self.view.m11()
        return max(7, scale / 2) if self.chart.hexes else max(6, min(11, 2 * scale))

    @property
    def _markers_are_dots(self) -> bool:
        many = len(self._scene.markers) > _FEW and not (self.chart.hexes or self.chart.aloft)
        return many and self.view.m11() < _ROOM_FOR_POINTERS

    def _colour(self, ship: int) -> str:
        return self._ink.series[self.engagement.side_of(ship)]

    def _box(self, ship: int, state: ShipState) -> QRectF:
        length, turn = self.length_of(ship), math.radians(state.heading)
        breadth = length * self.art[ship].breadth
        along, across = abs(math.cos(turn)), abs(math.sin(turn))
        width, height = max(length * along, breadth), max(length * across, breadth)
        return around(self.at(state.place), width + 2, height + 2)

    def _moved(self) -> tuple[int, ShipState] | None:
        """The moving ship as the current marker would leave her."""
        scene = self._scene
        if scene.mover is None or scene.current_marker is None:
            return None
        marker, state = scene.markers[scene.current_marker], scene.states[scene.mover]
        return scene.mover, replace(state, place=marker.place, heading=marker.heading)

    def _arcs(self) -> None:
        """Paint the selected ship's arcs, from the current marker if she is about to move."""
        scene, painter, ship = self._scene, self._painter, self._scene.selected
        if ship is None or ship in scene.veiled or self.chart.aloft:
            return
        moved = self._moved()
        state = moved[1] if moved and moved[0] == ship else scene.states[ship]
        if state.fate is not Fate.FIGHTING:
            return
        spans: dict[tuple[float, float], set[float]] = {}
        for _, reach in self.art[ship].working_weapons(state.losses):
            for arc in reach.arcs:
                spans.setdefault(arc, set()).update((reach.bands[0].start, reach.bands[-1].end))
        scale, colour, centre = self.view.m11(), self._colour(ship), self.at(state.place)
        shape = hex_sector if self.chart.hexes else sector
        for (start, end), radii in spans.items():
            turned = (start + state.heading, end + state.heading)
            fan = shape(centre, min(radii) * scale, max(radii) * scale, *turned)
            # Smoothing so large a wash would cost more than all the ships.
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.fillPath(fan, washed(self._ink.accent, 0.09))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.strokePath(fan, pen(washed(colour, 0.55), 1))

    def _wakes(self) -> None:
        scene = self._scene
        for ship, state in enumerate(scene.states):
            past = [states[ship] for states in scene.earlier if ship < len(states)]
            points = [self.at(each.place) for each in (*past, state)]
            for step in range(1, len(points)):
                self._painter.setPen(pen(washed(self._colour(ship), 0.5 * step / len(points)), 1))
                self._painter.drawLine(points[step - 1], points[step])

    def _ghosts(self) -> list[tuple[int, ShipState]]:
        """Each ship as her chosen move will leave her."""
        states = self._scene.states
        return [
            (ship, replace(states[ship], place=place, heading=heading))
            for ship, (place, heading) in self._scene.chosen_moves.items()
        ]

    def _chosen_moves(self) -> None:
        for ship, ghost in self._ghosts():
            self._painter.setPen(pen(self._colour(ship), 1.5, Qt.PenStyle.DotLine))
            self._painter.drawLine(self.at(self._scene.states[ship].place), self.at(ghost.place))
            self._ship(ship, ghost, 0.45)

    def _marker_places(self) -> None:
        painter, radius = self._painter, self._marker_radius
        if self._markers_are_dots:
            patch = QPainterPath()
            patch.setFillRule(Qt.FillRule.WindingFill)
            for marker in self._scene.markers:
                patch.addEllipse(self.at(marker.place), radius, radius)
            painter.fillPath(patch, washed(self._ink.good, 0.22))
            return
        painter.setPen(pen(washed(self._ink.good, 0.7), 1))
        painter.setBrush(washed(self._ink.good, 0.2))
        hexagon = QTransform.fromScale(1.86 * radius, 1.86 * radius).map(HEX)
        for place in {marker.place for marker in self._scene.markers}:
            if self.chart.hexes:
                painter.drawPolygon(hexagon.translated(self.at(place)))
            else:
                painter.drawEllipse(self.at(place), radius, radius)

    def _marker_pointers(self) -> None:
        painter, scene, ink = self._painter, self._scene, self._ink
        if moved := self._moved():
            painter.setPen(pen(ink.good, 2, Qt.PenStyle.DotLine))
            painter.drawLine(self.at(scene.states[moved[0]].place), self.at(moved[1].place))
            self._ship(*moved, 0.6)
        size = max(4.5, min(7, self._marker_radius * (0.3 if self.chart.hexes else 0.55)))
        for number, spot in enumerate(self.marker_spots(scene)):
            current = number == scene.current_marker
            if self._markers_are_dots and not current:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(ink.good))
                painter.drawEllipse(spot, 1.6, 1.6)
                continue
            turn = QTransform().translate(spot.x(), spot.y()).rotate(scene.markers[number].heading)
            grown = size + 3 * current
            painter.setPen(pen(ink.page, 1.5 if current else 0.8))
            painter.setBrush(QColor(ink.text if current else ink.good))
            painter.drawPolygon(turn.scale(grown, grown).map(_POINTER))

    def _shots(self) -> list[tuple[int, QPointF, bool]]:
        """Who fired each shot, where it fell, and whether it hit."""
        shots, states = [], self._scene.states
        for number, line in enumerate(self._scene.shots):
            if line.target is not None:
                off = self.length_of(line.target) * (0.16 if line.hit else 0.6)
                end = self.at(states[line.target].place) + toward(number * 137.5, off)
                shots.append((line.ship, end, line.hit))
        return shots

    def _shot_lines(self) -> None:
        """Paint each hit as a solid line, and each miss as a dashed one that ends in a splash."""
        painter, shots = self._painter, self._shots()
        painter.setBrush(Qt.BrushStyle.NoBrush)
        crowded = len(shots) > 12
        for ship, end, hit in shots:
            colour = washed(self._colour(ship), (0.9 if hit else 0.6) - 0.3 * crowded)
            style = Qt.PenStyle.SolidLine if hit else Qt.PenStyle.DashLine
            painter.setPen(pen(colour, 2 if hit and not crowded else 1, style))
            painter.drawLine(self.at(self._scene.states[ship].place), end)
            if not hit:
                painter.setPen(pen(self._ink.faint, 1))
                painter.drawEllipse(end, 3, 3)

    def _bursts(self) -> None:
        self._painter.setPen(pen(_FLAME, 1))
        self._painter.setBrush(QColor(_FLASH))
        hits = [end for _, end, hit in self._shots() if hit]
        # On a small ship, or in a crowd, the full size would hide what was hit.
        size = max(0.55, min(1, self.length_of(0) / 60)) if len(hits) <= _FEW else 0.55
        burst = QTransform.fromScale(size, size).map(_BURST)
        for end in hits:
            self._painter.drawPolygon(burst.translated(end))

    def _rings(self) -> None:
        """Ring the selected ship in her colour, and each target in red with sighting marks."""
        painter, scene, ink = self._painter, self._scene, self._ink
        if scene.selected is not None:
            colour, radius = self._colour(scene.selected), self.length_of(scene.selected) * 0.62
            painter.setPen(pen(colour, 1.5))
            painter.setBrush(washed(colour, 0.16))
            painter.drawEllipse(self.at(scene.states[scene.selected].place), radius, radius)
        for ship in scene.targets:
            centre, radius = self.at(scene.states[ship].place), self.length_of(ship) * 0.62 + 3
            current = ship == scene.current_target
            painter.setPen(pen(ink.bad, 2.5 if current else 1.2))
            painter.setBrush(washed(ink.bad, 0.2 if current else 0.06))
            painter.drawEllipse(centre, radius, radius)
            for way in range(45, 360, 90):
                painter.drawLine(*(centre + toward(way, radius + out) for out in (-3, 5)))

    def _ship(self, ship: int, state: ShipState, opacity: float) -> None:
        painter, centre = self._painter, self.at(state.place)
        losses = {} if ship in self._scene.veiled else state.losses
        with saved(painter):
            painter.setOpacity(opacity)
            painter.translate(centre)
            if self.chart.aloft:
                painter.scale(math.cos(math.radians(state.heading)), 1)
                painter.rotate(28 * (state.fate is Fate.SUNK))
            else:
                painter.rotate(state.heading)
            self.art[ship].paint(
                painter, self.length_of(ship), self._colour(ship), self._ink, losses
            )
        if state.fate is Fate.SUNK:
            cross_out(painter, around(centre, 10, 10), self._ink.text, 2)

    def _handle(self) -> None:
        scene = self._scene
        if (knob := self.turning_handle(scene)) and scene.selected is not None:
            self._painter.setPen(pen(self._colour(scene.selected), 2))
            self._painter.setBrush(QColor(self._ink.page))
            self._painter.drawLine(knob, knob - toward(scene.states[scene.selected].heading, 14))
            self._painter.drawEllipse(knob, 5, 5)

    def _tags(self, frame: QRectF) -> None:
        scene, side = self._scene, 2 * self._marker_radius
        ships = [self._ship_tag(ship, state) for ship, state in enumerate(scene.states)]
        # In a crowd the beaten give their room to the rest. The read-out still names them.
        crowded = len(ships) > _FEW and not self._ink.on_paper
        named = [
            tag
            for tag, state in zip(ships, scene.states, strict=True)
            if not crowded or tag.ringed or state.fate is Fate.FIGHTING
        ]
        places = {m.place: around(self.at(m.place), side, side) for m in scene.markers}
        all_captioned = len(places) == len(scene.markers) <= _FEW
        captions = [
            self._caption(number, marker, places[marker.place])
            for number, marker in enumerate(scene.markers)
            if marker.caption and (all_captioned or number == scene.current_marker)
            if frame.intersects(places[marker.place])
        ]
        taken = [*(tag.beside for tag in ships), *places.values(), *self.covered]
        taken += (self._box(*ghost) for ghost in self._ghosts())
        if knob := self.turning_handle(scene):
            taken.append(around(knob, 12, 12))
        if self.chart.wind is not None:
            taken.append(QRectF(frame.right() - 58, frame.top(), 58, 74))
        if self.chart.aloft:
            taken.append(band_names_box(self.chart, self.view, frame))
        self.labeller.type_size = USUAL_TYPE if self._ink.on_paper else type_size(self.names, frame)
        room = frame.adjusted(*((48, 44) if self.chart.aloft else (2, 24)), -2, -2)
        self.labeller.paint(self._painter, named + captions, taken, room, self._ink)

    def _caption(self, number: int, marker: Marker, box: QRectF) -> Tag:
        current = number == self._scene.current_marker
        return Tag(("marker", number), box, marker.caption, self._ink.good, lit=current)

    def _ship_tag(self, ship: int, state: ShipState) -> Tag:
        scene, fighting = self._scene, state.fate is Fate.FIGHTING
        left, veiled = self.art[ship].hull_left(state.losses), ship in scene.veiled
        remarks = [hull_word(left)] * veiled + list(state.badges)
        # Her bar would not show that she is being beaten by the loss of her hands.
        if len(scene.states) <= _FEW and (crew := self.art[ship].crew_left(state.losses)) < left:
            remarks.append(f"crew {crew:.0%}")
        if not fighting:
            # In a crowd, her cross is enough to say that she has gone down.
            told = state.fate is Fate.SUNK and len(scene.states) > _FEW
            remarks = [] if told else [fate_word(self.rules, state.fate)]
        return Tag(
            ship,
            self._box(ship, state),
            self.names[ship],
            self._colour(ship) if fighting else self._ink.faint,
            bar=left if fighting and not veiled else None,
            remark=", ".join(remarks),
            ringed=ship == scene.selected,
        )

    def _legend(self, frame: QRectF) -> None:
        painter, ink = self._painter, self._ink
        font = painter.font()
        font.setPixelSize(roomy_type_size(frame) + 1)
        font.setBold(False)
        painter.setFont(font)
        painter.setPen(QColor(ink.text))
        room = frame.adjusted(8, 7, -8 if self.chart.wind is None else -62, 0)
        painter.drawText(room, Qt.TextFlag.TextWordWrap, self.chart.caption)
        if self.chart.wind is not None:
            centre = frame.topRight() + QPointF(-32, 32)
            paint_wind(painter, self.chart.wind, centre, ink)
            write(painter, around(centre + QPointF(0, 31), 60, 16), "wind", ink.text, 11)
