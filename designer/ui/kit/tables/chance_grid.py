"""Chances of winning as coloured cells that can be chosen."""

from collections.abc import Sequence
from textwrap import fill

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem

from designer.drawing.ink import washed
from designer.sim.statistics import Chance
from designer.ui.kit.text import tip
from designer.ui.kit.theme import ink

_NOTABLE_DRAWS = 0.1
_FEWEST_LETTERS = 10


class ChanceGrid(QTableWidget):
    #: With the row and column of a cell that has a chance in it.
    chosen = Signal(int, int)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
            header.setMinimumSectionSize(20)
        self._to_fold: Sequence[str] = ()
        self.horizontalHeader().sectionResized.connect(self._fold)
        self.cellClicked.connect(self._choose)
        self.cellActivated.connect(self._choose)

    def lay_out(self, rows: Sequence[str], columns: Sequence[str], *, fold: bool = False) -> None:
        """Empty the grid, and give it these headings. With `fold`, the columns' are kept to fit."""
        self._to_fold = ()
        self.clear()
        self.setRowCount(len(rows))
        self.setColumnCount(len(columns))
        self.setVerticalHeaderLabels(rows)
        self.setHorizontalHeaderLabels(columns)
        self._to_fold = columns if fold else ()
        self._fold()

    def show_chance(self, row: int, column: int, win: Chance, loss: Chance, words: str) -> None:
        """Fill a cell, coloured by wins less losses.

        `words` are for the tooltip and a screen reader.
        """
        draw, colours = Chance(win.runs - win.count - loss.count, win.runs), ink()
        drawn = f"\n={_percent(draw)}" if draw.value >= _NOTABLE_DRAWS else ""
        item = QTableWidgetItem(_percent(win) + drawn)
        item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        lead = win.value - loss.value
        item.setBackground(washed(colours.series[lead < 0], min(0.7, 0.8 * abs(lead))))
        item.setForeground(QColor(colours.text))
        item.setToolTip(tip(words))
        item.setData(Qt.ItemDataRole.AccessibleTextRole, words)
        self.setItem(row, column, item)

    def _fold(self) -> None:
        if self._to_fold:
            # Words run a little narrower than as many digits.
            letters = self.columnWidth(0) / (0.9 * self.fontMetrics().horizontalAdvance("0"))
            width = max(_FEWEST_LETTERS, int(letters))
            folded = [fill(each, width, break_long_words=False) for each in self._to_fold]
            self.setHorizontalHeaderLabels(folded)

    def _choose(self, row: int, column: int) -> None:
        if self.item(row, column):
            self.chosen.emit(row, column)


def _percent(chance: Chance) -> str:
    """Halves are rounded down, or opposite cells could show 101% between them."""
    return f"{(200 * chance.count + chance.runs - 1) // (2 * chance.runs)}%"
