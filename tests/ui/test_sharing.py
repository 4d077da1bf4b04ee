"""Pasting, dropping, importing and exporting in the window."""

import shutil
import warnings

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from designer.campaign import library
from designer.campaign.fleet import fleets
from designer.rules.homebrew import homebrew_in
from tests.support import driver
from tests.support.driver import PATIENCE, choose, click, dialog, pick, turn_to
from tests.support.homebrew import BOMBARD, BOMBARDIER, FRIGATE, change, take

FLEET = 'fleet = "大和"\n[[ships]]\nhull = "frigate"\nport = ["bombard"]\nlost = { hull = 4 }'


@pytest.fixture
def drop(window, tmp_path):
    def dropped(*contents, at=None):
        """Each is a path, or the text of a file."""
        data, urls = QMimeData(), []
        for number, each in enumerate(contents):
            if isinstance(each, str):
                (tmp_path / f"{number}.toml").write_text(each, "utf-8")
                each = tmp_path / f"{number}.toml"
            urls.append(QUrl.fromLocalFile(str(each)))
        data.setUrls(urls)
        how = Qt.DropAction.CopyAction, data, driver.LEFT, Qt.KeyboardModifier.NoModifier
        for kind in (QDragEnterEvent, QDropEvent):
            # Qt 6.10 deprecates the only constructor that earlier versions have.
            with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                event = kind(at or QPoint(400, 300), *how)
            QApplication.sendEvent(window.windowHandle(), event)
            assert event.isAccepted()
        QApplication.processEvents()

    return dropped


def preview_of(window, qtbot):
    preview = dialog(window)
    qtbot.waitUntil(lambda: not preview.job.running, timeout=PATIENCE)
    return preview


def test_a_plain_design_dropped_on_a_text_box_is_simply_added(window, yard, drop):
    name = yard.editor.name
    drop('name = "Büffel"\nhull = "yawl"', at=name.mapTo(window, name.rect().center()))
    assert yard.design.name == name.text() == "Büffel"
    assert len(yard.campaign.history.done) == 1


def test_several_files_are_previewed_together_and_are_one_step(window, yard, drop, qtbot):
    campaign = yard.campaign
    drop(FLEET, BOMBARD, 'name = "Gig"\nhull = "yawl"')
    preview = preview_of(window, qtbot)
    assert [line[2] for line in preview.items.as_text()[1:]] == ["大和", "Gig", "Bombard"]
    assert not campaign.history.done
    click(preview, "Import")
    (fleet,) = fleets.fleets(campaign)
    assert fleets.ships(campaign, fleet.id)[0].losses == {"hull": 4}
    pick(window.menuBar(), "Edit", "Undo import 3 files")
    assert not fleets.fleets(campaign)
    assert not homebrew_in(campaign.rulebook)


def test_one_bad_file_stops_them_all(window, yard, drop, qtbot):
    drop(BOMBARDIER, 'hull = "frigat"')
    preview = preview_of(window, qtbot)
    assert "1.toml: Unknown hull 'frigat'" in preview.bar.message.text()
    assert not preview.ok.isEnabled()
    click(preview, "Cancel")
    assert not yard.campaign.history.done


def test_a_dropped_campaign_is_opened(window, drop, tmp_path, blank_campaign_file):
    drop(shutil.copy(blank_campaign_file, tmp_path / "other.hardpoint"))
    assert window.files.campaign.path.name == "other.hardpoint"


def test_a_copied_design_brings_her_homebrew_and_overwrites_none(window, yard, qtbot):
    campaign = yard.campaign
    change(campaign, FRIGATE, hull_points=18)
    driver.click_row(yard.library.table, "Resolute")
    pick(window.menuBar(), "Design", "Copy as text")
    change(campaign, FRIGATE, hull_points=21)
    pick(window.menuBar(), "Design", "Paste")
    click(preview_of(window, qtbot), "Import")
    hulls = campaign.rulebook["sail"].catalogue.hulls
    assert (yard.design.name, hulls[yard.design.hull].values["hull_points"]) == ("Resolute 2", 18)
    assert hulls["frigate"].values["hull_points"] == 21


def test_a_pack_shows_what_it_replaces_and_harms_and_may_be_declined(window, drop, qtbot):
    drop("[homebrew.sail.hulls.frigate]\nhull_points = 9")
    preview = preview_of(window, qtbot)
    assert preview.items.as_text()[1] == ["Replace", "Sail hulls", "Frigate", "Hull points 15 → 9"]
    assert "Resolute" in [harm.name for harm in preview.harm.rows]
    choose(preview.choice, "Keep mine")
    preview_of(window, qtbot)
    assert not preview.harm.isVisible()
    assert not preview.ok.isEnabled()


def test_house_rules_and_a_fleet_are_exported_and_imported_by_menu(window, qtbot, tmp_path):
    campaign = window.files.campaign
    take(campaign, BOMBARD, FLEET)
    homebrew, designs = homebrew_in(campaign.rulebook), library.designs(campaign)
    click(turn_to(window, "Rules"), "Export…")
    with qtbot.waitSignal(window.pages.workspace.said, timeout=PATIENCE):
        driver.choose_file(window, tmp_path / "own.rules.toml")
    turn_to(window, "Fleets")
    pick(window.menuBar(), "Fleet", "Export the fleet as a file…")
    with qtbot.waitSignal(window.pages.workspace.said, timeout=PATIENCE):
        driver.choose_file(window, tmp_path / "own.fleet.toml")
    campaign.undo()
    for name in ("own.rules.toml", "own.fleet.toml"):
        pick(window.menuBar(), "File", "Import…")
        driver.choose_file(window, tmp_path / name)
        click(preview_of(window, qtbot), "Import")
        assert homebrew_in(campaign.rulebook) == homebrew
    assert [(fleet.name, fleet.ship_count) for fleet in fleets.fleets(campaign)] == [("大和", 1)]
    assert library.designs(campaign) == designs


def test_a_pasted_design_is_not_added_again_by_her_file(window, yard, drop, qtbot):
    QApplication.clipboard().setText("Mine:\nname = “Gig”\nhull = “yawl”\nAny good?")
    pick(window.menuBar(), "Design", "Paste")
    driver.click_row(yard.library.table, "Resolute")
    with qtbot.waitSignal(window.pages.workspace.said) as said:
        drop('name = "Gig"\nhull = "yawl"')
    assert "in the library already" in said.args[0]
    assert (yard.design.name, len(yard.campaign.history.done)) == ("Gig", 1)


def test_a_fleets_own_file_offers_to_update_it(window, drop, qtbot):
    campaign = window.files.campaign
    take(campaign, BOMBARD, FLEET)
    drop(FLEET.replace("hull = 4", "hull = 6"))
    preview = preview_of(window, qtbot)
    assert "will be 大和 2" in preview.items.as_text()[1][3]
    assert preview.fleet_choice.isVisible()
    choose(preview.fleet_choice, "Update mine")
    assert preview_of(window, qtbot).summary.text().startswith("This updates 1 fleet.")
    click(preview, "Import")
    (fleet,) = fleets.fleets(campaign)
    assert [ship.losses for ship in fleets.ships(campaign, fleet.id)] == [{"hull": 6}]
