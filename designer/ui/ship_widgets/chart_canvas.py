"""The part of the battle chart that draws: its view, its backdrop and its read-out."""

from collections.abc import Collection, Iterable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from designer.drawing.chart.backdrop import paint_backdrop
from designer.drawing.chart.painter import ChartPainter
from designer.drawing.chart.scene import Scene
from designer.drawing.strokes import fitted, pen
from designer.model.engagement import Fate
from designer.model.pictures import Point
from designer.ui.kit.buttons import IconButton
from designer.ui.kit.layout import column, row
from designer.ui.kit.theme import ink

ZOOM_STEP = 1.3
#: The pixels that a ship of the usual size may span, from the farthest view to the nearest.
_FARTHEST, _NEAREST = 2, 400
#: The view closes in on moves by itself only if that makes them this many times larger.
_WORTH_ZOOMING = 1.5
#: Seen from the side, altitudes spread by up to this much to fill a tall chart.
_MOST_STRETCH = 1.8
#: The pixels that they leave for the names of the range bands.
_BAND_NAMES = 70


class ChartCanvas(QWidget):
    """Paints a scene. The view stays as it is until the user or the owner changes it."""

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(320, 200)
        self.scene = Scene()
        #: None until there is a battle to show.
        self.picture: ChartPainter | None = None
        self._extent: QRectF | None = None
        self._user_chose_view = False
        self._backdrop: tuple[object, QPixmap] | None = None
        self._buttons = []
        for icon, name, run in (
            ("zoom-out", "Zoom out (−)", lambda: self.zoom(1 / ZOOM_STEP)),
            ("zoom-in", "Zoom in (+)", lambda: self.zoom(ZOOM_STEP)),
            ("scan", "Fit the ships in view (F)", lambda: self.fit()),
        ):
            self._buttons.append(made := IconButton(icon, name))
            made.setCursor(Qt.CursorShape.ArrowCursor)
            made.clicked.connect(run)
        self.setLayout(column(None, row(None, *self._buttons, spacing=2), margin=6))

    def fit(self) -> None:
        """Show every ship that still fights, and the moves on offer."""
        if self.picture:
            self._user_chose_view = False
            self._look_at(self.picture.extent(self._places()))

    def keep_in_view(self) -> None:
        """Fit, if a ship or a move is out of sight or the moves are needlessly small.

        A view that the user has set keeps its scale, and moves only to find the selected ship.
        """
        picture, scene = self.picture, self.scene
        if not (picture and scene.states):
            return
        edge = min(60, max(12, picture.view.m11() * picture.chart.ship_length / 2))
        frame = QRectF(self.rect()).adjusted(edge, edge + 12, -edge, -edge)
        if not self._user_chose_view:
            closest = self._view_of(picture.extent(self._places())).m11()
            too_small = scene.markers and closest > _WORTH_ZOOMING * picture.view.m11()
            if too_small or not all(frame.contains(picture.at(each)) for each in self._places()):
                self.fit()
        elif scene.selected is not None:
            spot = picture.at(scene.states[scene.selected].place)
            if not frame.contains(spot):
                self.pan(frame.center() - spot)

    def follow(self, places: Iterable[Point]) -> None:
        """Show these places, unless the user has zoomed or panned since the last Fit."""
        if self.picture and not self._user_chose_view:
            self._look_at(self.picture.extent(places))

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        if not (self.picture and self._extent):
            return
        length = self.picture.view.m11() * self.picture.chart.ship_length
        factor = max(min(1, _FARTHEST / length), min(factor, max(1, _NEAREST / length)))
        still = QPointF(*self.place_at(about)) if about else self._extent.center()
        corner = still + (self._extent.topLeft() - still) * (1 / factor)
        self._user_chose_view = True
        self._look_at(QRectF(corner, self._extent.size() * (1 / factor)))

    def pan(self, pixels: QPointF) -> None:
        if self.picture and self._extent:
            self._user_chose_view = True
            view = self.picture.view
            self._look_at(
                self._extent.translated(-pixels.x() / view.m11(), -pixels.y() / view.m22())
            )

    def place_at(self, point: QPointF) -> Point:
        """The place on the chart that is drawn at this point of the widget."""
        assert self.picture
        place = self.picture.view.inverted()[0].map(point)
        return place.x(), place.y()

    @property
    def read_out(self) -> str:
        """The words in the corner, in a subclass."""
        return ""

    def painted_scene(self) -> Scene:
        return self.scene

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(ZOOM_STEP ** (event.angleDelta().y() / 120), event.position())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._look_at(self._extent)

    def paintEvent(self, event: QPaintEvent) -> None:
        frame = QRectF(self.rect())
        with QPainter(self) as painter:
            if not (self.picture and self._extent):
                painter.fillRect(frame, QColor(ink().sea))
                return
            painter.drawPixmap(0, 0, self._backdrop_of(self.picture))
            self.picture.covered = [QRectF(each.geometry()) for each in self._buttons]
            self.picture.paint(painter, frame, ink(), self.painted_scene())
            if words := self.read_out:
                self._paint_read_out(painter, frame, words, self.picture.labeller.boxes.values())

    def _places(self) -> list[Point]:
        states = self.scene.states
        fighting = [state for state in states if state.fate is Fate.FIGHTING]
        shown = fighting if len(fighting) > 1 else states
        bound_for = [place for place, _ in self.scene.chosen_moves.values()]
        return (
            [each.place for each in shown] + [each.place for each in self.scene.markers] + bound_for
        )

    def _look_at(self, extent: QRectF | None) -> None:
        self._extent = extent
        if self.picture and extent:
            self.picture.view = self._view_of(extent)
        self.update()

    def _view_of(self, extent: QRectF) -> QTransform:
        room = QRectF(self.rect()).adjusted(30, 40, -30, -20)
        view = fitted(extent, room)
        if not (self.picture and self.picture.chart.aloft):
            return view
        # Most of any spare height goes to the sky, and little to the ground.
        height = extent.height() * view.m11()
        stretch = max(1, min(_MOST_STRETCH, (room.height() - _BAND_NAMES) / height))
        middle, spare = room.center().y(), room.height() - height * stretch
        return view * QTransform(1, 0, 0, stretch, 0, middle * (1 - stretch) + 0.3 * spare)

    def _backdrop_of(self, picture: ChartPainter) -> QPixmap:
        density = self.devicePixelRatioF()
        key = (picture.chart, picture.view, self.size(), density, ink())
        if not self._backdrop or self._backdrop[0] != key:
            pixmap = QPixmap(self.size() * density)
            pixmap.setDevicePixelRatio(density)
            with QPainter(pixmap) as painter:
                painter.setFont(self.font())
                paint_backdrop(painter, picture.chart, picture.view, QRectF(self.rect()), ink())
            self._backdrop = key, pixmap
        return self._backdrop[1]

    def _paint_read_out(
        self, painter: QPainter, frame: QRectF, words: str, names: Collection[QRectF]
    ) -> None:
        """Paint it at the foot, or over the caption if it hides fewer ships' names there."""
        font = painter.font()
        font.setPixelSize(12)
        painter.setFont(font)
        flags = Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextWordWrap
        low = painter.boundingRect(frame.adjusted(13, 0, -110, -10), flags, words)
        high = low.translated(0, 9 - low.top())
        text = min(low, high, key=lambda each: sum(map(each.intersects, names)))
        box = text.adjusted(-7, -4, 7, 4)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(pen(ink().rule, 1))
        painter.setBrush(QColor(ink().page))
        painter.drawRoundedRect(box, 4, 4)
        painter.setPen(ink().text)
        painter.drawText(text, flags, words)
