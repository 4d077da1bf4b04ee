"""Starting and ending the windowed program."""

import gc
import signal
import sys
from pathlib import Path

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from designer import __version__
from designer.paths import RESOURCES
from designer.ui.kit.jobs import worker
from designer.ui.shell.faults import FaultReporter
from designer.ui.shell.main_window import MainWindow


def make_application() -> QApplication:
    application = QApplication(["hardpoint"])
    application.setApplicationName("Hardpoint")
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("hardpoint")
    application.setWindowIcon(QIcon(str(RESOURCES / "icons" / "hardpoint.svg")))
    return application


def run_application(campaign: Path | None) -> int:
    application = make_application()
    reporter = sys.excepthook = FaultReporter()
    window = reporter.window = MainWindow(campaign)
    window.show()
    signal.signal(signal.SIGINT, lambda *_: window.close())
    # The libraries' objects live for ever; sweeping them again and again would stall the window.
    gc.freeze()
    try:
        return application.exec()
    finally:
        worker().stop()
