"""When backups are made, which are kept, and how one is restored."""

import os
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta

import pytest

from designer.campaign.campaign import Campaign
from designer.campaign.create import create_campaign
from designer.campaign.fleet import fleets
from designer.cli.main import main
from designer.exchange.stock_designs import stock_files
from designer.model.errors import Refusal
from designer.store import backups, connection, restoring
from designer.store.atomic_file import journal_of
from designer.store.backup_folder import KEEP_LATEST, Occasion, backup_folder, backups_of
from designer.store.backups import back_up, is_ahead_of_backups
from designer.store.restoring import check_backup, restore
from tests.support.files import (
    SPOILERS,
    add_fleet_and_close,
    assert_all_sound,
    backup_bytes,
    dump,
    fleet_names,
    wreck_a_page,
)


def make_backups(path, times, occasion=Occasion.CLOSING):
    """Older backups, as the program would have named them."""
    latest = backups_of(path)[0]
    return [
        shutil.copy(
            latest.path,
            backup_folder(path) / f"{number:05}_{made:%Y-%m-%d_%H%M%S}_{occasion}.hardpoint",
        )
        for number, made in enumerate(times, latest.number + 1)
    ]


def days_from(start, count):
    return [start + timedelta(days=day) for day in range(count)]


def test_closing_backs_up_only_after_changes(path):
    (backup,) = backups_of(path)
    assert backup.occasion == Occasion.CLOSING
    assert dump(backup.path) == dump(path)
    with Campaign.open(path) as campaign:
        fleets.fleets(campaign)
        with pytest.raises(Refusal):
            fleets.add_fleet(campaign, "First")
    assert backups_of(path) == [backup]


def test_an_undo_is_a_change(path):
    with Campaign.open(path) as campaign:
        fleets.add_fleet(campaign, "Second")
        campaign.changes_backed_up = campaign.changes
        campaign.undo()
    assert len(backups_of(path)) == 2


def test_the_command_line_backs_up_what_it_writes_and_not_what_it_reads(path):
    assert main(["fleet", "add", "Blue", str(stock_files("sail")[0]), "--campaign", str(path)]) == 0
    assert main(["fleet", "list", "--campaign", str(path)]) == 0
    assert [fleet_names(each.path) for each in backups_of(path)] == [["First", "Blue"], ["First"]]


def test_a_backup_holds_no_half_of_an_action(path):
    with Campaign.open(path) as campaign, campaign.action("begin") as action:
        fleets.fleet_named(action, "Unfinished")
        assert fleet_names(back_up(path, Occasion.INTERVAL).path) == ["First"]


def test_changes_that_a_crash_left_without_a_backup_are_noticed(path):
    assert not is_ahead_of_backups(path)
    os.utime(backups_of(path)[0].path, (0, path.stat().st_mtime - 60))
    assert is_ahead_of_backups(path)


def test_the_latest_twenty_one_a_month_and_those_before_upgrades_are_kept(path):
    (first,) = backups_of(path)
    upgrades = make_backups(path, days_from(datetime(2019, 12, 1), 2), Occasion.UPGRADE)
    daily = make_backups(path, days_from(datetime(2020, 1, 1), 31 + 29 + 31))
    next_year = make_backups(path, [datetime(2021, 1, 5)])
    strangers = [
        backup_folder(path) / name for name in ("mine.hardpoint", "1_2-3_4_closing.hardpoint")
    ]
    for each in strangers:
        each.touch()
    newest = back_up(path, Occasion.INTERVAL)
    assert first.made.month == newest.made.month or first.path.exists()
    kept = {*upgrades, daily[30], daily[59], *daily[-18:], *next_year, newest.path, *strangers}
    assert set(backup_folder(path).iterdir()) - {first.path} == kept


def test_a_clock_set_back_does_not_cost_the_newest_backup(path):
    make_backups(path, days_from(datetime(2999, 1, 1), KEEP_LATEST + 5))
    add_fleet_and_close(path, "Second")
    assert fleet_names(backups_of(path)[0].path) == ["First", "Second"]


@pytest.mark.parametrize("spoiled", ["campaign", "copy"])
def test_no_backup_goes_unless_the_new_one_is_sound(path, monkeypatch, spoiled):
    make_backups(path, days_from(datetime(2020, 1, 1), KEEP_LATEST + 5))
    before, inspect = backup_bytes(path), backups.inspect_file

    def inspect_after_a_bad_write(copy, **options):
        wreck_a_page(copy)
        return inspect(copy, **options)

    if spoiled == "campaign":
        wreck_a_page(path)
    else:
        monkeypatch.setattr(backups, "inspect_file", inspect_after_a_bad_write)
    with pytest.raises(Refusal, match="damaged"):
        back_up(path, Occasion.INTERVAL)
    assert backup_bytes(path) == before


def test_a_backup_gives_up_on_a_file_that_stays_locked(path, monkeypatch):
    monkeypatch.setattr(connection, "BUSY_SECONDS", 0.01)
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(Refusal, match="another program is holding it"):
            back_up(path, Occasion.INTERVAL)


def test_campaigns_with_one_name_have_their_own_backups(path, tmp_path):
    namesake = shutil.copy(path, tmp_path / path.name)
    assert backups_of(namesake) == []
    add_fleet_and_close(namesake, "Other")
    assert [fleet_names(each.path) for each in backups_of(path)] == [["First"]]
    assert [fleet_names(each.path) for each in backups_of(namesake)] == [["First", "Other"]]


def test_a_new_campaign_neither_inherits_nor_deletes_the_backups_of_one_that_has_gone(path):
    before = backup_bytes(path)
    path.unlink()
    create_campaign(path).close()
    assert backups_of(path) == []
    (retired,) = path.parent.glob("* until *.backups")
    assert {each.name: each.read_bytes() for each in retired.iterdir()} == before


def test_a_restore_can_itself_be_undone_by_a_restore(path):
    (old,) = backups_of(path)
    add_fleet_and_close(path, "Second")
    later = dump(path)
    assert check_backup(old.path)["fleet"] == 1
    kept = restore(path, old.path)
    assert dump(path) == dump(old.path)
    assert (backups_of(path)[0].path, backups_of(path)[0].occasion) == (kept, Occasion.RESTORE)
    restore(path, kept)
    assert dump(path) == later
    assert_all_sound(path)


@pytest.mark.parametrize("how", SPOILERS)
def test_a_file_that_would_not_open_is_kept_byte_for_byte_and_for_good(path, how):
    SPOILERS[how][0](path)
    spoiled = path.read_bytes()
    kept = restore(path, backups_of(path)[0].path)
    assert fleet_names(path) == ["First"]
    make_backups(path, days_from(datetime(2020, 1, 1), KEEP_LATEST + 5))
    back_up(path, Occasion.INTERVAL)
    assert kept.read_bytes() == spoiled
    assert kept not in [each.path for each in backups_of(path)]


@pytest.mark.parametrize("how", SPOILERS)
def test_a_spoiled_backup_is_not_restored(path, how):
    (backup,) = backups_of(path)
    spoil, words = SPOILERS[how]
    spoil(backup.path)
    before = path.read_bytes()
    with pytest.raises(Refusal, match=words) as refusal:
        restore(path, backup.path)
    assert backup.path.name in str(refusal.value)
    assert path.read_bytes() == before
    assert set(path.parent.iterdir()) == {path, backup_folder(path)}


def test_the_journal_of_a_lost_file_is_not_played_into_the_restored_one(path):
    (old,) = backups_of(path)
    add_fleet_and_close(path, "Second")
    with closing(sqlite3.connect(path)) as crashing:
        crashing.execute("PRAGMA synchronous = OFF")
        crashing.execute("UPDATE fleet SET notes = 'half done'")
        journal = journal_of(path).read_bytes()
    path.unlink()
    journal_of(path).write_bytes(journal)
    assert restore(path, old.path) is None
    assert dump(path) == dump(old.path)


@pytest.mark.skipif(os.name == "nt", reason="Windows will not replace a file that is open")
def test_another_program_cannot_write_into_the_file_that_a_restore_replaces(path, monkeypatch):
    monkeypatch.setattr(connection, "BUSY_SECONDS", 0.01)
    put_in_place = restoring.put_in_place

    def write_at_the_last_moment(scratch, target):
        with pytest.raises(Refusal, match="another program is holding it"):
            fleets.add_fleet(other, "Between")
        put_in_place(scratch, target)

    monkeypatch.setattr(restoring, "put_in_place", write_at_the_last_moment)
    with Campaign.open(path) as other:
        restore(path, backups_of(path)[0].path)
        with pytest.raises(Refusal, match="moved or replaced"):
            fleets.add_fleet(other, "After")


@pytest.mark.skipif(os.name == "nt", reason="it needs links and modes")
def test_a_private_campaign_behind_a_link_stays_private_and_linked(path, tmp_path):
    path.chmod(0o600)
    link = tmp_path / "link.hardpoint"
    link.symlink_to(path)
    add_fleet_and_close(link, "Second")
    newest = backups_of(path)[0].path
    restore(link, newest)
    assert link.is_symlink()
    assert {each.stat().st_mode & 0o777 for each in (path, newest)} == {0o600}
