"""Chances of winning as coloured cells that can be chosen."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QFrame,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
)

from designer.drawing.ink import washed
from designer.drawing.strokes import around, write
from designer.sim.statistics import Chance
from designer.ui.kit.flat_style import Option, rounded
from designer.ui.kit.tables.table import Index
from designer.ui.kit.text import folded, tip
from designer.ui.kit.theme import ink

_NOTABLE_DRAWS = 0.1
#: The figures grow with their cells, up to this many times the usual size of type.
_LARGEST_FIGURE = 1.8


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
        self.setShowGrid(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setItemDelegate(_Tile(self))
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
            header.setMinimumSectionSize(20)
        self._columns: Sequence[str] = ()
        self._short: Sequence[str] = ()
        self.cellClicked.connect(self._choose)
        self.cellActivated.connect(self._choose)

    def lay_out(
        self, rows: Sequence[str], columns: Sequence[str], short: Sequence[str] = ()
    ) -> None:
        """Empty the grid, and give it these headings.

        The columns' are folded to fit, and give way to the `short` ones if a word is too long.
        """
        self._columns = ()
        self.clear()
        self.setRowCount(len(rows))
        self.setColumnCount(len(columns))
        self.setVerticalHeaderLabels(rows)
        self._columns, self._short = columns, short
        self._fold()

    def show_chance(self, row: int, column: int, win: Chance, loss: Chance, words: str) -> None:
        """Fill a cell, coloured by wins less losses.

        `words` are for the tooltip and a screen reader.
        """
        draw, colours = Chance(win.runs - win.count - loss.count, win.runs), ink()
        drawn = f"\n={_percent(draw)}" if draw.value >= _NOTABLE_DRAWS else ""
        item = QTableWidgetItem(_percent(win) + drawn)
        lead = win.value - loss.value
        item.setBackground(washed(colours.series[lead < 0], min(0.55, 0.62 * abs(lead) ** 0.75)))
        item.setToolTip(tip(words))
        item.setData(Qt.ItemDataRole.AccessibleTextRole, words)
        self.setItem(row, column, item)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fold()

    def _fold(self) -> None:
        if not self._columns:
            return
        room, metrics = self.viewport().width() // len(self._columns) - 6, self.fontMetrics()
        headings = [folded(each, metrics, room) for each in self._columns]
        crowded = any(metrics.size(0, each).width() > room for each in headings)
        self.setHorizontalHeaderLabels(self._short if crowded and self._short else headings)

    def _choose(self, row: int, column: int) -> None:
        if self.item(row, column):
            self.chosen.emit(row, column)


class _Tile(QStyledItemDelegate):
    """A rounded tile with the chance to win, and under it any notable chance of a draw."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell: Option = option
        box = QRectF(cell.rect).adjusted(1, 1, -1, -1)
        if text := index.data():
            rounded(painter, box, washed(ink().faint, 0.06))
            rounded(painter, box, index.data(Qt.ItemDataRole.BackgroundRole).color())
            self._write(
                painter, box, text, QSizeF(cell.widget.columnWidth(0), cell.widget.rowHeight(0))
            )
        else:
            rounded(painter, box, washed(ink().faint, 0), washed(ink().rule, 0.5))
        if cell.state & QStyle.StateFlag.State_HasFocus:
            rounded(painter, box, washed(ink().text, 0), ink().accent)

    def _write(self, painter: QPainter, box: QRectF, text: str, room: QSizeF) -> None:
        """Write what fits the `room` that all tiles have. The tooltip has the rest."""
        usual, width = painter.fontInfo().pixelSize(), painter.fontMetrics().horizontalAdvance
        win, _, draw = text.partition("\n")
        if room.width() < width("100%") + 4:
            win = win.removesuffix("%")
        spellings = (draw.replace("=", "draw "), draw) if room.height() > 2.3 * usual else ()
        draw = next((each for each in spellings if width(each) < box.width()), "")
        size = min(_LARGEST_FIGURE * usual, max(usual, min(room.width(), room.height()) / 4.6))
        line = around(box.center(), box.width(), 1.3 * size)
        line.translate(0, -usual / 2 * bool(draw))
        write(painter, line, win, ink().text, size, bold=room.width() > 4 * usual)
        line = QRectF(box.left(), line.bottom() - 2, box.width(), 1.2 * usual)
        write(painter, line, draw, ink().text, usual - 1)


def _percent(chance: Chance) -> str:
    """Halves are rounded down, or opposite cells could show 101% between them."""
    return f"{(200 * chance.count + chance.runs - 1) // (2 * chance.runs)}%"
