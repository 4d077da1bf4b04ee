"""Finding what has been typed and not yet stored."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from designer.ui.kit.objects import descendants


class HoldsTypedWork:
    """Mixed into any part of the window that keeps what is typed for a while before storing it."""

    def store_typed_work(self) -> None:
        """Store what is typed and ask nothing: the campaign is closing, perhaps unattended."""
        raise NotImplementedError


def store_all_typed_work(window: QWidget) -> None:
    # Text that is still being typed is reported when its box loses the focus.
    if typing := window.focusWidget():
        typing.clearFocus()
    for holder in descendants(window, QObject):
        if isinstance(holder, HoldsTypedWork):
            holder.store_typed_work()


def texts_in(form: QWidget) -> list[str]:
    """What its boxes hold, number boxes too."""
    lines = [box.text() for box in descendants(form, QLineEdit) if not box.isReadOnly()]
    pages = [box.toPlainText() for box in descendants(form, QPlainTextEdit) if not box.isReadOnly()]
    return lines + pages
