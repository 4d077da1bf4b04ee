import shutil

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from designer.ui.kit.jobs import worker
from designer.ui.shell.main_window import MainWindow
from designer.ui.workspace import Workspace
from tests.support.driver import PATIENCE


@pytest.fixture(scope="session", autouse=True)
def _simulator():
    yield
    worker().stop()


@pytest.fixture(autouse=True)
def _no_fights_unasked(monkeypatch):
    """Duel and Compare would each start one whenever a test turned to them."""
    monkeypatch.setattr(Workspace, "suggests_fights", False)


@pytest.fixture
def start(qtbot):
    """Starts the program as `hardpoint` does, on the given campaign or else the usual one."""
    windows = []

    def started(campaign=None):
        window = MainWindow(campaign)
        windows.append(window)
        with qtbot.waitExposed(window):
            window.show()
        window.activateWindow()
        QApplication.processEvents()
        return window

    yield started
    for window in windows:
        window.close()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def window(start, tmp_path, blank_campaign_file):
    """On a campaign with the stock rules and designs, and no fleets."""
    return start(shutil.copy(blank_campaign_file, tmp_path / "window.hardpoint"))


@pytest.fixture
def settle(qtbot):
    return lambda job: qtbot.waitUntil(lambda: not job.running, timeout=PATIENCE)


@pytest.fixture
def yard(window):
    return window.pages.view("Shipyard")
