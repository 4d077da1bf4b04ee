"""The field, whole or close up, on which pieces are dragged or moved by keyboard."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from designer.drawing.field import ENGINE_RADIUS, FieldPainter, aim_radius
from designer.drawing.figures import banners
from designer.drawing.strokes import around, fitted, pen
from designer.firing_range.scene import AIM, ENGINE, Scene
from designer.model.pictures import Point
from designer.ui.kit.objects import timer
from designer.ui.kit.text import tip
from designer.ui.kit.theme import ink
from designer.ui.range.field_keys import DRAGGING, KEYS, obey_key
from designer.ui.range.range_state import RangeState

#: The aim point snaps to a figure this near, as a share of the figure's size.
_MAGNET = 0.3
#: Pixels around the field, so that an engine near its edge is seen whole.
_RIM = 8
_SHIFT = Qt.KeyboardModifier.ShiftModifier


class FieldView(QWidget):
    """Shows the whole field."""

    _has_key = False

    def __init__(self, state: RangeState, name: str) -> None:
        super().__init__()
        self._state = state
        #: While dragging: the scene and the pointer's place when it began.
        self._grip: tuple[Scene, QPointF] | None = None
        self.setAccessibleName(name)
        self.setAccessibleDescription(f"{DRAGGING}\n{KEYS}")
        self.setMinimumSize(160, 160)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        state.changed.connect(self.update)
        state.flew.connect(self.update)

    def view(self) -> QTransform:
        room = QRectF(self.rect()).adjusted(_RIM, _RIM, -_RIM, -_RIM)
        return fitted(QRectF(0, 0, *self._state.scene.size), room)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            frame = QRectF(self.rect())
            field = FieldPainter(painter, self._state.picture, self.view(), ink())
            field.paint(frame, with_key=self._has_key)
            painter.setPen(pen(ink().accent, 3) if self.hasFocus() else pen(ink().rule, 1))
            painter.drawRect(frame.adjusted(0, 0, -1, -1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        state, pieces = self._state, self._pieces_at(event.position())
        if event.modifiers() & _SHIFT:
            state.select(state.selected_figures.symmetric_difference(p for p in pieces if p >= 0))
            return
        if not pieces:
            state.arrange(
                state.scene.aimed_at(self._place(event.position())).moved([AIM], (0, 0)), [AIM]
            )
        elif not state.selected.issuperset(pieces):
            state.select(pieces)
        self._grip = state.scene, event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._grip:
            over = self._pieces_at(event.position())
            self.setCursor(Qt.CursorShape.OpenHandCursor if over else Qt.CursorShape.CrossCursor)
            return
        state, (scene, start) = self._state, self._grip
        by = (event.position() - start) * (1 / self.view().m11())
        scene = scene.moved(state.selected, (by.x(), by.y()))
        near = scene.nearest_figure(scene.aim, _MAGNET * state.rules.figure_size)
        if state.selected == {AIM} and near is not None:
            scene = scene.aimed_at(scene.place_of(near))
        state.arrange(scene)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """End a click or a drag.

        A click on one of several selected figures, with no drag, picks it out.
        """
        grip, self._grip = self._grip, None
        if grip and grip[0] is self._state.scene:
            self._state.select(self._pieces_at(event.position()) or [AIM])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        scene, pieces = self._state.scene, self._pieces_at(event.position())
        if len(pieces) == 1 and pieces[0] >= 0:
            self._state.arrange(scene.aimed_at(scene.place_of(pieces[0])), [AIM])
        else:
            self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._grip or not obey_key(self._state, event):
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), tip(self.reading(QPointF(event.pos()))), self)
            return True
        return super().event(event)

    def reading(self, point: QPointF) -> str:
        """The heat map's value there, and the odds of any figure."""
        state, place = self._state, self._place(point)
        scene, rules, forecast = state.scene, state.rules, state.picture.forecast
        if not forecast:
            return state.refusal
        lines = [f"The shot lands here: {forecast.heat.at(*scene.line.offset(place)):.1%}"]
        index = scene.nearest_figure(place, rules.figure_size * 0.6)
        if index is not None:
            name = f"Figure {index + 1} ({rules.describe(scene.figures[index])})"
            lines.insert(0, f"{name}: {forecast.hurt[index]:.1%} {rules.harm_word}")
        return "\n".join(lines)

    def _place(self, point: QPointF) -> Point:
        place = self.view().inverted()[0].map(point)
        return place.x(), place.y()

    def _pieces_at(self, point: QPointF) -> Sequence[int]:
        """What a click there would take hold of.

        The aim point comes before a figure under it, unless that figure is selected.
        """
        state, view = self._state, self.view()
        scene, scale = state.scene, view.m11()
        figure = scene.nearest_figure(
            self._place(point), max(5 / scale, 0.65 * state.rules.figure_size)
        )
        if figure is not None and figure in state.selected:
            return [figure]
        for piece, radius in ((AIM, aim_radius(state.rules, scale) + 2), (ENGINE, ENGINE_RADIUS)):
            if QLineF(point, view.map(QPointF(*scene.place_of(piece)))).length() <= radius:
                return [piece]
        for box, members in banners(state.rules, scene, view):
            if box.contains(point):
                return members
        return [] if figure is None else [figure]


class CloseUp(FieldView):
    """A close view of the field. Follows the aim point, but holds still under a drag of its own."""

    _has_key = True

    def __init__(self, state: RangeState, name: str) -> None:
        super().__init__(state, name)
        self._zoom = 1.0
        self._rules = state.rules
        self._centre = self._wanted_centre()
        self._glide = timer(self, 16, self._catch_up, once=False)
        state.changed.connect(self._follow)

    def view(self) -> QTransform:
        span = self._state.rules.close_span(self._state.scene) / self._zoom
        return fitted(around(self._centre, span, 0.75 * span), QRectF(self.rect()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._magnify(event.angleDelta().y() / 120)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in ("+", "=", "-"):
            self._magnify(-1 if event.text() == "-" else 1)
        else:
            super().keyPressEvent(event)

    def _magnify(self, steps: float) -> None:
        if not self._grip:
            self._zoom = max(0.3, min(3, self._zoom * 1.15**steps))
            self.update()

    def _wanted_centre(self) -> QPointF:
        scene = self._state.scene
        return QPointF(*scene.line.point(self._rules.close_lead))

    def _follow(self) -> None:
        if self._state.rules.name != self._rules.name:
            self._rules, self._zoom = self._state.rules, 1.0
            self._centre = self._wanted_centre()
        if not self._glide.isActive():
            self._glide.start()

    def _catch_up(self) -> None:
        if self._grip:
            return
        gap = self._wanted_centre() - self._centre
        arrived = math.hypot(gap.x(), gap.y()) < 0.02
        self._centre += gap if arrived else gap * 0.3
        if arrived:
            self._glide.stop()
        self.update()
