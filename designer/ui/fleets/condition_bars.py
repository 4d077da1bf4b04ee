"""What is left of each part of a ship, as bars."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from designer.drawing.strokes import write
from designer.model.condition import Losses, Track
from designer.ui.kit.text import tip
from designer.ui.kit.theme import ink
from designer.ui.ship_widgets.gauges import paint_bar

_BAR, _GAP_ACROSS, _GAP_DOWN = 8, 14, 3
#: A wider widget has three bars to a line, and a narrower one two.
_LEAST_WIDTH_FOR_THREE = 400


class ConditionBars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        #: Each track, with the points that it has left.
        self._bars: list[tuple[Track, int]] = []
        self.setAccessibleName("What she has left")

    def show_tracks(self, tracks: Sequence[Track], losses: Losses) -> None:
        bars = [(track, track.left(losses)) for track in tracks if track.size]
        if bars != self._bars:
            self._bars = bars
            lines = [f"{track.label} {_figures(track, left)}" for track, left in bars]
            self.setAccessibleDescription(". ".join(lines))
            self.setToolTip(tip("\n".join(lines)))
            self._fit_height()
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_height()

    def paintEvent(self, event: QPaintEvent) -> None:
        pitch, height = (self.width() + _GAP_ACROSS) / self._across(), self.fontMetrics().height()
        with QPainter(self) as painter:
            for number, (track, left) in enumerate(self._bars):
                line, place = divmod(number, self._across())
                box = QRectF(place * pitch, line * self._line(), pitch - _GAP_ACROSS, height)
                self._paint_track(painter, track, left, box)

    def _paint_track(self, painter: QPainter, track: Track, left: int, box: QRectF) -> None:
        figures, size, side = _figures(track, left), self.fontInfo().pixelSize(), Qt.AlignmentFlag
        write(painter, box, figures, ink().text if left else ink().bad, size, align=side.AlignRight)
        room = box.adjusted(0, 0, -self.fontMetrics().horizontalAdvance(figures) - 2, 0)
        write(painter, room, track.label, ink().faint, size, align=side.AlignLeft)
        share = left / track.size
        colour = ink().good if share > 2 / 3 else ink().caution if share > 1 / 3 else ink().bad
        paint_bar(painter, QRectF(box.left(), box.bottom(), box.width(), _BAR), share, colour)

    def _across(self) -> int:
        return 3 if self.width() >= _LEAST_WIDTH_FOR_THREE else 2

    def _line(self) -> int:
        return self.fontMetrics().height() + _BAR + _GAP_DOWN

    def _fit_height(self) -> None:
        self.setFixedHeight(ceil(len(self._bars) / self._across()) * self._line())


def _figures(track: Track, left: int) -> str:
    return f"{left:,}/{track.size:,}"
