"""The figures under the pointer, in a little window of their own that no plot's edge can cut."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QLabel, QWidget

_GAP = 16


class ReadOut(QLabel):
    def __init__(self, plot: QWidget) -> None:
        super().__init__(plot, Qt.WindowType.ToolTip | Qt.WindowType.WindowTransparentForInput)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setMargin(5)

    def show_beside(self, pointer: QPoint, words: str) -> None:
        """Stand below and right of the pointer, or on whichever side the screen has room."""
        self.setText(words)
        self.adjustSize()
        screen, place = (
            self.parentWidget().screen().availableGeometry(),
            pointer + QPoint(_GAP, _GAP),
        )
        if place.x() + self.width() > screen.right():
            place.setX(pointer.x() - _GAP - self.width())
        if place.y() + self.height() > screen.bottom():
            place.setY(max(screen.top(), pointer.y() - _GAP - self.height()))
        self.move(place)
        self.show()
