"""A table that is quick to fill afresh, and where no long name crowds out the other columns."""

from typing import TypeVar

from PySide6.QtGui import QShowEvent

from designer.ui.kit.tables.table import Table

T = TypeVar("T")

_ROWS_MEASURED, _PADDING = 28, 18
#: In figures. A long name is cut short, to leave room for what stands beside it.
_WIDEST_COLUMN = 20


class BusyTable(Table[T]):
    def sizeHintForColumn(self, column: int) -> int:
        """A column's width, by the text of the rows on show.

        Qt would ask each cell for seven things.
        """
        if not self.isVisible():
            return self.columnWidth(column)
        top, width = self.verticalScrollBar().value(), self.fontMetrics().horizontalAdvance
        places = self._model.places[top : top + _ROWS_MEASURED]
        texts = {self._model.columns[column].text(self.rows[place]) for place in places}
        return min(max(map(width, texts), default=0), width("0") * _WIDEST_COLUMN) + _PADDING

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        for index, column in enumerate(self._model.columns):
            if not column.wide:
                self.resizeColumnToContents(index)
