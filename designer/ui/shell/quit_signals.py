"""Quitting in good order on Ctrl+C, on `kill`, on logging out and when the terminal closes."""

import logging
import signal
from collections.abc import Iterable

from PySide6.QtWidgets import QApplication, QMessageBox

from designer.ui.kit.objects import descendants, timer
from designer.ui.shell.main_window import MainWindow

#: Windows has no SIGHUP, and sends SIGBREAK when its console closes.
_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
_LOOK_MILLISECONDS = 200

_log = logging.getLogger(__name__)


def quit_on_signals(window: MainWindow) -> None:
    """Close the window when the system asks the program to end.

    A handler only takes note, since it can run in the middle of a transaction.

    The timer also wakes Python, which handles no signal while Qt waits for events.
    """
    received: list[int] = []

    def quit_if_asked() -> None:
        if not received:
            return
        received.clear()
        _log_unread(descendants(window, QMessageBox))
        if window.close():
            _log_unread([window.files.last_words])
            QApplication.exit()

    for number in (getattr(signal, name) for name in _SIGNALS if hasattr(signal, name)):
        # One that is ignored already, as under `nohup`, is meant to be.
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, lambda caught, _: received.append(caught))
    timer(window, _LOOK_MILLISECONDS, quit_if_asked, once=False).start()


def _log_unread(boxes: Iterable[QMessageBox | None]) -> None:
    """Log the messages on show, since nobody may be there to read them."""
    for box in boxes:
        if box and box.isVisible():
            _log.warning(box.text())
