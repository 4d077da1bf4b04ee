"""Showing a long record a part at a time."""

from collections.abc import Callable

from PySide6.QtWidgets import QPushButton

PAGE = 100


class EarlierButton(QPushButton):
    """Holds how many of the latest rows to read, and is on show while there may be more."""

    def __init__(self, read_again: Callable[[], object]) -> None:
        super().__init__("Show earlier entries")
        self.limit = PAGE
        self._read_again = read_again
        self.clicked.connect(self._show_more)

    def start_over(self) -> None:
        self.limit = PAGE
        self._read_again()

    def follow(self, rows_read: int) -> None:
        self.setVisible(rows_read == self.limit)

    def _show_more(self) -> None:
        self.limit *= 4
        self._read_again()
