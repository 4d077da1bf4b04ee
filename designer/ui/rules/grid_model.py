"""The cells of one catalogue table: a row for each entry, and a column for each field."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt, Signal

from designer.exchange.rule_tables.headings import NAME
from designer.model.catalogue import Entry
from designer.model.collation import sort_key
from designer.model.fields import NUMBERS, Field
from designer.model.values import Value
from designer.rules.homebrew import EntryKey
from designer.ui.kit.tables.table import Index
from designer.ui.kit.text import tip
from designer.ui.rules.amendments import Amendment
from designer.ui.rules.marks import AT_FAULT, Mark, field_help, mark_for, provenance

NEW_ROW = "Type or paste a new row"

_SHORT_LABEL = 6
_TOP = QModelIndex()
_NOTHING_HELD = Amendment()
# Plain numbers, since a view asks for every role of every cell and enums compare slowly.
_DISPLAY, _TIP = int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.ToolTipRole)


class Cell(NamedTuple):
    #: What is held for it, or else what is stored.
    value: Value
    text: str
    mark: Mark


class GridModel(QAbstractTableModel):
    """Shows the entries and what is held for them. It stores nothing: it reports what is typed."""

    #: With the entry's key, the field's key and the value. A new row's key has no id.
    typed = Signal(object, str, object)

    def __init__(
        self, table: EntryKey, held: Mapping[EntryKey, Amendment], parent: QObject
    ) -> None:
        super().__init__(parent)
        self.table, self._held = table, held
        self.fields = (NAME, *table.declared.fields)
        #: As they are on the screen. A table that can grow has a blank row after them.
        self.rows: list[Entry] = []
        self._spare_rows = int(table.declared.extensible)
        self._entries: Mapping[str, Entry] = {}
        self._sorted_by, self._downward = -1, False

    def show_entries(self, entries: Mapping[str, Entry]) -> None:
        """Show these entries. An edit leaves the rows in order, and the cursor where it is."""
        same_rows, self._entries = entries.keys() == self._entries.keys(), entries
        if same_rows:
            self.rows = [entries[each.id] for each in self.rows]
            last = self.index(len(self.rows) - 1, len(self.fields) - 1)
            self.dataChanged.emit(self.index(0, 0), last)
        else:
            self._arrange()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorted_by, self._downward = column, order == Qt.SortOrder.DescendingOrder
        self._arrange()

    def key_on(self, row: int) -> EntryKey:
        return self.table._replace(id=self.rows[row].id if row < len(self.rows) else "")

    def is_held_back(self, row: int) -> bool:
        """Whether the row has a change that is unsound or harmful."""
        held = self._held.get(self.key_on(row), _NOTHING_HELD)
        return bool(held.fault or held.harm)

    def cell(self, row: int, column: int) -> Cell:
        if row == len(self.rows):
            return Cell("", "" if column else NEW_ROW, Mark("", "faint"))
        entry, field = self.rows[row], self.fields[column]
        held = self._held.get(self.key_on(row), _NOTHING_HELD)
        value = held.typed.get(field.key, _stored(entry, field))
        return Cell(value, field.show(value), mark_for(field.key, entry, held.typed, held.fault))

    def heading(self, column: int) -> str:
        """The column's label on two lines: cut at its comma, or where that makes it narrowest."""
        label = self.fields[column].label
        if ", " in label or len(label) <= _SHORT_LABEL:
            return label.replace(", ", ",\n", 1)
        words = label.split()
        ways = ((" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(len(words)))
        return "\n".join(min(ways, key=lambda lines: max(map(len, lines)))).strip()

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.rows) + self._spare_rows

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.fields)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flag = Qt.ItemFlag
        if not index.isValid() or (index.row() == len(self.rows) and index.column()):
            return flag.NoItemFlags
        return flag.ItemIsEnabled | flag.ItemIsSelectable | flag.ItemIsEditable

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation != Qt.Orientation.Horizontal or not 0 <= section < len(self.fields):
            return None
        if role == Qt.ItemDataRole.TextAlignmentRole:
            sides = Qt.AlignmentFlag
            side = sides.AlignRight if self.fields[section].kind in NUMBERS else sides.AlignLeft
            return int(side | sides.AlignBottom)
        if role == _TIP:
            return tip(field_help(self.fields[section]))
        return self.heading(section) if role == _DISPLAY else None

    def data(self, index: Index, role: int = 0) -> Any:
        if role == _DISPLAY and index.isValid():
            return self.cell(index.row(), index.column()).text
        if role == _TIP and 0 <= index.row() < len(self.rows):
            return tip(self._about(index.row(), index.column()))
        return None

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        if index.isValid():
            self.typed.emit(self.key_on(index.row()), self.fields[index.column()].key, value)
        return index.isValid()

    def _about(self, row: int, column: int) -> str:
        key, entry, cell = self.key_on(row), self.rows[row], self.cell(row, column)
        if cell.mark.sign == AT_FAULT:
            return key.declared.with_label(self._held[key].fault)
        if not column:
            return cell.text
        field = self.fields[column]
        blank = "" if cell.text else f"It is blank. {field.help}\n"
        return blank + provenance(field, entry, key.stock)

    def _arrange(self) -> None:
        self.beginResetModel()
        self.rows = list(self._entries.values())
        if 0 <= self._sorted_by < len(self.fields):
            self.rows.sort(key=self._order, reverse=self._downward)
        self.endResetModel()

    def _order(self, entry: Entry) -> tuple[bool, Any]:
        field = self.fields[self._sorted_by]
        value = _stored(entry, field)
        return (True, sort_key(field.show(value))) if isinstance(value, str) else (False, value)


def _stored(entry: Entry, field: Field) -> Value:
    return entry.name if field is NAME else entry.values[field.key]
