"""New, open, recent, back up and restore, through the window."""

import os
import shutil
import threading

import pytest
from PySide6.QtWidgets import QMessageBox

from designer import paths
from designer.campaign import library
from designer.campaign.fleet import fleets
from designer.cli.main import main
from designer.exchange.stock_designs import stock_files
from designer.rules.homebrew import EntryKey
from designer.store import backups, restoring
from designer.store.backup_folder import Occasion, backup_folder, backups_of
from designer.ui.rules.held_file import read_held, write_held
from designer.ui.shell.restore_dialog import RestoreDialog
from tests.support import driver
from tests.support.driver import PATIENCE, click, dialog, dismiss, menu_item, pick, turn_to
from tests.support.files import (
    REPLACERS,
    SPOILERS,
    add_fleet_and_close,
    fleet_names,
    kept_copies,
    sql,
    wreck_a_page,
)

pytestmark = pytest.mark.opens_on("Fleets")


@pytest.fixture
def path(tmp_path, blank_campaign_file):
    """A closed campaign with one fleet and one backup."""
    made = shutil.copy(blank_campaign_file, tmp_path / "Rum & <b>Powder.hardpoint")
    add_fleet_and_close(made, "First")
    return made


def fleets_on_show(window):
    return [fleet.name for fleet in turn_to(window, "Fleets").fleet_table.rows]


def file_menu(window, item, path):
    pick(window.menuBar(), "File", item)
    driver.choose_file(window, path)


def checked(qtbot, window):
    box = dialog(window, RestoreDialog)
    qtbot.waitUntil(lambda: not box.checking.running, timeout=PATIENCE)
    return box


def restore_chosen(qtbot, window):
    box = checked(qtbot, window)
    with qtbot.waitSignal(window.files.said, timeout=PATIENCE):
        click(box, "Restore")


def tick(qtbot, window):
    automatic = window.files.backups
    assert automatic.timer.isActive()
    automatic.timer.timeout.emit()
    qtbot.waitUntil(lambda: not automatic.job.running, timeout=PATIENCE)


def test_new_open_and_recent_campaigns(start, path, tmp_path):
    window = start(path)
    file_menu(window, "New campaign…", tmp_path / "Second")
    assert window.files.campaign.path == tmp_path / "Second.hardpoint"
    assert fleets_on_show(window) == []
    file_menu(window, "New campaign…", path)
    assert "already exists" in dismiss(window)
    file_menu(window, "Open campaign…", path)
    assert fleets_on_show(window) == ["First"]
    pick(window.menuBar(), "File", "Open recent", str(tmp_path / "Second.hardpoint"))
    window.close()
    window = start()
    assert window.windowTitle() == "Second – Hardpoint"
    pick(window.menuBar(), "File", "Open recent", str(path))
    assert fleets_on_show(window) == ["First"]


def test_a_file_that_is_refused_is_untouched_and_the_open_campaign_stays(
    window, tmp_path, blank_campaign_file
):
    campaign = window.files.campaign
    for how, (spoil, words) in SPOILERS.items():
        path = shutil.copy(blank_campaign_file, tmp_path / f"{how}.hardpoint")
        spoil(path)
        before = path.read_bytes()
        file_menu(window, "Open campaign…", path)
        assert words in dismiss(window)
        assert path.read_bytes() == before
        assert window.files.campaign is campaign


def test_a_backup_is_not_opened_as_a_campaign(window, path):
    file_menu(window, "Open campaign…", backups_of(path)[0].path)
    assert "is a backup" in dismiss(window)


def test_a_second_window_is_refused_until_the_first_lets_go(start, path):
    first, second = start(path), start(path)
    assert "already open in another Hardpoint window" in dismiss(second)
    assert second.files.campaign is None
    pick(first.menuBar(), "File", "Quit")
    pick(second.menuBar(), "File", "Open recent", str(path))
    assert fleets_on_show(second) == ["First"]


def test_the_window_picks_up_what_the_command_line_writes(start, path, qtbot):
    window = start(path)
    assert fleets_on_show(window) == ["First"]
    assert main(["fleet", "add", "Blue", str(stock_files("sail")[0]), "--campaign", str(path)]) == 0
    qtbot.waitUntil(lambda: fleets_on_show(window) == ["First", "Blue"], timeout=PATIENCE)


def test_a_full_disk_gets_a_message_and_work_goes_on_once_there_is_room(window):
    campaign = window.files.campaign

    def limit_pages(count):
        with campaign.reading() as session:
            session.connection().exec_driver_sql(f"PRAGMA max_page_count = {count}").all()

    fleet = fleets.add_fleet(campaign, "First")
    fleets.set_fleet_notes(campaign, fleet, "long " * 20_000)
    campaign.undo()
    campaign._file.connection.connection.execute("VACUUM")
    limit_pages(1)
    redo = window.menus.redo
    redo.trigger()
    assert "the disk is full. Nothing was changed." in dismiss(window)
    assert fleets.fleets(campaign)[0].notes == ""
    limit_pages(10_000)
    redo.trigger()
    assert fleets.fleets(campaign)[0].notes.startswith("long")


def test_backups_come_at_intervals_off_the_gui_thread_and_only_after_changes(
    start, path, qtbot, monkeypatch
):
    threads, copy = [], backups.copy_verified

    def noting_the_thread(*files):
        threads.append(threading.current_thread())
        copy(*files)

    monkeypatch.setattr(backups, "copy_verified", noting_the_thread)
    window = start(path)
    tick(qtbot, window)
    fleets.add_fleet(window.files.campaign, "Second")
    tick(qtbot, window)
    tick(qtbot, window)
    window.close()
    assert [each.occasion for each in backups_of(path)] == [Occasion.INTERVAL, Occasion.CLOSING]
    assert fleet_names(backups_of(path)[0].path) == ["First", "Second"]
    assert threading.main_thread() not in threads


def test_backups_come_on_request_and_on_quitting(start, path, qtbot):
    window = start(path)
    with qtbot.waitSignal(window.files.backups.job.finished, timeout=PATIENCE):
        pick(window.menuBar(), "File", "Back up now")
    assert backups_of(path)[0].occasion == Occasion.REQUEST
    assert "Backed up" in window.statusBar().currentMessage()
    fleets.add_fleet(window.files.campaign, "Second")
    pick(window.menuBar(), "File", "Quit")
    assert fleet_names(backups_of(path)[0].path) == ["First", "Second"]


def test_backups_that_fail_are_told_of_once_and_again_on_quitting(window, qtbot):
    backup_folder(window.files.campaign.path).touch()
    fleets.add_fleet(window.files.campaign, "First")
    tick(qtbot, window)
    assert "No backup was made" in dismiss(window)
    tick(qtbot, window)
    assert not any(box.isVisible() for box in window.findChildren(QMessageBox))
    window.close()
    assert window.files.last_words.isVisible()
    assert "Your changes were stored" in window.files.last_words.text()
    window.files.last_words.close()


def test_after_a_restore_undo_starts_afresh_and_work_goes_into_the_new_file(start, path, qtbot):
    window = start(path)
    fleets.add_fleet(window.files.campaign, "Mistake")
    assert window.menus.undo.isEnabled()
    pick(window.menuBar(), "File", "Restore a backup…")
    designs = len(library.designs(window.files.campaign))
    assert f"1 fleet, 0 ships, {designs} designs" in checked(qtbot, window).verdict.text()
    restore_chosen(qtbot, window)
    assert fleets_on_show(window) == ["First"]
    assert not menu_item(window.menuBar(), "Edit", "Undo").isEnabled()
    assert fleet_names(backups_of(path)[0].path) == ["First", "Mistake"]
    fleets.add_fleet(window.files.campaign, "After")
    assert fleet_names(path) == ["First", "After"]
    assert "already open" in dismiss(start(path))


@pytest.mark.parametrize("mishap", [wreck_a_page, os.remove])
def test_a_restore_is_offered_when_the_last_campaign_will_not_open(start, qtbot, mishap):
    window, path = start(), paths.default_campaign()
    fleets.add_fleet(window.files.campaign, "Mine")
    window.close()
    mishap(path)
    window = start()
    assert window.files.campaign is None
    click(dialog(window), "Restore a backup…")
    restore_chosen(qtbot, window)
    assert fleets_on_show(window) == ["Home Squadron", "Red Corsairs", "Mine"]
    assert len(list(backup_folder(path).glob("*would-not-open*"))) == (mishap is wreck_a_page)


def test_a_damaged_backup_cannot_be_chosen_and_an_older_one_can(start, path, qtbot):
    add_fleet_and_close(path, "Second")
    wreck_a_page(backups_of(path)[0].path)
    window = start(path)
    pick(window.menuBar(), "File", "Restore a backup…")
    box = checked(qtbot, window)
    assert "damaged" in box.verdict.text()
    assert not box.restore_button.isEnabled()
    driver.click_row(box.table, "1")
    restore_chosen(qtbot, window)
    assert fleets_on_show(window) == ["First"]


def test_a_restore_that_fails_goes_back_to_the_campaign(start, path, qtbot, monkeypatch):
    def refuse(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(restoring, "put_in_place", refuse)
    window = start(path)
    fleets.add_fleet(window.files.campaign, "Second")
    pick(window.menuBar(), "File", "Restore a backup…")
    box = checked(qtbot, window)
    with qtbot.waitSignal(box.restoring.failed, timeout=PATIENCE) as failure:
        click(box, "Restore")
    assert "No space left" in failure.args[0]
    click(box, "Cancel")
    assert fleets_on_show(window) == ["First", "Second"]


def replace_after_a_change(window, path, how):
    theirs = shutil.copy(path, path.with_name("theirs"))
    add_fleet_and_close(theirs, "Theirs")
    fleets.add_fleet(window.files.campaign, "Ours")
    REPLACERS[how](theirs, path)


@pytest.mark.parametrize("how", REPLACERS)
def test_when_the_file_is_replaced_the_window_says_so_and_works_on_in_its_own_version(
    start, path, qtbot, how
):
    window = start(path)
    replace_after_a_change(window, path, how)
    qtbot.waitUntil(lambda: bool(kept_copies(path)), timeout=PATIENCE)
    (kept,) = kept_copies(path)
    assert str(kept) in dialog(window).text()
    click(dialog(window), "Carry on in my version")
    assert window.windowTitle() == f"{kept.stem} – Hardpoint"
    assert fleets_on_show(window) == ["First", "Ours"]
    window.menus.undo.trigger()
    assert (fleet_names(path), fleet_names(kept)) == (["First", "Theirs"], ["First"])
    assert "already open" in dismiss(start(kept))
    window.close()
    assert fleet_names(backups_of(kept)[0].path) == ["First"]
    assert start().files.campaign.path == kept


@pytest.mark.parametrize("how", REPLACERS)
def test_the_edit_that_finds_the_file_replaced_is_kept_and_the_other_version_opens(
    start, path, how
):
    window = start(path)
    replace_after_a_change(window, path, how)
    fleets.add_fleet(window.files.campaign, "Next")
    click(dialog(window), "Open the other version")
    assert fleets_on_show(window) == ["First", "Theirs"]
    assert [fleet_names(each) for each in kept_copies(path)] == [["First", "Ours", "Next"]]


@pytest.mark.parametrize("how", REPLACERS)
@pytest.mark.parametrize("item", ["Back up now", "Quit"])
def test_a_backup_or_a_quit_notices_the_replacement_first(start, path, qtbot, how, item):
    window = start(path)
    replace_after_a_change(window, path, how)
    menu_item(window.menuBar(), "File", item).trigger()
    qtbot.waitUntil(lambda: not window.files.backups.job.running, timeout=PATIENCE)
    box, (kept,) = window.files.last_words or dialog(window), kept_copies(path)
    assert str(kept) in box.text()
    box.close()
    assert fleet_names(backups_of(kept)[0].path) == ["First", "Ours"]
    assert len(backups_of(path)) == 1
    assert window.preferences.recent_campaigns()[0] == kept


def test_held_rule_changes_go_with_the_kept_version(start, path):
    held = {EntryKey("sail", "hulls", "frigate"): {"hull_points": 1}}
    write_held(path, held)
    window = start(path)
    replace_after_a_change(window, path, "copied over")
    window.files.campaign.check_file()
    assert [read_held(each) for each in kept_copies(path)] == [held]


def test_a_wrong_row_is_named_and_the_restore_is_offered(start, path, qtbot):
    sql(path, "UPDATE design SET design = json_set(design, '$.hull', 'frigat') WHERE id = 3")
    window = start(path)
    assert "row 3 of the design table" in dialog(window).text()
    click(dialog(window), "Restore a backup…")
    restore_chosen(qtbot, window)
    assert fleets_on_show(window) == ["First"]


def test_after_a_refused_undo_the_menu_offers_the_step_before(start, path):
    window = start(path)
    for name in ("Green", "Blue"):
        fleets.add_fleet(window.files.campaign, name)
    assert main(["fleet", "add", "Blue", str(stock_files("sail")[0]), "--campaign", str(path)]) == 0
    pick(window.menuBar(), "Edit", "Undo add Blue")
    assert "must stand" in dismiss(window)
    pick(window.menuBar(), "Edit", "Undo add Green")
    assert fleets_on_show(window) == ["First", "Blue"]
