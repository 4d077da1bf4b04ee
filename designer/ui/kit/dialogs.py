"""Messages and questions. None runs its own event loop: the answer comes by a call."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QWidget,
)

from designer import paths
from designer.model.errors import Refusal
from designer.model.words import MAX_NAME
from designer.ui.kit.buttons import Button, make_primary
from designer.ui.kit.folders import remember_folder, usual_folder, with_suffix
from designer.ui.kit.icons import icon_picture
from designer.ui.kit.layout import Item, column
from designer.ui.kit.screen import keep_on_screen
from designer.ui.kit.text import label
from designer.ui.kit.theme import ink
from designer.ui.kit.typed_work import HoldsTypedWork, texts_in

_Role = QDialogButtonBox.ButtonRole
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
    box.addButton(verb, QMessageBox.ButtonRole.AcceptRole).clicked.connect(agreed)
    if otherwise:
        decline = box.addButton(otherwise, QMessageBox.ButtonRole.RejectRole)
    else:
        decline = box.addButton(QMessageBox.StandardButton.Cancel)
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

    def accept(self) -> None:
        try:
            self._then()
        except Refusal as refusal:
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
    box = QLineEdit(name)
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


def ask_file_to_open(
    parent: QWidget,
    title: str,
    kinds: str,
    then: Callable[[Path], object],
    folder: Path | None = None,
    *,
    several: bool = False,
) -> QFileDialog:
    """Ask for a file. A native dialog takes no notice of what is set once it is open."""
    dialog = _file_dialog(parent, title, f"{kinds};;All files (*)", then)
    modes = QFileDialog.FileMode
    dialog.setFileMode(modes.ExistingFiles if several else modes.ExistingFile)
    if folder == paths.home():
        # It holds only the first campaign, so it is offered beside the user's own folders.
        dialog.setSidebarUrls([*dialog.sidebarUrls(), QUrl.fromLocalFile(str(folder))])
    elif folder:
        dialog.setDirectory(str(folder))
    dialog.open()
    return dialog


def ask_file_to_save(
    parent: QWidget,
    title: str,
    kinds: str,
    name: str,
    then: Callable[[Path], object],
    *,
    may_replace: bool = True,
) -> QFileDialog:
    """Ask where to save a file.

    `name` is the one offered. Its suffix is added to a name that is typed without it.
    """
    suffix = name.partition(".")[2]

    def save(typed: Path) -> None:
        path = with_suffix(typed, f".{suffix}")
        # The dialog has asked only about the name as it was typed.
        if may_replace and path != typed and os.path.exists(path):  # noqa: PTH110  # too long is no error
            confirm(parent, f"{path.name} already exists.", "Replace", partial(then, path))
        else:
            then(path)

    dialog = _file_dialog(parent, title, kinds, save)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not may_replace)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    dialog.open()
    return dialog


def ask_folder(parent: QWidget, title: str, then: Callable[[Path], object]) -> None:
    dialog = _file_dialog(parent, title, "", then)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    dialog.open()


def _file_dialog(
    parent: QWidget, title: str, kinds: str, then: Callable[[Path], object]
) -> QFileDialog:
    def chosen() -> None:
        path = Path(dialog.selectedFiles()[0])
        is_folder = dialog.fileMode() == QFileDialog.FileMode.Directory
        remember_folder(path if is_folder else path.parent)
        with refusals_shown(parent):
            then(path)

    dialog = QFileDialog(parent.window(), title, str(usual_folder()), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(chosen)
    return dialog
