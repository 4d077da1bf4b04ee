"""What Windows and macOS need, as far as any system can test it."""

import sqlite3
from pathlib import Path, PureWindowsPath

import pytest
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QMessageBox, QWidget

import run
from designer.store.connection import file_address, raw_connection
from designer.ui.kit.commands import command, empty_menu, lazy_menu
from designer.ui.kit.dialogs import message_box
from designer.ui.printing.printer import prints_to_pdf


@pytest.mark.parametrize(
    ("path", "address"),
    [
        (r"\\server\games\Rum #1.hardpoint", "file:////server/games/Rum%20%231.hardpoint?mode=rw"),
        (r"Z:\games\a.hardpoint", "file:///Z:/games/a.hardpoint?mode=rw"),
    ],
)
def test_a_share_is_given_to_sqlite_with_no_host(path, address):
    assert file_address(PureWindowsPath(path)) == address


def test_a_campaign_is_flushed_through_the_drives_cache(blank_campaign_file):
    raw = raw_connection(blank_campaign_file)
    assert raw.execute("PRAGMA fullfsync").fetchone() == (1,)
    raw.close()
    with pytest.raises(sqlite3.OperationalError):
        raw_connection(Path(f"{blank_campaign_file}.missing"))


def test_a_lazy_menu_is_never_empty_and_shows_only_its_own_items(qapp):
    owner = QWidget()
    menu = lazy_menu(owner, "Design", lambda menu: menu.addAction("New"))
    assert not menu.isEmpty()
    menu.aboutToShow.emit()
    assert [action.text() for action in menu.actions()] == ["New"]
    empty_menu(menu)
    assert not menu.isEmpty()


def test_backspace_deletes_and_a_message_box_is_never_native(qapp):
    owner = QWidget()
    keys = command(owner, "Delete", print, "Del", local=True).shortcuts()
    assert [each.toString() for each in keys] == ["Del", "Backspace"]
    box = message_box(owner, "Sure?", QMessageBox.Icon.Question)
    assert box.testOption(QMessageBox.Option.DontUseNativeDialog)


def test_the_port_that_windows_prints_to_is_no_path():
    class ToPort:
        outputFormat = staticmethod(lambda: QPrinter.OutputFormat.NativeFormat)
        outputFileName = staticmethod(lambda: "FILE:")

    assert not prints_to_pdf(ToPort())


def test_a_python_with_no_wheels_is_refused_with_one_that_has_them(monkeypatch):
    assert list(run.usable_pythons("darwin", "x86_64", (14, 1))) == [11, 12, 13]
    assert not run.usable_pythons("linux", "armv7l", (2, 40))
    monkeypatch.setattr(run, "usable_pythons", lambda *system: range(8, 10))
    with pytest.raises(SystemExit, match=r"need Python 3\.8 to 3\.9.*3\.9 run\.py"):
        run.require_wheels()
