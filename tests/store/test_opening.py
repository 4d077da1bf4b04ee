"""Files that must be refused untouched, and upgrades that must be whole or not at all."""

import signal
from contextlib import ExitStack

import pytest

from designer.campaign.campaign import Campaign
from designer.campaign.create import create_campaign
from designer.campaign.fleet import fleets
from designer.cli.main import main
from designer.exchange.stock_designs import stock_files
from designer.model.errors import Refusal
from designer.store import schema
from designer.store.backup_folder import Occasion, backups_of
from tests.support import children
from tests.support.files import SPOILERS, backup_bytes, dump, fleet_names, migrations_with, sql
from tests.support.ships import stock

# A small cache spills the half-done upgrade into the file itself.
HALF_AN_UPGRADE = (
    "op.execute('PRAGMA cache_size = 1')",
    "op.execute('ALTER TABLE fleet ADD COLUMN motto')",
    "op.execute('UPDATE fleet SET notes = hex(randomblob(500000))')",
    "op.execute('DROP TABLE design')",
)


@pytest.mark.parametrize("how", SPOILERS)
def test_a_newer_damaged_or_foreign_file_is_refused_untouched(path, how, capsys):
    spoil, words = SPOILERS[how]
    spoil(path)
    before = path.read_bytes(), backup_bytes(path), set(path.parent.iterdir())
    for command in (["list"], ["add", "Blue", str(stock_files("sail")[0])]):
        assert main(["fleet", *command, "--campaign", str(path)]) == 2
        assert words in capsys.readouterr().err
    assert (path.read_bytes(), backup_bytes(path), set(path.parent.iterdir())) == before


def test_a_new_campaign_never_replaces_a_file(path):
    before = path.read_bytes(), backup_bytes(path), set(path.parent.iterdir())
    with pytest.raises(Refusal, match="already exists"):
        create_campaign(path)
    assert (path.read_bytes(), backup_bytes(path), set(path.parent.iterdir())) == before


def test_commands_that_all_find_no_campaign_make_one_between_them(tmp_path):
    path, names = tmp_path / "new.hardpoint", ["A", "B", "C"]
    rest = (stock_files("sail")[0], "--campaign", path)
    with ExitStack() as running:
        started = [
            running.enter_context(
                children.child(children.run_command, int, "fleet", "add", name, *rest)
            )
            for name in names
        ]
        assert [children.heard(pipe) for _, pipe in started] == [(0, "")] * len(names)
    assert sorted(fleet_names(path)) == names


def test_an_upgrade_is_backed_up_first_and_can_rebuild_a_table_in_use(path, tmp_path, monkeypatch):
    with Campaign.open(path) as campaign:
        fleets.add_ships(campaign, "First", [("Swift", stock("Kestrel"))])
    before = dump(path)
    later = migrations_with(
        tmp_path / "db",
        "with op.batch_alter_table('fleet', recreate='always') as fleet:",
        "    fleet.add_column(sa.Column('motto', sa.String))",
    )
    monkeypatch.setattr(schema, "MIGRATIONS", later)
    with Campaign.open(path) as campaign:
        assert [fleet.ship_count for fleet in fleets.fleets(campaign)] == [1]
    assert sql(path, "SELECT name, motto FROM fleet") == [("First", None)]
    backup = backups_of(path)[0]
    assert backup.occasion == Occasion.UPGRADE
    with pytest.raises(Refusal, match="is a backup"):
        Campaign.open(backup.path)
    assert dump(backup.path) == before


def test_an_upgrade_that_fails_leaves_the_old_file_whole(path, tmp_path, monkeypatch):
    before = dump(path)
    later = migrations_with(tmp_path / "db", *HALF_AN_UPGRADE, "1 / 0")
    monkeypatch.setattr(schema, "MIGRATIONS", later)
    with pytest.raises(ZeroDivisionError):
        Campaign.open(path)
    assert dump(path) == before


def test_an_upgrade_that_would_orphan_a_ship_is_taken_back(path, tmp_path, monkeypatch):
    with Campaign.open(path) as campaign:
        fleets.add_ships(campaign, "First", [("Swift", stock("Kestrel"))])
    before = dump(path)
    later = migrations_with(tmp_path / "db", "op.execute('DELETE FROM fleet')")
    monkeypatch.setattr(schema, "MIGRATIONS", later)
    with pytest.raises(Refusal, match="ship table, 'Swift': it belongs to a fleet that is not"):
        Campaign.open(path)
    assert dump(path) == before


def test_an_upgrade_that_is_killed_leaves_the_old_file_whole(path, tmp_path):
    before = path.read_bytes()
    later = migrations_with(tmp_path / "db", *HALF_AN_UPGRADE, "os.kill(os.getpid(), 9)")
    with children.child(children.open_with_migrations, path, later) as (process, _):
        process.join()
    assert process.exitcode == -signal.SIGKILL
    assert path.read_bytes() != before, "the kill should have caught the file half changed"
    Campaign.open(path).close()
    assert path.read_bytes() == before
    assert dump(backups_of(path)[0].path) == dump(path)
