"""One side's ships on a patch of sea."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from designer.model.design import Design
from designer.rules.interface import Ruleset
from designer.ui.kit.flat_style import rounded
from designer.ui.kit.theme import ink
from designer.ui.ship_widgets.thumbnails import paint_thumbnail

_MOST_PICTURED, _NARROWEST = 4, 40


class ShipPictures(QWidget):
    """Shows the first few ships. Those that are `opposed` head left, toward the other side."""

    def __init__(self, name: str, *, opposed: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.designs: Sequence[Design] = ()
        self._rules: Ruleset | None = None
        self._opposed, self._wanted = opposed, QSize(0, 110)

    def show_ships(self, rules: Ruleset, designs: Sequence[Design]) -> None:
        self._rules, self.designs = rules, designs
        self.update()

    def ask_for(self, size: QSize) -> None:
        """Ask for room, but never so as to stop the window from shrinking."""
        self._wanted = size
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return self._wanted

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (self._rules and self.designs) or self.width() < _NARROWEST:
            return
        shown, rim = self.designs[:_MOST_PICTURED], max(3, self.height() // 14)
        across = 1 if len(shown) <= 2 else 2
        room = QRectF(self.rect()).adjusted(rim, rim, -rim, -rim)
        width, height = room.width() / across, room.height() / ceil(len(shown) / across)
        with QPainter(self) as painter:
            rounded(painter, self.rect(), ink().sea)
            if self._opposed:
                painter.translate(self.width(), self.height())
                painter.rotate(180)
            for number, design in enumerate(shown):
                line, place = divmod(number, across)
                box = QRectF(room.left() + place * width, room.top() + line * height, width, height)
                paint_thumbnail(painter, self._rules, design, box)
