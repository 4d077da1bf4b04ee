"""A catalogue table as a spreadsheet: a cursor, cells to type in, and names that stay in sight."""

from PySide6.QtCore import QItemSelectionModel, QModelIndex, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QHeaderView, QTableView, QWidget

from designer.exchange.rule_tables.sheet import Selection
from designer.exchange.rule_tables.writing import cell_for
from designer.model.values import Value
from designer.ui.kit.forms.notation import own_notation
from designer.ui.kit.keyboard.keys import ENTER
from designer.ui.kit.tables.table import CELLS, Index
from designer.ui.kit.theme import style
from designer.ui.rules.cell_delegate import MARK_ROOM, PADDING, CellDelegate
from designer.ui.rules.grid_model import GridModel

_Key, _Move = Qt.Key, QAbstractItemView.CursorAction
_MOVES = {
    **dict.fromkeys((*ENTER, _Key.Key_Down), _Move.MoveDown),
    _Key.Key_Up: _Move.MoveUp,
    _Key.Key_Left: _Move.MoveLeft,
    _Key.Key_Right: _Move.MoveRight,
    _Key.Key_Tab: _Move.MoveNext,
    _Key.Key_Backtab: _Move.MovePrevious,
}
_WIDEST_COLUMN, _ROWS_MEASURED = 220, 40


class EntryGrid(QTableView):
    #: With the key of the entry that the cursor has moved to.
    picked = Signal(object)

    def __init__(self, cells: GridModel) -> None:
        super().__init__()
        self.cells, self._quiet, self._fitted = cells, False, False
        self._delegate = CellDelegate(self, cells)
        # It lies over the first column once that has scrolled away.
        self._names = QTableView(self)
        for view in (self._names, self):
            self._set_up(view)
        self._freeze_names()
        self.setAccessibleName(cells.table.declared.label)
        self.setSelectionMode(self.SelectionMode.ContiguousSelection)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        header = self.horizontalHeader()
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorClearable(True)
        header.sortIndicatorChanged.connect(self._sort)
        self._delegate.left_by.connect(self._leave_cell)

    def show_entry(self, entry_id: str) -> None:
        """Fit the columns, and bring the cursor to this entry's row."""
        self._fit_columns()
        row = [each.id for each in self.cells.rows].index(entry_id)
        index = self.cells.index(row, max(self.currentIndex().column(), 0))
        if index != self.currentIndex():
            self._quiet = True
            self._put_cursor(index)
            self._quiet = False

    def whole_height(self) -> int:
        """The height at which every row is on show, with room for a scroll bar under them."""
        bars = self.horizontalHeader(), self.horizontalScrollBar()
        rows = self.cells.rowCount() * self.verticalHeader().defaultSectionSize()
        return rows + sum(each.sizeHint().height() for each in bars) + 2 * self.frameWidth()

    def selection(self) -> Selection:
        rows, columns = self._spans()
        names = [entry.name for entry in self.cells.rows[rows.start :]]
        return Selection(names, columns.start, len(rows), len(columns))

    def selected_cells(self, *, headed: bool = False) -> list[list[Value]]:
        """The selected cells. With headings they have their names too, so they paste anywhere."""
        (rows, span), cells, notation = self._spans(), self.cells, own_notation()
        columns = sorted({0, *span}) if headed else span
        block = [
            [cell_for(cells.fields[c], cells.cell(row, c).value, notation) for c in columns]
            for row in rows
            if row < len(cells.rows)
        ]
        return [[cells.fields[c].label for c in columns], *block] if headed else block

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and self.state() != self.State.EditingState:
            self.edit(self.currentIndex())
        elif (
            event.key() == _Key.Key_Space and event.modifiers() == Qt.KeyboardModifier.ShiftModifier
        ):
            self.selectRow(self.currentIndex().row())
        elif event.key() == _Key.Key_Escape:
            QWidget.focusNextPrevChild(self, True)
        else:
            super().keyPressEvent(event)
            self._delegate.overtyping = bool(event.text())

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Let Tab leave by the last cell, and Shift+Tab by the first. Qt would go round."""
        cursor = self.currentIndex()
        target = self.moveCursor(
            _Move.MoveNext if forward else _Move.MovePrevious, Qt.KeyboardModifier.NoModifier
        )
        here, there = (cursor.row(), cursor.column()), (target.row(), target.column())
        if not target.isValid() or (there <= here if forward else there >= here):
            return QWidget.focusNextPrevChild(self, forward)
        self._put_cursor(target)
        return True

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.viewport().update()
        self._names.viewport().update()
        if current.isValid() and not self._quiet and current.row() != previous.row():
            self.picked.emit(self.cells.key_on(current.row()))

    def scrollTo(
        self,
        index: Index,
        hint: QAbstractItemView.ScrollHint = QAbstractItemView.ScrollHint.EnsureVisible,
    ) -> None:
        """Bring a cell into view, and out from under the names."""
        super().scrollTo(index, hint)
        hidden = self.columnWidth(0) - self.visualRect(index).left()
        if index.column() > 0 and hidden > 0:
            self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() - hidden)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Bring the cursor into view. A new grid has no size yet when its row is chosen."""
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())
        self._place_names()

    def _set_up(self, view: QTableView) -> None:
        view.setModel(self.cells)
        view.setItemDelegate(self._delegate if view is self else CellDelegate(self, self.cells))
        style(view, CELLS)
        # The cells rule their own lines, since Qt's vary in width on a screen at 125%.
        view.setShowGrid(False)
        view.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        view.verticalHeader().hide()
        view.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        view.horizontalHeader().setHighlightSections(False)

    def _freeze_names(self) -> None:
        names = self._names
        names.setSelectionModel(self.selectionModel())
        names.setEditTriggers(self.EditTrigger.NoEditTriggers)
        names.setFocusProxy(self)
        names.setFrameShape(QFrame.Shape.NoFrame)
        names.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        names.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        names.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        for column in range(1, len(self.cells.fields)):
            names.hideColumn(column)
        names.hide()
        self.horizontalScrollBar().valueChanged.connect(self._place_names)
        self.verticalScrollBar().valueChanged.connect(names.verticalScrollBar().setValue)
        names.verticalScrollBar().valueChanged.connect(self._follow_names)

    def _follow_names(self, scrolled: int) -> None:
        if self._names.underMouse():
            self.verticalScrollBar().setValue(scrolled)

    def _place_names(self) -> None:
        names, head, edge = self._names, self.horizontalHeader().height(), self.frameWidth()
        names.setColumnWidth(0, self.columnWidth(0))
        names.horizontalHeader().setFixedHeight(head)
        names.setGeometry(edge, edge, self.columnWidth(0), head + self.viewport().height())
        names.setVisible(self.horizontalScrollBar().value() > 0)
        names.verticalScrollBar().setValue(self.verticalScrollBar().value())

    def _fit_columns(self) -> None:
        """Widen each column to its text. None narrows, so the cells stay still under the hand."""
        cells, width = self.cells, self.fontMetrics().horizontalAdvance
        cursor, count = max(self.currentIndex().row(), 0), cells.rowCount()
        rows = {*range(min(count, _ROWS_MEASURED)), cursor, count - 1}
        for column in range(len(cells.fields)):
            texts = {cells.cell(row, column).text for row in rows}
            wanted = min(max(map(width, texts)) + PADDING + MARK_ROOM + 4, _WIDEST_COLUMN)
            least = self.columnWidth(column) if self._fitted else 0
            heading = self.horizontalHeader().sectionSizeHint(column)
            self.setColumnWidth(column, max(wanted, heading, least))
        self._fitted = True
        self._place_names()

    def _spans(self) -> tuple[range, range]:
        """The rows and columns of the selected block, or of the cursor."""
        cursor, spans = self.currentIndex(), self.selectionModel().selection().toList()
        rows = [n for span in spans for n in (span.top(), span.bottom())] or [cursor.row()]
        columns = [n for span in spans for n in (span.left(), span.right())] or [cursor.column()]
        return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)

    def _sort(self, column: int, order: Qt.SortOrder) -> None:
        cursor = self.currentIndex()
        chosen = self.cells.key_on(cursor.row()).id
        self.horizontalHeader().setSortIndicatorShown(column >= 0)
        self.cells.sort(column, order)
        row = next((n for n, entry in enumerate(self.cells.rows) if entry.id == chosen), 0)
        self._put_cursor(self.cells.index(row, max(column, 0)))

    def _leave_cell(self, key: Qt.Key) -> None:
        if self.cells.key_on(self.currentIndex().row()).id:
            self._move_on(key)
        else:
            # After the new row has been added.
            QTimer.singleShot(0, self, lambda: self._move_on(key))

    def _move_on(self, key: Qt.Key) -> None:
        """Go where the key that ended an edit leads. Enter stays by a change that is held."""
        cursor = self.currentIndex()
        refused = self.cells.is_held_back(cursor.row())
        target = self.moveCursor(_MOVES[key], Qt.KeyboardModifier.NoModifier)
        if target.isValid() and not (refused and key in ENTER):
            self._put_cursor(target)

    def _put_cursor(self, index: QModelIndex) -> None:
        flags = QItemSelectionModel.SelectionFlag
        self.selectionModel().setCurrentIndex(index, flags.ClearAndSelect)
