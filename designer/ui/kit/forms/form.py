"""A form made from a ruleset's fields."""

from collections.abc import Collection, Mapping
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from designer.model.errors import Refusal
from designer.model.fields import Field, Kind
from designer.model.values import Value
from designer.ui.kit.dialogs import show_refusal
from designer.ui.kit.forms.editors import FieldEditor, editor_for
from designer.ui.kit.layout import empty
from designer.ui.kit.text import label, tip

_LEAST_LETTERS, _MOST_LETTERS = 10, 22


class FieldForm(QWidget):
    #: A field's key and its new value, already checked.
    edited = Signal(str, object)

    def __init__(self, columns: int = 1, *, wide: Collection[str] = ()) -> None:
        """`wide` has the keys of the fields that take the rest of their line."""
        super().__init__()
        self.editors: dict[str, FieldEditor] = {}
        self._columns, self._wide = columns, wide
        self._fields: tuple[Field, ...] = ()
        self._values: Mapping[str, Value | None] = {}
        self._captions: dict[str, QLabel] = {}
        self._headings: dict[str, QLabel] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(4)
        self._grid.setHorizontalSpacing(7 if columns > 2 else 10)

    def show_values(self, fields: tuple[Field, ...], values: Mapping[str, Value | None]) -> None:
        """Show these values.

        Only the fields that have a value are shown. None stands for several that differ.
        """
        if fields != self._fields:
            self._forget_editors()
        if fields != self._fields or values.keys() != self._values.keys():
            self._arrange([field for field in fields if field.key in values])
        self._fields, self._values = fields, values
        for key, value in values.items():
            self.editors[key].show_value(value)

    def _forget_editors(self) -> None:
        empty(self._grid)
        for made in (self.editors, self._captions, self._headings):
            for widget in made.values():
                widget.deleteLater()
            made.clear()

    def _arrange(self, fields: list[Field]) -> None:
        """Lay out the editors.

        Editors are moved, not made again, so the one in use keeps the focus.
        """
        before = {self._grid.takeAt(0).widget() for _ in range(self._grid.count())}
        line, column, group, previous = 0, 0, "", None
        letters = [_LEAST_LETTERS] * self._columns
        for field, following in zip_longest(fields, fields[1:]):
            if field.group != group:
                line, column, group = line + (column > 0), 0, field.group
                if group not in self._headings:
                    self._headings[group] = label(group, "heading")
                    self._headings[group].setContentsMargins(0, 6 * bool(line), 0, 0)
                self._grid.addWidget(self._headings[group], line, 0, 1, -1)
                line += 1
            if 0 < column == self._columns - 1 and following and _qualifies(following, field):
                line, column = line + 1, 0
            editor = self.editors.get(field.key) or self._make(field)
            span = self._columns - column if field.key in self._wide else 1
            if field.kind is Kind.FLAG:
                self._grid.addWidget(editor, line, 2 * column, 1, 2 * span)
            else:
                self._grid.addWidget(self._captions[field.key], line, 2 * column)
                self._grid.addWidget(editor, line, 2 * column + 1, 1, 2 * span - 1)
                letters[column] = max(letters[column], _letters_wanted(field))
            if previous:
                self.setTabOrder(previous, editor)
            line, column = divmod(line * self._columns + column + span, self._columns)
            previous = editor
        for column, share in enumerate(letters):
            self._grid.setColumnStretch(2 * column + 1, share if self._columns > 2 else 1)
        now = {self._grid.itemAt(index).widget() for index in range(self._grid.count())}
        for widget in before | now:
            widget.setVisible(widget in now)

    def _make(self, field: Field) -> FieldEditor:
        editor = self.editors[field.key] = editor_for(field)
        editor.edited.connect(partial(self._report, field))
        caption = self._captions[field.key] = label(field.label)
        caption.setToolTip(tip(field.help))
        return editor

    def _report(self, field: Field, typed: object) -> None:
        try:
            self.edited.emit(field.key, field.read(typed))
        except Refusal as refusal:
            self.editors[field.key].show_value(self._values[field.key])
            show_refusal(self.window(), str(refusal))


def _letters_wanted(field: Field) -> int:
    """The field's claim on a crowded form's width, so that a number gives way to a long choice."""
    usual = next((text for _, text in field.choices), "")
    return min(_MOST_LETTERS, max(_LEAST_LETTERS, len(usual) + 2))


def _qualifies(flag: Field, field: Field) -> bool:
    """Whether a tick box belongs beside a field, as "Volatile steering" does beside "Steering"."""
    return flag.kind is Kind.FLAG and field.label.lower() in flag.label.lower()
