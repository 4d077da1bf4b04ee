"""A read-only table of rows, each standing for something of the caller's. Its headings sort it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Generic, TypeVar

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from designer.exchange.spreadsheet import Figures
from designer.ui.kit.tables.cell_order import cell_key
from designer.ui.kit.text import tip
from designer.ui.kit.theme import ink, style

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex

_Role = Qt.ItemDataRole
#: A column that is fitted to its text stops here, so that one long name leaves room for the rest.
_WIDEST_FITTED = 280
_CELL_PADDING = 15
_TOP = QModelIndex()
_UNSORTED = -1
CELLS = """
QTableView::item {{ padding: 0 4px; border: none; }}
QTableView::item:selected {{ background: {ink.accent}; color: {ink.page}; }}
QHeaderView::section {{
    background: {ink.page}; color: {ink.faint}; padding: 2px 6px;
    border: none; border-bottom: 1px solid {ink.rule};
}}
"""


@dataclass(frozen=True)
class Column(Generic[T]):
    title: str
    #: Called only for the rows on show, so a table of thousands costs no more than a short one.
    text: Callable[[T], str]
    numeric: bool = False
    #: Whether it takes the spare width.
    wide: bool = False
    #: A name in `Ink` to write the cell in, or "".
    colour: Callable[[T], str] | None = None
    #: What to sort by, where the text would not do, as with a date.
    order: Callable[[T], Any] | None = None
    #: The heading's tooltip.
    meaning: str = ""

    def key(self, row: T) -> Any:
        return self.order(row) if self.order else cell_key(self.text(row), numeric=self.numeric)


class RowModel(QAbstractTableModel, Generic[T]):
    def __init__(self, columns: Sequence[Column[T]], parent: QTableView) -> None:
        super().__init__(parent)
        self.columns = columns
        self.rows: Sequence[T] = ()
        #: For each line from the top, its place in `rows`.
        self.places: Sequence[int] = ()

    def replace(self, rows: Sequence[T], places: Sequence[int]) -> None:
        self.beginResetModel()
        self.rows, self.places = rows, places
        self.endResetModel()

    def row_on(self, line: int) -> T:
        return self.rows[self.places[line]]

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation != Qt.Orientation.Horizontal or not 0 <= section < len(self.columns):
            return None
        if role == _Role.TextAlignmentRole:
            return _alignment(self.columns[section])
        if role == _Role.ToolTipRole:
            return tip(self.columns[section].meaning)
        return self.columns[section].title if role == _Role.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> Any:
        if role not in _ANSWERED or not index.isValid():
            return None
        column, row = self.columns[index.column()], self.row_on(index.row())
        if role == _DISPLAY:
            return column.text(row)
        if role == _Role.ToolTipRole:
            return tip(column.text(row))
        if role == _Role.TextAlignmentRole:
            return _alignment(column)
        colour = column.colour and column.colour(row)
        return QColor(getattr(ink(), colour)) if colour else None


# Plain numbers, since a view asks for every role of every cell and enums compare slowly.
_DISPLAY = int(_Role.DisplayRole)
_ANSWERED = {
    _DISPLAY,
    *map(int, (_Role.ToolTipRole, _Role.TextAlignmentRole, _Role.ForegroundRole)),
}


def _alignment(column: Column[Any]) -> int:
    side = Qt.AlignmentFlag.AlignRight if column.numeric else Qt.AlignmentFlag.AlignLeft
    return int(side | Qt.AlignmentFlag.AlignVCenter)


class Table(QTableView, Generic[T]):
    #: Not sent when `show_rows` or `select` changes the selection.
    picked = Signal()
    #: With the row that was double-clicked, or entered.
    opened = Signal(object)

    def __init__(
        self, name: str, columns: Sequence[Column[T]], hint: str = "", *, several: bool = False
    ) -> None:
        """Make an empty table. `hint` says what to do when there are no rows."""
        super().__init__()
        self.hint = hint
        self._model = RowModel(columns, self)
        self._quiet = False
        self.setModel(self._model)
        self.setAccessibleName(name)
        modes = QAbstractItemView.SelectionMode
        self.setSelectionMode(modes.ExtendedSelection if several else modes.SingleSelection)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        style(self, CELLS)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        # With the table's own selection, each heading would go through every row as it is painted.
        header.setSelectionModel(QItemSelectionModel(self._model, header))
        header.setResizeContentsPrecision(12)
        header.setSortIndicator(_UNSORTED, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorClearable(True)
        header.sortIndicatorChanged.connect(self._sort_again)
        for index, column in enumerate(columns):
            if column.wide:
                header.setSectionResizeMode(index, QHeaderView.ResizeMode.Stretch)
            elif (heading := header.sectionSizeHint(index)) > self.columnWidth(index):
                self.setColumnWidth(index, heading)
        self.verticalScrollBar().valueChanged.connect(self._widen_figures)
        self.activated.connect(lambda index: self.opened.emit(self._model.row_on(index.row())))

    @property
    def rows(self) -> Sequence[T]:
        """The rows in the order that they were given, however they are sorted on the screen."""
        return self._model.rows

    def row_on(self, line: int) -> T:
        """The row that is shown so many lines from the top."""
        return self._model.row_on(line)

    def show_rows(self, rows: Sequence[T], selected: Callable[[T], bool] | None = None) -> None:
        scrolled = self.verticalScrollBar().value()
        self._model.replace(rows, self.sorted_places(rows))
        for index, column in enumerate(self._model.columns):
            if not column.wide:
                self.resizeColumnToContents(index)
                self.setColumnWidth(index, min(self.columnWidth(index), _WIDEST_FITTED))
        self.verticalScrollBar().setValue(scrolled)
        self._widen_figures()
        if selected:
            self.select(selected)

    def setColumnHidden(self, column: int, hide: bool) -> None:
        """Hide or show a column. One that comes back is fitted, as it was not while hidden."""
        if hide != self.isColumnHidden(column):
            super().setColumnHidden(column, hide)
            if not (hide or self._model.columns[column].wide):
                self.resizeColumnToContents(column)

    def height_for(self, lines: int) -> int:
        """The height at which just so many rows are on show."""
        header = self.horizontalHeader()
        rim = 2 * self.frameWidth() + header.sizeHint().height() * (not header.isHidden())
        return rim + lines * self.verticalHeader().defaultSectionSize()

    def select(self, wanted: Callable[[T], bool]) -> None:
        self.select_places([place for place, row in enumerate(self.rows) if wanted(row)])

    def select_places(self, places: Collection[int]) -> None:
        """Select rows by their places in `rows`."""
        wanted = set(places)
        lines = [line for line, place in enumerate(self._model.places) if place in wanted]
        selection, flags = QItemSelection(), QItemSelectionModel.SelectionFlag
        # Neighbours go in as one span, since Qt is slow with thousands of spans.
        for _, run in groupby(enumerate(lines), lambda each: each[1] - each[0]):
            span = [line for _, line in run]
            selection.select(self._model.index(span[0], 0), self._model.index(span[-1], 0))
        self._quiet = True
        if lines:
            self.selectionModel().setCurrentIndex(self._model.index(lines[0], 0), flags.NoUpdate)
        self.selectionModel().select(selection, flags.ClearAndSelect | flags.Rows)
        self._quiet = False

    def selected_lines(self) -> list[int]:
        spans = self.selectionModel().selection().toList()
        return sorted({line for span in spans for line in range(span.top(), span.bottom() + 1)})

    def selected_places(self) -> list[int]:
        return [self._model.places[line] for line in self.selected_lines()]

    def selected(self) -> list[T]:
        return [self.rows[place] for place in self.selected_places()]

    def current(self) -> T | None:
        return next(map(self._model.row_on, self.selected_lines()), None)

    def as_text(self) -> list[list[str]]:
        columns, rows = self._model.columns, map(self._model.row_on, range(len(self.rows)))
        cells = ([(Figures if c.numeric else str)(c.text(row)) for c in columns] for row in rows)
        return [[c.title for c in columns], *cells]

    def sort_keys(self, rows: Sequence[T], column: Column[T]) -> Sequence[Any]:
        return [column.key(row) for row in rows]

    def sorted_places(self, rows: Sequence[T]) -> Sequence[int]:
        header, places = self.horizontalHeader(), range(len(rows))
        if not rows or not 0 <= header.sortIndicatorSection() < len(self._model.columns):
            return places
        keys = self.sort_keys(rows, self._model.columns[header.sortIndicatorSection()])
        downward = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        return sorted(places, key=keys.__getitem__, reverse=downward)

    def _sort_again(self, column: int) -> None:
        # Only while it is sorted, since Qt keeps room for the arrow in every heading.
        self.horizontalHeader().setSortIndicatorShown(column != _UNSORTED)
        chosen, across = self.selected_places(), self.horizontalScrollBar().value()
        self.show_rows(self.rows)
        self.select_places(chosen)
        self.scrollToTop()
        self.horizontalScrollBar().setValue(across)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._widen_figures()

    def _widen_figures(self) -> None:
        """Widen each column of figures to the rows now in sight, as a cut number would mislead."""
        if not (self.rows and self.isVisible()):
            return
        top, bottom = max(0, self.rowAt(0)), self.rowAt(self.viewport().height() - 1)
        rows = [self.row_on(line) for line in range(top, bottom + 1 or len(self.rows))]
        for index, column in enumerate(self._model.columns):
            if column.numeric and not (column.wide or self.isColumnHidden(index)):
                longest = max(map(column.text, rows), key=len, default="")
                wanted = self.fontMetrics().horizontalAdvance(longest) + _CELL_PADDING
                if self.columnWidth(index) < wanted <= _WIDEST_FITTED:
                    self.setColumnWidth(index, wanted)

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if not self._quiet:
            self.picked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(ink().faint))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(12, 4, -12, -4), flags, self.hint)
