"""A table for sentences, which must be read to their end in however narrow a pane."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect, Qt, Signal

from designer.ui.kit.objects import timer
from designer.ui.kit.tables.table import Column, T, Table

#: What a cell's margins take of its width and height.
_ACROSS, _DOWN = 14, 8


class WrappingTable(Table[T]):
    """A row grows by as many lines as its text needs."""

    #: The rows have been given their heights.
    fitted = Signal()

    def __init__(self, name: str, columns: Sequence[Column[T]], hint: str = "") -> None:
        super().__init__(name, columns, hint)
        self._columns = columns
        self.setWordWrap(True)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        # A stretched column tells of its new width before it has it.
        self._fit_soon = timer(self, 0, self._fit_rows, once=True)
        self.horizontalHeader().sectionResized.connect(lambda: self._fit_soon.start())

    def show_rows(self, rows: Sequence[T], selected: Callable[[T], bool] | None = None) -> None:
        super().show_rows(rows, selected)
        self._fit_rows()

    def full_height(self) -> int:
        """The height at which all its rows are on show."""
        return self.height_for(0) + self.verticalHeader().length()

    def _fit_rows(self) -> None:
        metrics, least = self.fontMetrics(), self.verticalHeader().defaultSectionSize()
        rooms = [
            (column, QRect(0, 0, self.columnWidth(place) - _ACROSS, 0))
            for place, column in enumerate(self._columns)
            if not column.numeric
        ]
        for line in range(len(self.rows)):
            boxes = (
                metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, column.text(self.row_on(line)))
                for column, room in rooms
            )
            self.setRowHeight(line, max(least, *(box.height() + _DOWN for box in boxes)))
        self.fitted.emit()
