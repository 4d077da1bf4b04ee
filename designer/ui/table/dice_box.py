"""The box that dice are typed in. It holds the focus while a battle is played."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit


class DiceBox(QLineEdit):
    """Takes the numbers on the dice. Every other key is first offered to `obey`."""

    def __init__(self, obey: Callable[[QKeyEvent], bool]) -> None:
        super().__init__()
        self._obey = obey
        self.setAccessibleName("Dice")
        self.setMaxLength(2000)
        self.setMinimumHeight(30)

    def event(self, event: QEvent) -> bool:
        """Leave Ctrl and a letter to the window's commands. On Linux many would edit the text."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            with_control = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            if with_control and not event.matches(QKeySequence.StandardKey.Paste):
                event.ignore()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._obey(event):
            super().keyPressEvent(event)
