"""Showing a long record a part at a time."""

from collections.abc import Callable

from PySide6.QtWidgets import QPushButton

PAGE = 100
_LONGEST_NAME = 24


def clipped(name: str) -> str:
    """So that a long name leaves room for the entry beside it."""
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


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
