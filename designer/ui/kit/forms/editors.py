"""One editor for each kind of field."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QPlainTextEdit,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QWidget,
)

from designer.model.design import MAX_NOTES
from designer.model.fields import CHANCE, Field, Kind
from designer.model.numbers import Typed, write_number
from designer.model.values import Value
from designer.model.words import MAX_NAME
from designer.rules.registry import RULESETS
from designer.ui.kit.commands import leave_undo_to_window
from designer.ui.kit.dialogs import show_refusal
from designer.ui.kit.forms.notation import own_notation
from designer.ui.kit.forms.number_box import NumberBox
from designer.ui.kit.keyboard.text_box import TextBox
from designer.ui.kit.layout import row
from designer.ui.kit.text import no_mnemonic, tip

MIXED = "mixed"
#: The most that a box grows. It is the same for every kind, so that a form has a straight edge.
_LETTERS = 30


class ChoiceBox(QComboBox):
    def __init__(self, name: str, choices: tuple[tuple[str, str], ...] = ()) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setMaxVisibleItems(20)
        for value, text in choices:
            self.addItem(text, value)

    def choose(self, value: object) -> None:
        self.setCurrentIndex(self.findData(value))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the choice, shortened to fit.

        Qt would cut a long choice off in the middle of a letter.
        """
        if self.currentIndex() < 0 or self.isEditable():
            super().paintEvent(event)
            return
        option, box = QStyleOptionComboBox(), QStyle.ComplexControl.CC_ComboBox
        self.initStyleOption(option)
        room = self.style().subControlRect(
            box, option, QStyle.SubControl.SC_ComboBoxEditField, self
        )
        option.currentText = self.fontMetrics().elidedText(  # type: ignore[attr-defined]  # not in the stubs
            self.currentText(), Qt.TextElideMode.ElideRight, room.width() - 2
        )
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(box, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 30)
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class NotesBox(QPlainTextEdit):
    """A box for notes. It reports every keystroke, so that they are stored as they are typed."""

    edited = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(name)
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        leave_undo_to_window(self)
        self._shown = ""
        self.textChanged.connect(self._report)

    def show_notes(self, notes: str) -> None:
        self._shown = notes
        if notes != self.toPlainText():
            self.blockSignals(True)
            self.setPlainText(notes)
            self.blockSignals(False)

    def _report(self) -> None:
        if len(self.toPlainText()) > MAX_NOTES:
            self.show_notes(self._shown)
            show_refusal(self.window(), f"Notes hold at most {MAX_NOTES:,} characters.")
        else:
            self._shown = self.toPlainText()
            self.edited.emit(self._shown)


class FieldEditor(QWidget):
    """Shows a value, or None where several things differ, and reports the user's changes."""

    edited = Signal(object)
    control: QWidget

    def __init__(self, field: Field) -> None:
        super().__init__()
        self.field = field
        self.setToolTip(tip(field.help))

    def show_value(self, value: Value | None) -> None:
        raise NotImplementedError

    def _hold(self, control: QWidget, *more: QWidget) -> None:
        self.control = control
        control.setAccessibleName(self.field.label)
        control.setAccessibleDescription(self.field.help)
        leave_undo_to_window(control)
        self.setFocusProxy(control)
        self._row = row((control, 1), *more)
        self.setLayout(self._row)

    def _limit_width(self, letters: int) -> None:
        """Stop the control from growing far past what it holds, on a wide screen."""
        self.control.setMaximumWidth(letters * self.fontMetrics().horizontalAdvance("0"))
        self._row.addStretch()


class _NumberEditor(FieldEditor):
    def __init__(self, field: Field) -> None:
        super().__init__(field)
        decimals = 3 if field.kind is Kind.NUMBER else 0
        self._box = NumberBox(field.label, field.least, field.most, decimals, field.units)
        self._chance = QCheckBox("By chance")
        self._chance.setAccessibleName(f"Leave {field.label} to chance")
        self._chance.setToolTip(tip(f"Roll it afresh for each fight. {field.help}"))
        self._hold(self._box, self._chance)
        self._limit_width(_LETTERS)
        self._chance.setVisible(field.by_chance)
        self._mixed = False
        self._box.valueChanged.connect(self._report)
        self._box.editingFinished.connect(self._settle_mixed)
        self._chance.clicked.connect(self._report)

    def show_value(self, value: Value | None) -> None:
        self._mixed = value is None
        self._chance.setChecked(value == CHANCE)
        self._box.setEnabled(value != CHANCE)
        self._box.blockSignals(True)
        if self._mixed:
            self._box.show_blank(f"({MIXED})")
        elif isinstance(value, int | float):
            self._box.setValue(value)
        self._box.blockSignals(False)

    def _settle_mixed(self) -> None:
        """Give a typed number to all, though it be the one that the blank box last held."""
        if self._mixed and not (self._box.is_blank or self._box.fault):
            self._report()

    def _report(self) -> None:
        self.edited.emit(CHANCE if self._chance.isChecked() else self._box.value())


class _FlagEditor(FieldEditor):
    def __init__(self, field: Field) -> None:
        super().__init__(field)
        self._box = QCheckBox(no_mnemonic(field.label))
        self._hold(self._box)
        self._box.clicked.connect(lambda: self.edited.emit(self._box.isChecked()))

    def show_value(self, value: Value | None) -> None:
        states = Qt.CheckState
        self._box.setTristate(value is None)
        self._box.setCheckState(
            states.PartiallyChecked
            if value is None
            else states.Checked
            if value
            else states.Unchecked
        )


class _ChoiceEditor(FieldEditor):
    def __init__(self, field: Field) -> None:
        super().__init__(field)
        self._box = ChoiceBox(field.label, field.choices)
        self._box.setPlaceholderText(f"({MIXED})")
        self._hold(self._box)
        self._limit_width(max(_LETTERS, *(len(text) + 4 for _, text in field.choices), 0))
        self._box.activated.connect(lambda: self.edited.emit(self._box.currentData()))

    def show_value(self, value: Value | None) -> None:
        self._box.choose(value)


class _TextEditor(FieldEditor):
    """Edits a field as text.

    It serves for a number too, where that is checked later together with others.
    """

    def __init__(self, field: Field) -> None:
        super().__init__(field)
        self._box = TextBox()
        self._box.setMaxLength(MAX_NAME)
        self._hold(self._box)
        self._limit_width(_LETTERS)
        self._box.editingFinished.connect(self._report)

    def show_value(self, value: Value | None) -> None:
        self._box.setPlaceholderText(f"({MIXED})" if value is None else "")
        if isinstance(value, float):
            value = write_number(value, own_notation())
        self._box.setText("" if value is None else str(value))
        if not self._box.hasFocus():
            # A text too long for the box is better known by its beginning.
            self._box.setCursorPosition(0)

    def _report(self) -> None:
        if self._box.isModified():
            self._box.setModified(False)
            self.edited.emit(as_typed(self._box.text()))


def as_typed(text: str) -> Typed:
    """Text that this user typed, ready to be read as a number."""
    typed = Typed(text)
    typed.notation = own_notation()
    typed.units = [rules.about.currency for rules in RULESETS.values()]
    return typed


def editor_for(field: Field) -> FieldEditor:
    kinds: dict[Kind, type[FieldEditor]] = {
        Kind.WHOLE: _NumberEditor,
        Kind.NUMBER: _NumberEditor,
        Kind.FLAG: _FlagEditor,
        Kind.CHOICE: _ChoiceEditor,
    }
    return kinds.get(field.kind, _TextEditor)(field)
