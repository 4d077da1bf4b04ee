"""Messages and questions. None runs its own event loop: the answer comes by a call."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QLineEdit,
    QMessageBox,
    QScrollArea,
    QToolTip,
    QWidget,
)

from designer.model.errors import Refusal
from designer.model.words import MAX_NAME
from designer.ui.kit.buttons import Button, make_primary
from designer.ui.kit.icons import icon_picture
from designer.ui.kit.keyboard.text_box import TextBox
from designer.ui.kit.layout import Item, column
from designer.ui.kit.screen import keep_on_screen
from designer.ui.kit.text import label
from designer.ui.kit.theme import ink
from designer.ui.kit.typed_work import HoldsTypedWork, texts_in

_Role = QDialogButtonBox.ButtonRole
_RESIZED = Qt.WidgetAttribute.WA_Resized
#: The most that a dialog grows for its content, and its room for a row that may appear.
_TALLEST, _SPARE_LINE = 620, 30
_MESSAGE_ICONS = {
    QMessageBox.Icon.Question: ("circle-question-mark", "accent"),
    QMessageBox.Icon.Warning: ("triangle-alert", "caution"),
    QMessageBox.Icon.Critical: ("octagon-alert", "bad"),
}


class Dialog(QDialog):
    """What every dialog is made from. It never opens larger than the screen."""

    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(parent)
        keep_on_screen(self)

    def open(self) -> None:
        """Open it, as wide as its controls need.

        Unless it was given a size, it is only as tall as its wrapped words need.
        """
        layout, sized = self.layout(), self.testAttribute(_RESIZED)
        self.setMinimumWidth(max(self.minimumWidth(), self.minimumSizeHint().width()))
        if layout and layout.hasHeightForWidth() and not sized:
            self.ensurePolished()
            width = max(self.minimumWidth(), self.sizeHint().width())
            self.resize(width, layout.totalHeightForWidth(width))
        super().open()


def message_box(parent: QWidget | None, text: str, icon: QMessageBox.Icon) -> QMessageBox:
    box = QMessageBox(icon, "Hardpoint", "", parent=parent)
    # On macOS 26 the native box ignores clicks.
    box.setOption(QMessageBox.Option.DontUseNativeDialog)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    name, colour = _MESSAGE_ICONS.get(icon, ("info", "accent"))
    box.setIconPixmap(icon_picture(name, getattr(ink(), colour), 32, box.devicePixelRatioF()))
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def show_refusal(parent: QWidget | None, text: str) -> None:
    message_box(parent, text, QMessageBox.Icon.Warning).open()


@contextmanager
def refusals_shown(parent: QWidget) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        show_refusal(parent.window(), str(refusal))


def confirm(
    parent: QWidget, question: str, verb: str, then: Callable[[], object], otherwise: str = ""
) -> None:
    """Ask before doing something.

    `otherwise` is what the button that declines says, if not Cancel.
    """

    def agreed() -> None:
        with refusals_shown(parent):
            then()

    box = message_box(parent.window(), question, QMessageBox.Icon.Question)
    agree, decline = Button(verb), Button(otherwise or "Cancel")
    agree.clicked.connect(agreed)
    roles = QMessageBox.ButtonRole
    for each, role in ((agree, roles.AcceptRole), (decline, roles.RejectRole)):
        # PySide's `addButton` does not take the button over, and Python would delete it.
        each.setParent(box)
        each.setAutoDefault(True)
        box.addButton(each, role)
    box.setDefaultButton(decline)
    box.open()


class FormDialog(Dialog, HoldsTypedWork):
    """A dialog that runs `then` when its form is accepted.

    Stays open, with the reason shown and nothing typed lost, if `then` is refused.

    Once something is typed, Esc and the title bar's button ask before they throw it away.
    """

    def __init__(
        self, parent: QWidget, title: str, verb: str, then: Callable[[], object], *items: Item
    ) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(380)
        self._then = then
        #: Stores what is typed if the campaign closes first. Not for a form that pays or damages.
        self.rescue: Callable[[], object] | None = None
        self._texts_at_first: list[str] | None = None
        self.reason = label(role="bad", wrap=True)
        self.reason.hide()
        buttons = QDialogButtonBox()
        self.ok, cancel = Button(verb), Button("Cancel")
        buttons.addButton(self.ok, _Role.AcceptRole)
        buttons.addButton(cancel, _Role.RejectRole)
        make_primary(self.ok)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(*items, self.reason, buttons, margin=12, spacing=8))
        for each in (self.ok, cancel):
            each.setAutoDefault(True)
        self.ok.setDefault(True)

    def fit_around(self, area: QScrollArea, width: int) -> None:
        """Size it to show all that scrolls in the area, if that is not very much."""
        layout, body = self.layout(), area.widget()
        assert layout
        wraps = layout.hasHeightForWidth()
        whole = layout.totalHeightForWidth(width) if wraps else layout.totalSizeHint().height()
        wanted = max(body.heightForWidth(width - 40), body.minimumSizeHint().height())
        self.resize(width, min(_TALLEST, whole - area.sizeHint().height() + wanted + _SPARE_LINE))

    def accept(self) -> None:
        try:
            self._then()
        except Refusal as refusal:
            # A number box may be saying the same in a tip, which would cover the reason.
            QToolTip.hideText()
            self.reason.setText(str(refusal))
            self.reason.show()
        else:
            super().accept()

    def has_typed_work(self) -> bool:
        return self.isVisible() and texts_in(self) != self._texts_at_first

    def store_typed_work(self) -> None:
        if self.rescue and self.has_typed_work():
            rescue, self.rescue = self.rescue, None
            with suppress(Refusal):
                rescue()
        self.done(QDialog.DialogCode.Rejected)

    def ask_to_leave(self) -> None:
        leave = partial(self.done, QDialog.DialogCode.Rejected)
        if self.has_typed_work():
            confirm(self, "Throw away what you have entered?", "Discard", leave, "Keep editing")
        else:
            leave()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._texts_at_first is None:
            self._texts_at_first = texts_in(self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Cancel):
            self.ask_to_leave()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        """Ask about typed work if the user is closing the dialog, and otherwise store it.

        Only the user's own click is spontaneous. Any other close is the program's ending.
        """
        if event.spontaneous() and self.has_typed_work():
            event.ignore()
            self.ask_to_leave()
        elif self.isVisible():
            self.store_typed_work()


def name_box(purpose: str, name: str = "") -> QLineEdit:
    box = TextBox()
    box.setText(name)
    box.setAccessibleName(purpose)
    box.setMaxLength(MAX_NAME)
    box.selectAll()
    return box


def ask_name(
    parent: QWidget, title: str, verb: str, name: str, then: Callable[[str], object]
) -> None:
    box = name_box("Name", name)
    dialog = FormDialog(parent, title, verb, lambda: then(box.text()), label("Name"), box)
    dialog.rescue = lambda: then(box.text())
    dialog.open()
