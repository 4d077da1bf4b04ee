"""The fields of one entry in reading order, each with its origin beside it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QLayout, QWidget

from designer.model.catalogue import Entry, Table
from designer.model.fields import NUMBERS, Field, Kind
from designer.model.values import Value
from designer.model.words import sentence
from designer.ui.kit.forms.editors import FieldEditor, editor_for
from designer.ui.kit.layout import panel, row
from designer.ui.kit.text import label, restate, tip
from designer.ui.kit.theme import style
from designer.ui.rules.form_parts import Block, blocks, heads
from designer.ui.rules.marks import field_help, mark_for, provenance

_MOST_COLUMNS = 4
_GAP = 4
_OUTLINE = "#block {{ border: 1px solid {ink.rule}; border-radius: 6px; }}"


class EntryForm(QWidget):
    """Fills its width with as many columns of fields as fit, read across and then down."""

    #: A field's key and what was typed in it, not yet checked.
    edited = Signal(str, object)

    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table = table
        self.editors: dict[str, FieldEditor] = {}
        self.marks: dict[str, QLabel] = {}
        self._shown: dict[str, tuple[str, Value]] = {}
        #: Each a caption and its box, or a small grid alone.
        self._parts = [self._part(block) for block in blocks(table.fields)]
        self._columns = 0
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(_GAP)
        self._grid.setVerticalSpacing(4)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)
        self._grid.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self._arrange(1)

    def show_entry(
        self, entry: Entry, stock: Entry | None, held: Mapping[str, Value], fault: str
    ) -> None:
        """Show an entry's values. `held` has what is typed but not applied, and `fault` why not."""
        for field in self.table.fields:
            key = field.key
            shown = entry.id, held.get(key, entry.values[key])
            # A box that is being typed in is left alone, unless its own value has changed.
            if self._shown.get(key) != shown:
                self._shown[key] = shown
                self.editors[key].show_value(shown[1])
            sign, colour = mark_for(key, entry, held, fault)
            restate(self.marks[key], sign, colour)
            self.marks[key].setToolTip(tip(provenance(field, entry, stock)))

    def minimumSizeHint(self) -> QSize:
        """As narrow as one column, so that it can be made to give up the others."""
        grids = [part[0].sizeHint().width() for part in self._parts if len(part) == 1]
        return QSize(max([self._width_in(1), *grids]), self._grid.sizeHint().height())

    def sizeHint(self) -> QSize:
        return self._grid.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        fitting = (n for n in range(_MOST_COLUMNS, 1, -1) if self._width_in(n) <= self.width())
        self._arrange(next(fitting, 1))

    def _places(self, columns: int) -> list[tuple[int, int]]:
        """The line and column of each part. A small grid has lines to itself."""
        places, count = [], 0
        for part in self._parts:
            if len(part) == 1:
                count += -count % columns
            places.append(divmod(count, columns))
            count += columns if len(part) == 1 else 1
        return places

    def _width_in(self, columns: int) -> int:
        widths: dict[int, int] = {}
        for part, (_, column) in zip(self._parts, self._places(columns), strict=True):
            for place, widget in enumerate(part if len(part) > 1 else (), start=2 * column):
                widths[place] = max(widths.get(place, 0), widget.sizeHint().width() + _GAP)
        return sum(widths.values())

    def _arrange(self, columns: int) -> None:
        if columns == self._columns:
            return
        self._columns, left = columns, Qt.AlignmentFlag.AlignLeft
        while self._grid.takeAt(0):
            pass
        for part, (line, column) in zip(self._parts, self._places(columns), strict=True):
            if len(part) == 1:
                self._grid.addWidget(part[0], line, 0, 1, 2 * columns, left)
            else:
                self._grid.addWidget(part[0], line, 2 * column)
                self._grid.addWidget(part[1], line, 2 * column + 1, left)
        self.updateGeometry()

    def _part(self, block: Block) -> tuple[QWidget, ...]:
        if len(block) == 1:
            (field,) = block[0]
            caption = label(field.label)
            caption.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            caption.setToolTip(tip(field_help(field)))
            return caption, self._box(field)
        card = QFrame()
        card.setObjectName("block")
        style(card, _OUTLINE)
        grid = QGridLayout(card)
        grid.setContentsMargins(8, 3, 2, 5)
        grid.setVerticalSpacing(2)
        for column, field in enumerate(block[0], start=1):
            grid.addWidget(label(sentence(heads(field)[1]), "faint"), 0, column)
        for line, fields in enumerate(block, start=1):
            grid.addWidget(label(heads(fields[0])[0]), line, 0)
            for column, field in enumerate(fields, start=1):
                grid.addWidget(self._box(field), line, column, Qt.AlignmentFlag.AlignLeft)
        return (card,)

    def _box(self, field: Field) -> QWidget:
        """The field's editor, no wider than its values, and its mark."""
        # Numbers are typed as text: a spin box would turn 0 crew into 1 without a word.
        kind = Kind.TEXT if field.kind in NUMBERS else field.kind
        editor = editor_for(replace(field, kind=kind, help=field_help(field)))
        editor.edited.connect(partial(self._report, field.key))
        width = self.fontMetrics().horizontalAdvance
        if field.kind is Kind.FLAG:
            editor.control.setProperty("text", "")
        elif field.kind is Kind.CHOICE:
            editor.control.setFixedWidth(max(width(text) for _, text in field.choices) + 32)
        else:
            short = field.kind is Kind.WHOLE and field.most < 10_000
            editor.control.setFixedWidth(width("0" * (4 if short else 8)) + 14)
        mark = label()
        mark.setFixedWidth(width("0") * 3)
        self.editors[field.key], self.marks[field.key] = editor, mark
        return panel(row(editor, mark, spacing=3))

    def _report(self, key: str, typed: Value) -> None:
        self._shown.pop(key, None)
        self.edited.emit(key, typed)
