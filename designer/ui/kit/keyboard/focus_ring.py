"""A plain mark of where Tab has gone. The style's own is faint on lists, and absent on figures."""

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from designer.drawing.strokes import pen
from designer.ui.kit.theme import ink


class FocusRing(QWidget):
    """A ring that lies over a control until that loses the focus."""

    def __init__(self, control: QWidget) -> None:
        super().__init__(control)
        # A label's text runs up to its edge.
        self._thickness = 1 if isinstance(control, QLabel) else 2
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.resize(control.size())
        control.installEventFilter(self)
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.resize(self.parentWidget().size())
        elif event.type() == QEvent.Type.FocusOut:
            self.hide()
            self.deleteLater()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        inset = self._thickness / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(ink().accent, self._thickness))
            painter.drawRoundedRect(
                QRectF(self.rect()).adjusted(inset, inset, -inset, -inset), 3, 3
            )
