"""The chart that a replay plays on."""

from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from designer.drawing.chart import ChartPainter
from designer.model.pictures import ShipState
from designer.rules.interface import Ruleset
from designer.sim.replay import Replay
from designer.ui.kit.theme import ink


class ChartView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Chart of the fight")
        self.setMinimumSize(320, 200)
        self._shown: tuple[Replay, ChartPainter] | None = None
        self._round, self._progress = 0, 1.0
        self._arcs_of: set[int] = set()

    def show_replay(self, rules: Ruleset, replay: Replay) -> None:
        self._shown = replay, ChartPainter(rules, replay.engagement, replay.chart)
        self.show_moment(0, set())

    def show_moment(self, round_number: int, arcs_of: set[int], progress: float = 1) -> None:
        """Show one moment of the battle.

        Below a progress of 1 the ships are still making that round's move.
        """
        self._round, self._arcs_of, self._progress = round_number, arcs_of, progress
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if not self._shown:
                painter.fillRect(self.rect(), QColor(ink().sea))
                return
            replay, chart = self._shown
            history = [frame.ships for frame in replay.frames[: self._round + 1]]
            lines = replay.frames[self._round].lines
            if self._progress < 1 and self._round:
                history[-1] = [
                    _between(a, b, self._progress) for a, b in zip(*history[-2:], strict=True)
                ]
                lines = []
            chart.paint(painter, QRectF(self.rect()), ink(), history, lines, self._arcs_of)


def _between(before: ShipState, after: ShipState, share: float) -> ShipState:
    (x1, y1), (x2, y2) = before.place, after.place
    turn = (after.heading - before.heading + 180) % 360 - 180
    place = (x1 + (x2 - x1) * share, y1 + (y2 - y1) * share)
    return replace(before, place=place, heading=before.heading + turn * min(1, 2 * share))
