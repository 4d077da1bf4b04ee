"""Painting one cell of the grid, and editing it in place."""

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from designer.drawing.ink import washed
from designer.drawing.strokes import pen
from designer.exchange.rule_tables.writing import cell_for
from designer.model.fields import NUMBERS, Kind
from designer.model.words import MAX_NAME
from designer.ui.kit.forms.editors import ChoiceBox, as_typed
from designer.ui.kit.forms.notation import own_notation
from designer.ui.kit.keyboard.keys import ENTER
from designer.ui.kit.tables.table import Index
from designer.ui.kit.theme import ink
from designer.ui.rules.grid_model import GridModel

PADDING, MARK_ROOM = 6, 18
_BLANK = "–"

_Key, _Side = Qt.Key, Qt.AlignmentFlag
_LEAVING = (*ENTER, _Key.Key_Tab, _Key.Key_Backtab)
_UP_AND_DOWN, _ACROSS = (_Key.Key_Up, _Key.Key_Down), (_Key.Key_Left, _Key.Key_Right)


class CellDelegate(QStyledItemDelegate):
    #: With the key that ended an edit, which says where to go next.
    left_by = Signal(object)

    def __init__(self, view: QTableView, model: GridModel) -> None:
        super().__init__(view)
        self._view, self._model = view, model
        #: Whether the edit began by typing over the cell. Left and Right then leave it.
        self.overtyping = False

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, column, colours = index.row(), index.column(), ink()
        box: QRect = option.rect  # type: ignore[attr-defined]  # not in the stubs
        cell, cursor = self._model.cell(row, column), self._view.currentIndex()
        # The style has painted a selected cell too dark for its text and mark.
        painter.fillRect(box, QColor(colours.page))
        if self._view.selectionModel().isSelected(index):
            painter.fillRect(box, washed(colours.accent, 0.24))
        elif row == cursor.row():
            painter.fillRect(box, washed(colours.accent, 0.09))
        painter.setPen(QPen(QColor(colours.rule), 0))
        edge = QRectF(box).adjusted(0, 0, -1, -1)
        painter.drawPolyline([edge.bottomLeft(), edge.bottomRight(), edge.topRight()])
        plain = cell.mark.colour == "faint" and row < len(self._model.rows)
        side = _Side.AlignRight if self._model.fields[column].kind in NUMBERS else _Side.AlignLeft
        room = box.adjusted(PADDING, 0, -MARK_ROOM, 0)
        text = painter.fontMetrics().elidedText(
            cell.text or _BLANK * (row < len(self._model.rows)),
            Qt.TextElideMode.ElideRight,
            room.width(),
        )
        painter.setPen(QColor(colours.text if plain else getattr(colours, cell.mark.colour)))
        painter.drawText(room, side | _Side.AlignVCenter, text)
        faded = 0.6 if cell.mark.colour == "faint" else 1
        painter.setPen(washed(getattr(colours, cell.mark.colour), faded))
        painter.drawText(
            box.adjusted(box.width() - MARK_ROOM, 0, 0, 0), _Side.AlignCenter, cell.mark.sign
        )
        if (row, column) == (cursor.row(), cursor.column()) and self._view.hasFocus():
            painter.setPen(pen(colours.accent, 2))
            painter.drawRect(box.adjusted(1, 1, -1, -1))

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        field, self.overtyping = self._model.fields[index.column()], False
        editor: ChoiceBox | QLineEdit
        if field.kind in (Kind.CHOICE, Kind.FLAG):
            editor = ChoiceBox(field.label, field.choices)
            for flag in (True, False) if field.kind is Kind.FLAG else ():
                editor.addItem(field.show(flag), flag)
            editor.view().pressed.connect(lambda: editor.setProperty("clicked", True))
            editor.activated.connect(lambda: self._chosen(editor))
        else:
            editor = QLineEdit()
            editor.setAccessibleName(field.label)
            editor.setMaxLength(MAX_NAME)
        editor.setParent(parent)
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        value = self._model.cell(index.row(), index.column()).value
        if isinstance(editor, ChoiceBox):
            editor.choose(value)
        elif isinstance(editor, QLineEdit) and not editor.isModified():
            field = self._model.fields[index.column()]
            editor.setText(str(cell_for(field, value, own_notation())))

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QComboBox):
            if editor.currentData() != self._model.cell(index.row(), index.column()).value:
                model.setData(index, editor.currentData())
        elif isinstance(editor, QLineEdit) and editor.isModified():
            editor.setModified(False)
            model.setData(index, as_typed(editor.text()))

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """End the edit on the keys that end one in a spreadsheet."""
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            key, is_text = _Key(event.key()), isinstance(editor, QLineEdit)
            across = key in _ACROSS and (self.overtyping or not is_text)
            if key in _LEAVING or across or (key in _UP_AND_DOWN and is_text):
                self._finish(editor)
                self.left_by.emit(key)
                return True
        return super().eventFilter(editor, event)

    def _chosen(self, editor: QWidget) -> None:
        """Store a choice that was clicked. One that is typed may have more letters to come."""
        if editor.property("clicked"):
            self._finish(editor)

    def _finish(self, editor: QObject) -> None:
        self.commitData.emit(editor)
        self.closeEditor.emit(editor)
