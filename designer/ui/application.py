"""Starting and ending the windowed program."""

import sys
from pathlib import Path

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from designer import __version__
from designer.paths import RESOURCES
from designer.rules.registry import RULESETS
from designer.sim.worker import Worker
from designer.ui.idle_compiler import IdleCompiler
from designer.ui.kit.jobs import worker
from designer.ui.preferences import Preferences
from designer.ui.shell.faults import FaultReporter
from designer.ui.shell.idle_builder import IdleBuilder
from designer.ui.shell.main_window import MainWindow
from designer.ui.shell.quit_signals import quit_on_signals

#: Qt gives up Python's lock many times in one repaint. While another thread is busy, the GUI
#: thread waits this long to get it back each time, and Python's usual 5 ms would add up to seconds.
_SWITCH_SECONDS = 0.0002


def make_application() -> QApplication:
    sys.setswitchinterval(_SWITCH_SECONDS)
    application = QApplication(["hardpoint"])
    application.setApplicationName("Hardpoint")
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("hardpoint")
    application.setWindowIcon(QIcon(str(RESOURCES / "icons" / "hardpoint.svg")))
    return application


def open_window(campaign: Path | None) -> MainWindow:
    make_application()
    reporter = sys.excepthook = FaultReporter()
    first_start = not (campaign or Preferences().recent_campaigns())
    window = reporter.window = MainWindow(campaign)
    window.show()
    if first_start and window.pages:
        window.menus.welcome()
    quit_on_signals(window)
    return window


def run_until_closed(window: MainWindow) -> int:
    campaign = window.files.campaign
    idle = IdleCompiler(window, campaign.rulebook if campaign else RULESETS, worker(), Worker())
    IdleBuilder(window)
    try:
        return QApplication.exec()
    finally:
        # Already done, unless the desktop ended the program without closing the window.
        window.files.close()
        idle.stop()
        worker().stop()
