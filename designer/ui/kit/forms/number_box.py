"""The box for a number, which never drops a key and never passes off its old value as the new."""

from collections.abc import Collection

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPalette, QValidator, QWheelEvent
from PySide6.QtWidgets import QDialog, QDoubleSpinBox, QToolTip, QWidget

from designer.model.errors import Refusal
from designer.model.numbers import read_number, write_number
from designer.ui.kit.dialogs import show_refusal
from designer.ui.kit.forms.notation import own_notation
from designer.ui.kit.keyboard.keys import ENTER
from designer.ui.kit.keyboard.text_box import takes_back
from designer.ui.kit.objects import descendants
from designer.ui.kit.text import tip
from designer.ui.kit.theme import ink

#: The user has gone for something to paste, and will be back.
_ERRANDS = (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)


class NumberBox(QDoubleSpinBox):
    """A box for a number.

    Reports a number only once it is typed in full, and lets the wheel scroll past it.

    In a dialog, text that cannot be read stays to be mended: `value` is then the last good number,
    fit only for a preview, and `number` refuses. Elsewhere a message says why it was put back.
    """

    def __init__(
        self, name: str, least: float, most: float, decimals: int = 0, units: Collection[str] = ()
    ) -> None:
        #: Why the text is no number for this box, if it is not.
        self.fault = self._unread = ""
        #: Whether it shows no number, until one is typed or stepped to.
        self.is_blank = False
        self._has_had_focus = False
        super().__init__()
        #: The words that may stand beside the number. By default, those of its name.
        self.units = units or name.split()
        self.setAccessibleName(name)
        self.setDecimals(decimals)
        self.setRange(least, most)
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumWidth(64)

    def number(self) -> float:
        self.interpretText()
        if self.fault and self._in_dialog():
            raise Refusal(self.fault)
        if self.fault:
            self._put_back()
        return self.value()

    def whole(self) -> int:
        return round(self.number())

    def setValue(self, value: float) -> None:
        self._forget_fault()
        self.is_blank = False
        super().setValue(value)

    def show_blank(self, hint: str) -> None:
        """Show a faint hint in place of the number."""
        self._forget_fault()
        self.is_blank = True
        self.lineEdit().setPlaceholderText(hint)
        super().setValue(self.value())

    def stepBy(self, steps: int) -> None:
        self.interpretText()
        self.setValue(self.value())
        super().stepBy(steps)

    def validate(self, text: str, position: int) -> object:
        """Accept any text while it is typed.

        Qt would drop any key that is not allowed, and so make 15 of 150.
        """
        return QValidator.State.Acceptable, text, position

    def valueFromText(self, text: str) -> float:
        typed = text.removesuffix(self.suffix())
        if self.is_blank and not typed:
            return self.value()
        limits = self.minimum(), self.maximum(), self.decimals()
        try:
            # What is pasted may end in the suffix too.
            number = read_number(
                typed.removesuffix(self.suffix()), *limits, self.units, own_notation()
            )
        except Refusal as refusal:
            self.fault, self._unread = f"{self.accessibleName()}: {refusal}", typed
            return self.value()
        self._forget_fault()
        self.is_blank = False
        return number

    def textFromValue(self, value: float) -> str:
        if self.fault and value == self.value():
            return self._unread
        if self.is_blank and value == self.value():
            return ""
        return write_number(round(value, self.decimals()) or 0, own_notation())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if takes_back(self, event) and self._is_half_typed():
            self._forget_fault()
            super().setValue(self.value())
            self.selectAll()
            return
        if event.key() in ENTER:
            self.interpretText()
            if self.fault and not self._in_dialog():
                self._put_back()
                return
            self._mark_fault()
        super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Select the number that a dialog opens on, or else typing 4 over 3 would make 43."""
        super().focusInEvent(event)
        if not self._has_had_focus and event.reason() != Qt.FocusReason.MouseFocusReason:
            self.selectAll()
        self._has_had_focus = True

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self.fault and not self._in_dialog() and event.reason() not in _ERRANDS:
            self._put_back()
        self._mark_fault()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()

    def _is_half_typed(self) -> bool:
        return bool(self.fault) or self.cleanText() != self.textFromValue(self.value())

    def _in_dialog(self) -> bool:
        return isinstance(self.window(), QDialog)

    def _put_back(self) -> None:
        fault = self.fault
        self._forget_fault()
        super().setValue(self.value())
        stays = "" if self.is_blank else f" It stays at {self.cleanText()}."
        show_refusal(self.window(), fault + stays)

    def _mark_fault(self) -> None:
        if self.fault:
            red = QPalette()
            red.setColor(QPalette.ColorRole.Text, QColor(ink().bad))
            self.lineEdit().setPalette(red)
            self.lineEdit().setToolTip(tip(self.fault))
            if self.isActiveWindow():
                QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), tip(self.fault), self)

    def _forget_fault(self) -> None:
        if self.fault:
            self.fault = ""
            self.lineEdit().setPalette(QPalette())
            self.lineEdit().setToolTip("")


def require_numbers(form: QWidget) -> None:
    """Refuse if any box that is in use holds what cannot be read."""
    for box in descendants(form, NumberBox):
        if box.isEnabled() and box.isVisibleTo(form):
            box.number()
