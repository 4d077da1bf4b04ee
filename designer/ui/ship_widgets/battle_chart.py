"""The chart of a battle, for a replay, the table and the players' window.

It changes no battle: its owner says what to show, and hears what the user points at. Ships go by
their numbers in the engagement. Places and headings are those of a `ShipState`.

    chart.show_battle(rules, engagement, combat.chart(battle))
    chart.show_ships(combat.states(engagement, battle), last_lines)
    chart.show_markers(ship, [Marker(place, heading, "2 can fire"), ...], current=0)

`fit`, `keep_in_view`, `follow`, `zoom` and `pan` move the view, and nothing else does.

| Mouse | Keys | |
|---|---|---|
| Click a ship | Page Down, Page Up | Select |
| Click a marker or a target | Arrows, then Enter | Choose it. With neither, arrows select ships |
| Drag a movable ship | Ctrl+arrows | Put her elsewhere |
| Drag the knob at her bow | [ and ] | Turn her |
| Wheel; drag the sea | + and −; Shift+arrows; F | Zoom, pan, fit |

Any other key goes to the owner.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import QEvent, QLineF, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication

from designer.drawing.chart.measuring import range_unit, read_out, read_out_aloft, snapped
from designer.drawing.chart.painter import ChartPainter
from designer.drawing.chart.scene import Marker, Scene
from designer.model.engagement import Engagement
from designer.model.pictures import Chart, Line, Point, ShipState
from designer.rules.interface import Ruleset
from designer.ui.kit.keyboard.keys import ARROWS, ENTER
from designer.ui.ship_widgets.chart_canvas import ZOOM_STEP, ChartCanvas

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier


@dataclass
class _Drag:
    """A press of the mouse, which may become a drag: of a ship, her knob, or the sea."""

    last: QPointF
    ship: int | None
    turning: bool
    moved: bool = False
    #: The ship as she would be if let go now.
    state: ShipState | None = None


class BattleChart(ChartCanvas):
    #: The user selected this ship. `select` does not emit it.
    ship_selected = Signal(int)
    #: The pointer or the keys made this marker current; and a click or Enter took it.
    marker_pointed = Signal(int)
    marker_chosen = Signal(int)
    #: Likewise for a target, by her ship number.
    target_pointed = Signal(int)
    target_chosen = Signal(int)
    #: A ship and the x and y of where she was put: on hexes, the middle of one.
    ship_dropped = Signal(int, float, float)
    #: A ship and the heading that she was given, a multiple of the turning step.
    ship_turned = Signal(int, float)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Chart of the fight")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self._drag: _Drag | None = None
        self._pointer: QPointF | None = None
        self._turning_step = 60.0

    def show_battle(
        self, rules: Ruleset, engagement: Engagement, chart: Chart, *, keep_view: bool = False
    ) -> None:
        """Set the ships and the backdrop. Follow it with `show_ships`.

        With `keep_view` it is the same battle. If only the backdrop differs, that costs nothing.
        If the ships do, their numbers may have changed: show, veil and allow everything again.
        """
        old = self.picture
        if old and old.rules is rules and old.engagement.sides == engagement.sides:
            old.chart = chart
            if keep_view:
                self.update()
                return
        else:
            self.picture = ChartPainter(rules, engagement, chart)
        self.scene, self._drag = Scene(veiled=self.scene.veiled if keep_view else frozenset()), None
        self._user_chose_view &= keep_view
        self._look_at(self._extent if keep_view else None)

    def show_ships(
        self,
        states: Sequence[ShipState],
        shots: Sequence[Line] = (),
        earlier: Sequence[Sequence[ShipState]] = (),
    ) -> None:
        """Show the ships, the shots among these lines, and wakes through the earlier states."""
        self._change(states=states, shots=shots, earlier=earlier)
        if not self._extent:
            self.fit()

    def select(self, ship: int | None) -> None:
        """Ring a ship, show her arcs, and measure from her."""
        self._change(selected=ship)

    def show_markers(
        self, ship: int | None = None, markers: Sequence[Marker] = (), current: int | None = None
    ) -> None:
        """Light a ship's moves, or with no arguments none. Her ghost stands on the current one."""
        self._change(mover=ship, markers=markers, current_marker=current if markers else None)

    def show_chosen_moves(self, moves: Mapping[int, tuple[Point, float]]) -> None:
        """Show a ghost of each of these ships at the place and heading that she is bound for."""
        self._change(chosen_moves=moves)

    def show_targets(self, ships: Iterable[int] = (), current: int | None = None) -> None:
        """Mark the ships that can be fired on. A click on one chooses her, and selects nothing."""
        self._change(targets=tuple(ships), current_target=current)

    def veil(self, ships: Iterable[int]) -> None:
        """Show a word for these ships' hulls, and neither their arcs nor their wrecked parts."""
        self._change(veiled=frozenset(ships))

    def allow_moving(self, ships: Iterable[int], turning_step: float | None = None) -> None:
        """Let these ships be dragged and turned. The step is 60° on hexes, else 15°, by default."""
        self._turning_step = turning_step or (
            60 if self.picture and self.picture.chart.hexes else 15
        )
        self._change(movable=frozenset(ships))

    @property
    def read_out(self) -> str:
        """What lies under the pointer, and how far it is from the selected ship."""
        picture, point, scene = self.picture, self._pointer, self.scene
        if not (picture and scene.states) or point is None:
            return ""
        ship = picture.ship_at(scene, point)
        if ship is None:
            return self._measure(picture, self.place_at(point))
        measured = self._measure(picture, scene.states[ship].place)
        return ": ".join(filter(None, (picture.names[ship], measured)))

    def painted_scene(self) -> Scene:
        drag = self._drag
        if not (drag and drag.state and drag.ship is not None):
            return self.scene
        states = list(self.scene.states)
        states[drag.ship] = drag.state
        return replace(self.scene, states=states, shots=(), markers=(), current_marker=None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.picture or event.button() is Qt.MouseButton.RightButton:
            event.ignore()
            return
        point, scene = event.position(), self.scene
        knob = self.picture.turning_handle(scene)
        turning = knob is not None and QLineF(knob, point).length() <= 9
        ship = scene.selected if turning else self.picture.ship_at(scene, point)
        held = ship in scene.movable and event.button() is Qt.MouseButton.LeftButton
        self._drag = _Drag(point, ship if held else None, turning)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point, drag = event.position(), self._drag
        if not (self.picture and self.scene.states):
            return
        if not drag:
            self._hover(self.picture, point)
        elif (
            drag.moved or (point - drag.last).manhattanLength() >= QApplication.startDragDistance()
        ):
            if drag.ship is None:
                self.pan(point - drag.last)
            else:
                self._user_selects(drag.ship)
                drag.state = self._dragged(drag.ship, self.place_at(point), turning=drag.turning)
                self.update()
            drag.moved, drag.last, self._pointer = True, point, point

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, self._drag = self._drag, None
        self.update()
        if not (drag and self.picture):
            return
        if drag.state and drag.ship is not None:
            self._report(drag.ship, drag.state)
        elif not drag.moved and event.button() is Qt.MouseButton.LeftButton:
            marker = self.picture.marker_at(self.scene, event.position())
            ship = self.picture.ship_at(self.scene, event.position())
            if marker is not None:
                self.marker_chosen.emit(marker)
            elif ship in self.scene.targets:
                self.target_chosen.emit(ship)
            elif ship is not None:
                self._user_selects(ship)

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (self.scene.states and self._obey(event.key(), event.modifiers())):
            event.ignore()

    def _obey(self, key: int, modifiers: Qt.KeyboardModifier) -> bool:
        scene = self.scene
        if key == _Key.Key_Escape and self._drag:
            self._drag = None
            self.update()
        elif key in ARROWS and modifiers & _Modifier.ShiftModifier:
            self.pan(QPointF(*ARROWS[key]) * -40)
        elif key in ARROWS and modifiers & _Modifier.ControlModifier:
            return self._nudge(*ARROWS[key], 0)
        elif key in ARROWS:
            self._step(sum(ARROWS[key]))
        elif key in (_Key.Key_BracketLeft, _Key.Key_BracketRight):
            return self._nudge(0, 0, 1 if key == _Key.Key_BracketRight else -1)
        elif key in (_Key.Key_PageDown, _Key.Key_PageUp):
            step = 1 if key == _Key.Key_PageDown else -1
            self._user_selects(_next(range(len(scene.states)), scene.selected, step))
        elif key in (_Key.Key_Plus, _Key.Key_Equal, _Key.Key_Minus):
            self.zoom(1 / ZOOM_STEP if key == _Key.Key_Minus else ZOOM_STEP)
        elif key == _Key.Key_F:
            self.fit()
        elif key in ENTER and scene.current_marker is not None:
            self.marker_chosen.emit(scene.current_marker)
        elif key in ENTER and scene.current_target is not None:
            self.target_chosen.emit(scene.current_target)
        else:
            return False
        return True

    def _change(self, **changes: Any) -> None:
        self.scene = replace(self.scene, **changes)
        self.update()

    def _user_selects(self, ship: int) -> None:
        if ship != self.scene.selected:
            self.select(ship)
            self.ship_selected.emit(ship)

    def _point_at_marker(self, marker: int) -> None:
        if marker != self.scene.current_marker:
            self._change(current_marker=marker)
            self.marker_pointed.emit(marker)

    def _step(self, step: int) -> None:
        """Go to the next marker; with none the next target; and with neither the next ship."""
        scene = self.scene
        if scene.markers:
            self._point_at_marker(_next(range(len(scene.markers)), scene.current_marker, step))
        elif scene.targets:
            self._change(current_target=_next(scene.targets, scene.current_target, step))
            self.target_pointed.emit(self.scene.current_target)
        else:
            self._user_selects(_next(range(len(scene.states)), scene.selected, step))

    def _hover(self, picture: ChartPainter, point: QPointF) -> None:
        marker, ship = picture.marker_at(self.scene, point), picture.ship_at(self.scene, point)
        if marker is not None:
            self._point_at_marker(marker)
        shapes = Qt.CursorShape
        over = shapes.OpenHandCursor if ship in self.scene.movable else shapes.PointingHandCursor
        self.setCursor(shapes.ArrowCursor if marker is None and ship is None else over)
        before, self._pointer = self.read_out, point
        if self.read_out != before:
            self.update()

    def _measure(self, picture: ChartPainter, place: Point) -> str:
        ship = self.scene.selected
        if picture.chart.aloft:
            return read_out_aloft(picture.chart, place)
        if ship is None:
            return ""
        state, unit = self.scene.states[ship], range_unit(picture.rules)
        weapons = picture.art[ship].working_weapons(state.losses)
        words = read_out(picture.chart, unit, state, weapons, place)
        return words.partition(" · ")[0] if ship in self.scene.veiled else words

    def _dragged(self, ship: int, to: Point, *, turning: bool) -> ShipState:
        assert self.picture
        state, step = self.scene.states[ship], self._turning_step
        if not turning:
            return replace(state, place=snapped(self.picture.chart, to))
        way = math.degrees(math.atan2(to[1] - state.place[1], to[0] - state.place[0]))
        return replace(state, heading=round(way / step) * step % 360)

    def _nudge(self, across: int, down: int, turn: int) -> bool:
        """Move the selected ship by a hex, a unit or a band, or turn her by a step."""
        ship = self.scene.selected
        if not self.picture or ship is None or ship not in self.scene.movable:
            return False
        state, chart = self.scene.states[ship], self.picture.chart
        (x, y), stride = state.place, 1.0
        if chart.aloft:
            stride, turn = abs(chart.rows[1][0] - chart.rows[0][0]), 0
        # Hexes have no neighbour straight up or down, so up leans one way and down the other.
        lean = 0.25 * down * chart.hexes
        place = snapped(chart, (x + across * stride + lean, y + down * stride))
        heading = (state.heading + turn * self._turning_step) % 360
        self._report(ship, replace(state, place=place, heading=heading))
        return True

    def _report(self, ship: int, state: ShipState) -> None:
        before = self.scene.states[ship]
        if math.dist(state.place, before.place) > 1e-6:
            self.ship_dropped.emit(ship, *state.place)
        elif state.heading != before.heading:
            self.ship_turned.emit(ship, state.heading)


def _next(choices: Sequence[int], current: int | None, step: int) -> int:
    if current is None or current not in choices:
        return choices[0 if step > 0 else -1]
    return choices[(choices.index(current) + step) % len(choices)]
