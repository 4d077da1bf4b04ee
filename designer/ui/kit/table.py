"""A read-only table of rows, each standing for something of the caller's."""

from collections.abc import Callable, Sequence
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
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from designer.ui.kit.text import tip
from designer.ui.kit.theme import ink, style

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex

_Role = Qt.ItemDataRole
#: A column that is fitted to its text stops here, so that one long name leaves room for the rest.
_WIDEST_FITTED = 280
_TOP = QModelIndex()
_CELLS = """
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


class RowModel(QAbstractTableModel, Generic[T]):
    def __init__(self, columns: Sequence[Column[T]], parent: QTableView) -> None:
        super().__init__(parent)
        self.columns = columns
        self.rows: Sequence[T] = ()

    def replace(self, rows: Sequence[T]) -> None:
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation != Qt.Orientation.Horizontal or not 0 <= section < len(self.columns):
            return None
        if role == _Role.TextAlignmentRole:
            return _alignment(self.columns[section])
        return self.columns[section].title if role == _Role.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> Any:
        if role not in _ANSWERED or not index.isValid():
            return None
        column, row = self.columns[index.column()], self.rows[index.row()]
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
        """`hint` says what to do when there are no rows."""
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
        style(self, _CELLS)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setResizeContentsPrecision(12)
        for index, column in enumerate(columns):
            if column.wide:
                header.setSectionResizeMode(index, QHeaderView.ResizeMode.Stretch)
        self.activated.connect(lambda index: self.opened.emit(self.rows[index.row()]))

    @property
    def rows(self) -> Sequence[T]:
        return self._model.rows

    def show_rows(self, rows: Sequence[T], selected: Callable[[T], bool] | None = None) -> None:
        scrolled = self.verticalScrollBar().value()
        self._model.replace(rows)
        for index, column in enumerate(self._model.columns):
            if not column.wide:
                self.resizeColumnToContents(index)
                self.setColumnWidth(index, min(self.columnWidth(index), _WIDEST_FITTED))
        self.verticalScrollBar().setValue(scrolled)
        if selected:
            self.select(selected)

    def select(self, wanted: Callable[[T], bool]) -> None:
        self.select_lines([line for line, row in enumerate(self.rows) if wanted(row)])

    def select_lines(self, lines: Sequence[int]) -> None:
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

    def selected(self) -> list[T]:
        lines = sorted(index.row() for index in self.selectionModel().selectedRows())
        return [self.rows[line] for line in lines]

    def current(self) -> T | None:
        return next(iter(self.selected()), None)

    def as_text(self) -> list[list[str]]:
        columns = self._model.columns
        return [[c.title for c in columns], *([c.text(row) for c in columns] for row in self.rows)]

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
