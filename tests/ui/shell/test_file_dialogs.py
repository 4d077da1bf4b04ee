from pathlib import Path

import pytest
from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QMessageBox

from tests.support.driver import choose_file, click, dialog, pick


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ("H.M.S. Plover", "H.M.S. Plover.ship.toml"),
        ("Plover Jr.", "Plover Jr.ship.toml"),
        ("plover", "plover.ship.toml"),
        ("plover.ship", "plover.ship.toml"),
        ("plover.toml", "plover.toml"),
        ("PLOVER.SHIP.TOML", "PLOVER.SHIP.TOML"),
    ],
)
def test_a_name_gets_its_suffix_once(window, tmp_path, typed, saved):
    (folder := tmp_path / "out").mkdir()
    pick(window.menuBar(), "Design", "Save as a file…")
    choose_file(window, folder / typed)
    assert [each.name for each in folder.iterdir()] == [saved]


def test_the_file_that_the_suffix_leads_to_is_not_replaced_unasked(window, tmp_path):
    (old := tmp_path / "H.M.S. Plover.ship.toml").write_text("mine")
    for answer, kept in (("Cancel", True), ("Replace", False)):
        pick(window.menuBar(), "Design", "Save as a file…")
        choose_file(window, tmp_path / "H.M.S. Plover")
        click(dialog(window, QMessageBox), answer)
        assert (old.read_text("utf-8") == "mine") is kept


def test_dialogs_start_in_documents_and_then_in_the_last_folder(start, tmp_path, monkeypatch):
    def offered(window, command):
        pick(window.menuBar(), "File", command)
        return Path(dialog(window, QFileDialog).directory().path())

    documents, voyages = tmp_path / "Documents", tmp_path / "Voyages"
    documents.mkdir()
    voyages.mkdir()
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda _: str(documents))
    window = start()
    assert offered(window, "Open campaign…") == documents
    dialog(window).reject()
    assert offered(window, "New campaign…") == documents
    choose_file(window, voyages / "Voyage vol. 2")
    assert window.files.campaign.path.name == "Voyage vol. 2.hardpoint"
    window.close()
    assert offered(start(), "New campaign…") == voyages
