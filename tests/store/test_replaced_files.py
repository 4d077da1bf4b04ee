"""A campaign that is replaced while it is open, as a synced folder's can be."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from designer.campaign.books import calendar
from designer.campaign.campaign import Campaign
from designer.campaign.fleet import fleets
from designer.campaign.transfer import importing
from designer.cli.main import main
from designer.exchange.stock_designs import stock_files
from designer.model.errors import Refusal
from designer.store import mirror, write_marks
from designer.store.backup_folder import backups_of
from designer.store.watched_file import Replaced
from tests.support.books import enlist
from tests.support.files import (
    REPLACERS,
    add_fleet_and_close,
    backup_bytes,
    dump,
    fleet_names,
    kept_copies,
    sql,
)
from tests.support.ships import stock

NOTICERS = {
    "write": lambda campaign: fleets.add_fleet(campaign, "Blend"),
    "read": fleets.fleets,
    "refresh": Campaign.look_for_outside_changes,
    "undo": Campaign.undo,
}


@pytest.fixture
def theirs(path, tmp_path):
    """A copy with one change made elsewhere, so that SQLite's own counter will match ours."""
    copy = shutil.copy(path, tmp_path / "theirs.hardpoint")
    add_fleet_and_close(copy, "Theirs")
    return copy


def opened_names(path):
    with Campaign.open(path) as campaign:
        return [fleet.name for fleet in fleets.fleets(campaign)]


@pytest.mark.parametrize("notice", NOTICERS)
@pytest.mark.parametrize("how", REPLACERS)
def test_both_versions_are_left_whole(path, theirs, how, notice):
    other, backed_up = theirs.read_bytes(), backup_bytes(path)
    with Campaign.open(path) as campaign:
        fleets.add_fleet(campaign, "Ours")
        REPLACERS[how](theirs, path)
        for _ in range(2):
            with pytest.raises(Replaced, match="moved or replaced") as refusal:
                NOTICERS[notice](campaign)
    (kept,) = kept_copies(path)
    assert str(kept) in str(refusal.value)
    assert (path.read_bytes(), backup_bytes(path)) == (other, backed_up)
    assert (opened_names(path), opened_names(kept)) == (["First", "Theirs"], ["First", "Ours"])


@pytest.mark.parametrize("how", REPLACERS)
def test_closing_notices_too(path, theirs, how):
    campaign, warnings = Campaign.open(path), []
    fleets.add_fleet(campaign, "Ours")
    REPLACERS[how](theirs, path)
    campaign.close(warnings.append)
    (kept,) = kept_copies(path)
    assert [str(kept) in each for each in warnings] == [True]
    assert fleet_names(kept) == ["First", "Ours"]
    assert len(backups_of(path)) == 1


@pytest.mark.parametrize("how", REPLACERS)
def test_an_action_under_way_is_not_written_into_the_other_version(path, theirs, how):
    other = theirs.read_bytes()
    with pytest.raises(Replaced), Campaign.open(path) as campaign, campaign.action("add") as action:
        fleets.fleet_named(action, "Half").notes = "long " * 1_000_000
        action.session.flush()
        REPLACERS[how](theirs, path)
    assert path.read_bytes() == other
    assert [fleet_names(each) for each in kept_copies(path)] == [["First"]]


def test_the_kept_copy_has_every_row_whoever_wrote_it(path, theirs):
    with Campaign.open(path) as campaign:
        enlist(campaign, stock("Kestrel"))
        add_fleet_and_close(path, "By command")
        fleets.add_ships(campaign, "First", [(f"No. {n}", stock("Resolute")) for n in range(5)])
        calendar.advance(campaign, 3)
        fleets.remove_fleet(campaign, 1)
        campaign.undo()
        with pytest.raises(Refusal), campaign.action("fail") as action:
            fleets.fleet_named(action, "Never")
            raise Refusal
        calendar.advance(campaign, 1)
        ours = dump(path)
        shutil.copyfile(theirs, path)
    assert [dump(each) for each in kept_copies(path)] == [ours]


@pytest.mark.parametrize("version", ["older", "newer, once in this very file", "edited by hand"])
def test_another_version_of_the_same_file_is_no_command(path, tmp_path, version):
    other = older = shutil.copy(path, tmp_path / "older")
    if version == "edited by hand":
        sql(other, "UPDATE fleet SET name = 'Edited'")
    elif version != "older":
        add_fleet_and_close(path, "Second")
        add_fleet_and_close(path, "Third")
        other = shutil.copy(path, tmp_path / "newer")
        shutil.copyfile(older, path)
    with Campaign.open(path) as campaign:
        fleets.add_fleet(campaign, "Ours")
        shutil.copyfile(other, path)
        with pytest.raises(Replaced):
            campaign.look_for_outside_changes()


def test_a_file_that_was_never_marked_is_watched_too(path, theirs):
    for each in (path, theirs):
        sql(each, "PRAGMA user_version = 0")
    with Campaign.open(path) as campaign:
        shutil.copyfile(theirs, path)
        with pytest.raises(Replaced):
            fleets.fleets(campaign)


@pytest.mark.parametrize("size", [0, 100, 20_000])
def test_a_copy_that_has_only_begun_to_arrive_is_left_to_finish(path, theirs, size):
    with Campaign.open(path) as campaign:
        path.write_bytes(theirs.read_bytes()[:size])
        with pytest.raises(Replaced):
            fleets.add_fleet(campaign, "Blend")
    assert path.read_bytes() == theirs.read_bytes()[:size]


def test_commands_a_touch_and_the_same_rows_again_are_no_replacement(path):
    with Campaign.open(path) as campaign:
        for number in range(10):
            fleets.add_fleet(campaign, f"Ours {number}")
            add_fleet_and_close(path, f"Theirs {number}")
        fleets.add_fleet(campaign, "Last")
        os.utime(path, (0, 0))
        fleets.fleets(campaign)
        path.write_bytes(path.read_bytes())
        with closing(sqlite3.connect(path)) as tool:
            tool.execute("VACUUM")
        assert len(fleets.fleets(campaign)) == 22
    assert not kept_copies(path)


def test_a_command_is_still_known_after_a_long_sleep(path, monkeypatch):
    with Campaign.open(path) as campaign:
        add_fleet_and_close(path, "Second")
        tomorrow = write_marks._now() + 24 * 3600 * 1000
        monkeypatch.setattr(write_marks, "_now", lambda: tomorrow)
        assert len(fleets.fleets(campaign)) == 2


@pytest.mark.skipif(os.name == "nt", reason="Windows will not delete a file that is open")
def test_if_the_folder_has_gone_the_copy_is_kept_at_home_and_as_private(path, home):
    path.chmod(0o600)
    with Campaign.open(path) as campaign:
        fleets.add_fleet(campaign, "Ours")
        shutil.rmtree(path.parent)
    (kept,) = kept_copies(home / path.name)
    assert (fleet_names(kept), kept.stat().st_mode & 0o777) == (["First", "Ours"], 0o600)


def test_with_no_room_for_the_copy_it_is_said_and_tried_again(path, theirs, monkeypatch):
    def refuse(*_):
        raise OSError(28, "No space left on device")

    with Campaign.open(path) as campaign:
        fleets.add_fleet(campaign, "Ours")
        shutil.copyfile(theirs, path)
        with monkeypatch.context() as patch:
            patch.setattr(mirror, "put_in_place", refuse)
            with pytest.raises(Refusal, match=r"could not be saved.*No space left"):
                fleets.fleets(campaign)
    assert [fleet_names(each) for each in kept_copies(path)] == [["First", "Ours"]]


@pytest.mark.parametrize("how", REPLACERS)
def test_a_command_stops_and_says_so(path, theirs, how, monkeypatch, capsys):
    build_ships = importing.build_ships

    def after_a_sync(*arguments):
        REPLACERS[how](theirs, path)
        return build_ships(*arguments)

    monkeypatch.setattr(importing, "build_ships", after_a_sync)
    assert main(["fleet", "add", "Blue", str(stock_files("sail")[0]), "--campaign", str(path)]) == 2
    (kept,) = kept_copies(path)
    assert str(kept) in capsys.readouterr().err
    assert (fleet_names(path), fleet_names(kept)) == (["First", "Theirs"], ["First"])


def test_a_kept_copy_that_is_replaced_in_turn_is_kept_under_a_name_with_one_date(path, theirs):
    ours = path.rename(path.with_stem("Voyage (kept 2001-02-03 0405)"))
    with Campaign.open(ours) as campaign:
        shutil.copy(theirs, ours)
        with pytest.raises(Replaced) as refusal:
            fleets.fleets(campaign)
    name = refusal.value.kept.name
    assert name.startswith("Voyage (kept ")
    assert name.count("kept") == 1
