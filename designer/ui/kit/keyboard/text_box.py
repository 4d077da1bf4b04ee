"""The box for a line of text that is stored when it is left."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget


def takes_back(box: QWidget, event: QKeyEvent) -> bool:
    """Whether the key gives up what is half typed. In a dialog, Esc is the dialog's."""
    return event.key() == Qt.Key.Key_Escape and not isinstance(box.window(), QDialog)


class TextBox(QLineEdit):
    """A line of text. Esc puts back what it held before the typing began."""

    def __init__(self) -> None:
        super().__init__()
        self._settled = ""
        self.editingFinished.connect(self._settle)

    def setText(self, text: str | None) -> None:
        super().setText(text or "")
        self._settle()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if takes_back(self, event) and self.text() != self._settled:
            self.setText(self._settled)
            self.selectAll()
        else:
            super().keyPressEvent(event)

    def _settle(self) -> None:
        self._settled = self.text()
