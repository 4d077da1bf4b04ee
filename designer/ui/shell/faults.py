"""What happens when the program itself goes wrong: a log entry, and a dialog that says so."""

import contextlib
import logging
import sys
import traceback
from logging.handlers import RotatingFileHandler
from types import TracebackType

from PySide6.QtWidgets import QMessageBox, QWidget

from designer import __version__, paths
from designer.model.errors import Refusal
from designer.ui.kit.dialogs import message_box, show_refusal

_LOG_BYTES = 1_000_000


class FaultReporter:
    """Stands in for `sys.excepthook`. Every action is a transaction, so a fault loses nothing."""

    def __init__(self, window: QWidget | None = None) -> None:
        self.window = window
        self._showing: QMessageBox | None = None

    def __call__(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if isinstance(error, Refusal):
            show_refusal(self.window, str(error))
            return
        details = "".join(traceback.format_exception(kind, error, trace))
        log = paths.home() / "errors.log"
        print(details, file=sys.stderr)
        with contextlib.suppress(OSError):
            log.parent.mkdir(parents=True, exist_ok=True)
            handler = RotatingFileHandler(log, maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8")
            handler.setFormatter(
                logging.Formatter(f"%(asctime)s Hardpoint {__version__}\n%(message)s")
            )
            with contextlib.closing(handler):
                handler.handle(logging.makeLogRecord({"msg": details}))
        # A fault in painting would otherwise open a dialog for every repaint.
        if self._showing:
            return
        self._showing = message_box(
            self.window,
            "Hardpoint ran into a fault of its own. All that you had finished is safe in the "
            f"campaign, and you can carry on.\n\nThe details are in {log}",
            QMessageBox.Icon.Critical,
        )
        self._showing.setDetailedText(details)
        self._showing.finished.connect(self._dismissed)
        self._showing.open()

    def _dismissed(self) -> None:
        self._showing = None
