"""Crashes, full disks and read-only folders."""

import shutil
from functools import partial

import pytest

from designer.campaign.campaign import Campaign
from designer.campaign.create import create_campaign
from designer.exchange.stock_designs import stock_files
from designer.model.errors import Refusal
from designer.store import schema
from designer.store.backup_folder import Occasion, backup_folder, backups_of
from designer.store.backups import back_up
from designer.store.lock import WindowLock
from designer.store.restoring import restore
from tests.support import children
from tests.support.children import answer, attempt, child, heard, obey_permissions, run_command
from tests.support.files import (
    PAGE,
    assert_all_sound,
    backup_bytes,
    dump,
    fleet_names,
    migrations_with,
)

FULL_DISK = partial(children.limit_files_to, 2 * PAGE)


def everything(path):
    return dump(path), backup_bytes(path), set(path.parent.iterdir())


def add_ships_by_command(path, hardship, count=1):
    files = [stock_files("sail")[0]] * count
    return answer(run_command, hardship, "fleet", "add", "Blue", *files, "--campaign", path)


def test_a_crash_leaves_no_lock(path):
    with child(children.hold_as_a_window, path) as (_, pipe):
        heard(pipe)
        with pytest.raises(Refusal, match="already open in another"):
            WindowLock(path)
    WindowLock(path).release()


@pytest.mark.parametrize("full_in", ["the journal", "the file"])
def test_a_full_disk_refuses_the_action_whole(path, full_in):
    before = everything(path)
    room = 2 * PAGE if full_in == "the journal" else path.stat().st_size
    status, said = add_ships_by_command(path, partial(children.limit_files_to, room), count=60)
    assert status == 2
    assert "full" in said
    assert str(path) in said
    assert everything(path) == before
    assert_all_sound(path)


def test_a_full_disk_refuses_a_backup_a_restore_and_a_new_campaign(path):
    before = everything(path)
    assert "full" in answer(attempt, FULL_DISK, back_up, path, Occasion.INTERVAL)
    assert "full" in answer(attempt, FULL_DISK, restore, path, backups_of(path)[0].path)
    assert "full" in answer(attempt, FULL_DISK, create_campaign, path.with_name("new.hardpoint"))
    assert everything(path)[:2] == before[:2]
    assert not [*path.parent.glob("*.part*"), *path.parent.glob("new*")]


def test_there_is_no_upgrade_without_its_backup(path, tmp_path, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", migrations_with(tmp_path / "db", "pass"))
    shutil.rmtree(backup_folder(path))
    backup_folder(path).touch()
    before = path.read_bytes()
    with pytest.raises(Refusal, match="Cannot back up"):
        Campaign.open(path)
    assert path.read_bytes() == before


@pytest.fixture
def make_read_only():
    modes = {}

    def make(place):
        modes[place] = place.stat().st_mode
        place.chmod(0o555)

    yield make
    for place, mode in modes.items():
        place.chmod(mode)


@pytest.mark.parametrize("what", ["folder", "file"])
def test_a_read_only_campaign_can_be_read_and_says_why_it_cannot_be_changed(
    path, make_read_only, what
):
    before = everything(path)
    make_read_only(path.parent if what == "folder" else path)
    assert answer(run_command, obey_permissions, "fleet", "list", "--campaign", path) == (0, "")
    status, said = add_ships_by_command(path, obey_permissions)
    assert status == 2
    assert "read-only" in said
    refusal = answer(attempt, obey_permissions, restore, path, backups_of(path)[0].path)
    assert "Cannot restore" in refusal
    assert everything(path) == before


def test_a_window_is_told_to_copy_a_campaign_out_of_a_read_only_folder(path, make_read_only):
    make_read_only(path.parent)
    assert "a folder that you can write to" in answer(attempt, obey_permissions, WindowLock, path)


def test_a_backup_that_fails_on_closing_is_a_warning_and_the_action_stands(path, make_read_only):
    before = backup_bytes(path)
    make_read_only(backup_folder(path))
    status, said = add_ships_by_command(path, obey_permissions)
    assert status == 0
    assert said.startswith("Your changes were stored, but no backup was made.")
    assert "Nothing was changed" not in said
    assert fleet_names(path) == ["First", "Blue"]
    assert backup_bytes(path) == before
