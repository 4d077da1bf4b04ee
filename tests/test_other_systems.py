"""What Windows and macOS need, as far as any system can test it."""

import errno
import io
import os
import sqlite3
import stat
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path, PureWindowsPath

import pytest
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QMessageBox, QWidget

import run
from designer.cli.main import main
from designer.exchange.files import write_file
from designer.paths import RESOURCES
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


def test_a_file_is_saved_on_a_share_that_cannot_flush_a_folder(tmp_path, monkeypatch):
    def files_only(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(os, "fsync", files_only)
    write_file(tmp_path / "log.txt", "Saved")
    assert (tmp_path / "log.txt").read_bytes() == b"Saved"


def test_piped_output_is_utf_8_whatever_the_system_uses(monkeypatch):
    pipe = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
    monkeypatch.setattr(sys, "stdout", pipe)
    assert main(["check", str(RESOURCES / "designs" / "steel" / "hood.ship.toml")]) == 0
    assert "15″" in pipe.buffer.getvalue().decode()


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


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """A folder for `run.py` to set up, with a real .venv but only the show of a pip."""

    def create(folder, **options):
        venv.EnvBuilder(clear=True, symlinks=options["symlinks"]).create(folder)
        (libraries / "pip.py").touch()

    def install(*command):
        (libraries / "_hardpoint.pth").write_text(str(root), "utf-8")
        installs.append(command)

    root, installs = tmp_path / "Jörg's games", []
    libraries = Path(sysconfig.get_path("purelib", "venv", {"base": root / ".venv"}))
    (root / "packaging").mkdir(parents=True)
    for name in ("pyproject.toml", run.CONSTRAINTS, "in_the_clone.py"):
        (root / name).touch()
    monkeypatch.setattr(run, "PYTHON", root / run.PYTHON.relative_to(run.ROOT))
    monkeypatch.setattr(run, "ENVIRONMENT", root / ".venv")
    monkeypatch.setattr(run, "ROOT", root)
    monkeypatch.setattr(run, "call", install)
    monkeypatch.setattr(run, "require_wheels", lambda: None)
    monkeypatch.setattr(run, "write_bytecode", lambda: None)
    monkeypatch.setattr(venv, "create", create)
    return libraries, installs


def test_set_up_is_done_once_and_again_when_its_python_has_lost_its_libraries(clone):
    libraries, installs = clone
    run.set_up("test")
    run.set_up("test")
    assert len(installs) == 1
    (libraries / "pip.py").unlink()
    run.set_up("test")
    assert len(installs) == 2
    assert (libraries / "pip.py").exists()


def test_the_source_is_found_under_any_name_in_any_encoding(clone):
    run.set_up("test")
    command = [run.PYTHON, "-I", "-c", "import in_the_clone"]
    assert subprocess.call(command, env=os.environ | {"LC_ALL": "C"}) == 0
