"""The fields of one entry, each with its origin beside it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from math import ceil

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from designer.model.catalogue import Entry, Origin, Table
from designer.model.fields import Field, Kind
from designer.model.values import Value
from designer.model.words import figure
from designer.ui.kit.forms.editors import FieldEditor, editor_for
from designer.ui.kit.text import ORIGIN_MEANINGS, label, restate, tip
from designer.ui.rules.marks import HELD, in_words

_NUMBERS = (Kind.WHOLE, Kind.NUMBER)
_MOST_IN_ONE_COLUMN = 10


class EntryForm(QWidget):
    #: A field's key and what was typed in it, not yet checked.
    edited = Signal(str, object)

    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table = table
        self.editors: dict[str, FieldEditor] = {}
        self.marks: dict[str, QLabel] = {}
        self._shown: dict[str, tuple[str, Value]] = {}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        count = len(table.fields)
        lines = count if count <= _MOST_IN_ONE_COLUMN else ceil(count / 2)
        for index, field in enumerate(table.fields):
            column, line = divmod(index, lines)
            for offset, widget in enumerate(self._make(field)):
                grid.addWidget(widget, line, 3 * column + offset)
            grid.setColumnStretch(3 * column + 1, 1)
        self.two_columns = lines < count
        grid.setRowStretch(lines, 1)

    def show_entry(
        self, entry: Entry, stock: Entry | None, held: Mapping[str, Value], at_fault: str
    ) -> None:
        """Show an entry's values.

        `held` has what is typed but not applied, and `at_fault` names a field in error.
        """
        for field in self.table.fields:
            key, origin = field.key, entry.origins[field.key]
            shown = entry.id, held.get(key, entry.values[key])
            # A box that is being typed in is left alone, unless its own value has changed.
            if self._shown.get(key) != shown:
                self._shown[key] = shown
                self.editors[key].show_value(shown[1])
            mark = self.marks[key]
            if key == at_fault:
                restate(mark, "✖ check", "bad")
            elif key in held:
                restate(mark, f"{HELD} held", "caution")
            else:
                restate(mark, in_words(origin), "" if origin is Origin.OWN else "faint")
            mark.setToolTip(tip(_provenance(field, entry, stock)))

    def _make(self, field: Field) -> tuple[QWidget, QWidget, QWidget]:
        # Numbers are typed as text: a spin box would turn 0 crew into 1 without a word.
        kind = Kind.TEXT if field.kind in _NUMBERS else field.kind
        editor = editor_for(replace(field, kind=kind, help=_help(field)))
        editor.control.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        editor.control.setMinimumWidth(56 if field.kind in _NUMBERS else 84)
        editor.edited.connect(partial(self._report, field.key))
        if field.kind is Kind.FLAG:
            editor.control.setProperty("text", "")
        caption, mark = label(field.label), label()
        caption.setToolTip(editor.toolTip())
        mark.setMinimumWidth(mark.fontMetrics().horizontalAdvance(in_words(Origin.RELATED)) + 12)
        self.editors[field.key], self.marks[field.key] = editor, mark
        return caption, editor, mark

    def _report(self, key: str, typed: Value) -> None:
        self._shown.pop(key, None)
        self.edited.emit(key, typed)


def _help(field: Field) -> str:
    span = f"From {figure(field.least)} to {figure(field.most)}." if field.kind in _NUMBERS else ""
    dice = "Dice, such as 2d6+2." if field.kind is Kind.DICE else ""
    return f"{field.help} {span}{dice}".strip()


def _provenance(field: Field, entry: Entry, stock: Entry | None) -> str:
    text = f"This value is {ORIGIN_MEANINGS[entry.origins[field.key]]}."
    if stock and stock.values[field.key] != entry.values[field.key]:
        text += f"\nThe stock value is {field.show(stock.values[field.key]) or 'blank'}."
    return text
