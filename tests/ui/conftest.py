import shutil

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from designer.ui.kit.jobs import worker
from designer.ui.preferences import Preferences
from designer.ui.shell.main_window import MainWindow
from designer.ui.shipyard.live_odds import LiveOdds
from designer.ui.workspace import Workspace
from tests.support.driver import PATIENCE


@pytest.fixture(scope="session", autouse=True)
def _simulator():
    yield
    worker().stop()


@pytest.fixture(autouse=True)
def _no_fights_unasked(monkeypatch, request):
    """Duel and Compare would each start one when shown, and the Shipyard after every edit."""
    monkeypatch.setattr(Workspace, "suggests_fights", False)
    if not request.node.get_closest_marker("live_odds"):
        monkeypatch.setattr(LiveOdds, "_start", lambda odds, engagement: None)


@pytest.fixture
def start(qtbot, request):
    """Starts the program as `hardpoint` does, on the given campaign or else the usual one."""
    windows = []
    if (page := request.node.get_closest_marker("opens_on")) and "yard" not in request.fixturenames:
        Preferences().keep("page", *page.args)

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
