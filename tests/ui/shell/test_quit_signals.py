"""The real program, ended by a signal while a name is half typed."""

import os
import shutil
import signal
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QMessageBox

from designer.store.backup_folder import Occasion, backups_of
from designer.ui.kit.dialogs import message_box
from designer.ui.shell import quit_signals
from tests.support.files import sql

PROGRAM = """
import signal, sys
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from designer.ui.application import open_window, run_until_closed
from designer.ui.shipyard.editor import DesignEditor

signal.signal(signal.SIGHUP, signal.SIG_DFL)
window = open_window(Path(sys.argv[1]))
QTest.qWaitForWindowActive(window)
editor = window.pages.turn_to("Shipyard").findChild(DesignEditor)
editor.start_renaming()
QTest.keyClicks(editor.name, "Half typ")
QTimer.singleShot(0, lambda: print("ready", flush=True))
sys.exit(run_until_closed(window))
"""


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send these")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_stores_what_is_typed_and_makes_the_closing_backup(
    tmp_path, blank_campaign_file, name
):
    path = shutil.copy(blank_campaign_file, tmp_path / "game.hardpoint")
    command = [sys.executable, "-c", PROGRAM, str(path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as program:
        try:
            assert program.stdout.readline() == "ready\n"
            program.send_signal(getattr(signal, name))
            assert program.wait(timeout=120) == 0
        finally:
            program.kill()
    (backup,) = backups_of(path)
    assert backup.occasion == Occasion.CLOSING
    for each in (path, backup.path):
        assert ("Half typ",) in sql(each, "SELECT json_extract(design, '$.name') FROM design")


def test_a_warning_on_show_is_logged_when_a_signal_closes_it(window, qtbot, monkeypatch, caplog):
    handlers = []
    monkeypatch.setattr(signal, "signal", lambda _, handler: handlers.append(handler))
    monkeypatch.setattr(quit_signals.QApplication, "exit", lambda: None)
    quit_signals.quit_on_signals(window)
    message_box(window, "The file was replaced.", QMessageBox.Icon.Warning).open()
    handlers[0](signal.SIGTERM, None)
    qtbot.waitUntil(lambda: not window.isVisible())
    assert caplog.messages == ["The file was replaced."]
