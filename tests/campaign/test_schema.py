import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlmodel import SQLModel

from designer.campaign import library
from designer.campaign.books import calendar, ledger
from designer.campaign.campaign import Campaign
from designer.campaign.fleet import fleets
from designer.campaign.ship import Ship
from designer.campaign.table.battles import battles, open_sitting
from designer.store.connection import connect, transaction
from designer.store.packing import pack_design
from designer.store.schema import APPLICATION_ID, migrate, revisions
from tests.campaign.frozen.freeze import stored_values
from tests.support.ships import stock
from tests.support.table import go_on, to_hit

FROZEN = Path(__file__).parent / "frozen"


def test_the_tables_match_the_migrations(campaign):
    with campaign.reading() as session:
        context = MigrationContext.configure(session.connection())
        assert compare_metadata(context, SQLModel.metadata) == []
        schema = "SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'"
        never_reuse_ids = set(session.connection().exec_driver_sql(schema).scalars())
    assert never_reuse_ids == set(SQLModel.metadata.tables)


def test_a_file_of_the_first_schema_upgrades_whole(tmp_path):
    path, resolute = tmp_path / "old.hardpoint", stock("Resolute")
    packed = json.dumps(pack_design(resolute))
    path.touch()
    with closing(connect(path)) as connection, transaction(connection, writing=True):
        run = connection.exec_driver_sql
        run(f"PRAGMA application_id = {APPLICATION_ID}")
        migrate(connection, "0001")
        run("INSERT INTO design VALUES (4, ?)", (packed,))
        run("INSERT INTO fleet VALUES (2, 'Büffel', 'Old notes')")
        run("""INSERT INTO ship VALUES (7, 2, ?, 'Class', '{"hull": 3}', 'Hers')""", (packed,))
    with Campaign.open(path) as campaign:
        assert library.designs(campaign) == {4: resolute}
        assert fleets.fleets(campaign) == [fleets.Fleet(2, "Büffel", "Old notes", 1)]
        assert fleets.ships(campaign, 2) == [Ship(7, 2, resolute, "Class", {"hull": 3}, "Hers")]
        wages = fleets.fleet_totals(campaign, 2).wages(1)["gp"]
        calendar.advance(campaign, 1)
        assert ledger.treasury(campaign, 2) == {"gp": -wages} != {"gp": 0}


def test_the_latest_schema_has_a_frozen_sample():
    assert (FROZEN / f"{revisions()[-1]}.hardpoint").exists(), "see tests/campaign/frozen/freeze.py"


@pytest.mark.parametrize("sample", sorted(FROZEN.glob("*.hardpoint")), ids=lambda path: path.stem)
def test_every_frozen_sample_opens_whole_and_can_be_played_on(sample, tmp_path):
    expected = json.loads(sample.with_suffix(".json").read_text("utf-8"))
    with Campaign.open(Path(shutil.copy(sample, tmp_path))) as campaign:
        assert_holds(stored_values(campaign), expected)
        calendar.advance(campaign, 365)
        listed = [
            ship for each in fleets.fleets(campaign) for ship in fleets.ships(campaign, each.id)
        ]
        assert listed
        assert all(ship.ready_day is None for ship in listed)
        campaign.undo()
        assert_holds(stored_values(campaign), expected)


def test_the_frozen_unfinished_battles_can_be_played_on(tmp_path):
    with Campaign.open(Path(shutil.copy(FROZEN / "0006.hardpoint", tmp_path))) as campaign:
        games = [open_sitting(campaign, each.id).game for each in battles(campaign)]
    assert sorted(game.rules.about.id for game in games) == ["sail", "sky", "steel"]
    for game in games:
        now = game.round
        assert to_hit(game)
        go_on(game, lambda game, now=now: game.round > now or game.is_over)
        assert game.ship_states()[0].losses["hull"] > 0


def assert_holds(found, expected, where="campaign"):
    """Value by value. A later version may add fields and rules, but never losses or settings."""
    if isinstance(expected, dict) and not where.endswith(
        ("losses", "work", "settings", "treasury")
    ):
        for key, value in expected.items():
            assert key in found, f"{where}.{key} is missing"
            assert_holds(found[key], value, f"{where}.{key}")
    elif isinstance(expected, list):
        assert len(found) == len(expected), where
        for index, value in enumerate(expected):
            assert_holds(found[index], value, f"{where}[{index}]")
    else:
        assert found == expected, where
