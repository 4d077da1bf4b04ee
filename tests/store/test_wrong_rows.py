"""Rows that are sound SQLite and valid JSON, but wrong."""

import shutil
from dataclasses import replace

import pytest

from designer.campaign import encounters
from designer.campaign.books import ledger
from designer.campaign.books.bookkeeper import Topic
from designer.campaign.campaign import Campaign
from designer.campaign.fleet import fleets
from designer.campaign.ship import Standing
from designer.campaign.yard import refits
from designer.cli.main import main
from designer.exchange.stock_designs import stock_designs
from designer.model.design import Mount
from designer.model.values import Values
from designer.rules.registry import RULESETS, stock_rulebook
from designer.store import row_checks
from designer.store.backup_folder import Occasion, backup_folder, backups_of
from designer.store.backups import back_up
from designer.store.connection import UnusableFile
from designer.store.json_checks import check_design
from designer.store.packing import pack_design
from designer.store.restoring import check_backup, restore
from tests.support.books import enlist
from tests.support.files import backup_bytes, dump, sql
from tests.support.ships import stock


def setting(table, column, place, value):
    return f"UPDATE {table} SET {column} = json_set({column}, '$.{place}', json('{value}'))"


SHIP = "row 1 of the ship table, 'Swift': "
#: Each way to spoil a row, with what the refusal must say.
WRONG = {
    setting("ship", "design", "hull", '"frigat"'): SHIP + "there is no hull 'frigat'",
    setting("ship", "losses", "hull", '"4"'): SHIP + "'hull' in her losses should be a whole",
    setting("ship", "losses", "hull", "-400"): "but is -400",
    setting("ship", "losses", "hull", "1.5"): "but is 1.5",
    setting("ship", "work", "hull", "true"): "in her work",
    "UPDATE ship SET losses = '[]'": SHIP + "losses cannot be '[]'",
    "UPDATE ship SET standing = 'Sunk'": SHIP + "standing cannot be 'Sunk'",
    "UPDATE ship SET ready_day = 'soon'": "ready_day cannot be 'soon'",
    "UPDATE ship SET hands = -3": "hands cannot be -3",
    "UPDATE ship SET fleet_id = 99": SHIP + "it belongs to a fleet that is not there",
    setting("ship", "design", "ruleset", '"Sail"'): "no ruleset 'Sail'",
    setting("ship", "design", "name", "7"): "name and notes should be text",
    setting("ship", "design", "settings.colour", '"red"'): "no setting 'colour'",
    setting("ship", "design", "settings.orders", "[]"): "orders cannot be []",
    setting("ship", "design", "mounts[0].settings.crew", '"4"'): "crew cannot be '4'",
    setting("ship", "design", "mounts[0].settings.crew", "-1"): "crew cannot be -1",
    setting("ship", "design", "mounts[0].weapon", '"laser"'): "no weapon 'laser'",
    setting("ship", "design", "mounts[0].position", '"left"'): "no position 'left'",
    setting("ship", "design", "mounts[0].slot", "null"): "slot should be a whole number",
    "UPDATE ship SET design = json_set(design, '$.mounts[0].id', 'a', '$.mounts[1].id', 'a')": (
        "two mounts have the id 'a'"
    ),
    "UPDATE design SET design = json_remove(design, '$.mounts') WHERE id = 2": (
        "row 2 of the design table"
    ),
    setting("refit", "design", "hull", '"yawl"'): "its hull is not its ship's",
    setting("encounter", "setup", "runs", "0"): "row 1 of the encounter table, 'Ambush': runs",
    setting("encounter", "setup", "sides[0][0][0]", '"boat"'): "neither a ship nor a design",
    setting("encounter", "setup", "scenario.rounds", "-1"): "rounds cannot be -1",
    setting("catalogue_entry", "origins", "price", '"mine"'): "no origin 'mine'",
    setting("catalogue_entry", "numbers", "masts", "99"): "masts: 99",
    "UPDATE catalogue_entry SET table_key = 'hull' WHERE id = 1": "no table 'hull'",
    "UPDATE fleet SET pays_wages = 'no'": "row 1 of the fleet table, 'Reds': pays_wages",
    "UPDATE calendar SET day = 1.5": "day cannot be 1.5",
    "DELETE FROM calendar": "the calendar table",
    "UPDATE ledger_entry SET amount = '12,500'": "amount cannot be '12,500'",
    "UPDATE ledger_entry SET currency = 'GP'": "currency cannot be 'GP'",
    "UPDATE log_entry SET kind = 'Note'": "row 1 of the log_entry table: kind",
}


@pytest.fixture(scope="module")
def played(tmp_path_factory, blank_campaign_file):
    made = shutil.copy(blank_campaign_file, tmp_path_factory.mktemp("played") / "a.hardpoint")
    with Campaign.open(made) as campaign:
        ship = enlist(campaign, stock("Resolute"), "Swift")
        refits.start_refit(campaign, ship.id)
        ledger.enter(campaign, ship.fleet_id, 500, "gp", "Salvage")
        sides = (encounters.pick_of(ship),), ()
        encounters.save_encounter(campaign, "Ambush", encounters.Setup(sides, Values(), 10, None))
    return made


@pytest.fixture
def path(played, tmp_path):
    made = shutil.copy(played, tmp_path)
    shutil.copytree(backup_folder(played), backup_folder(tmp_path / played.name))
    return tmp_path / made


@pytest.mark.parametrize("spoil", WRONG)
def test_it_is_named_and_is_neither_believed_nor_backed_up(path, spoil, capsys):
    sql(path, spoil)
    before = path.read_bytes(), backup_bytes(path)
    assert main(["fleet", "list", "--campaign", str(path)]) == 2
    said = capsys.readouterr().err
    assert WRONG[spoil] in said
    assert "Restore a backup" in said
    for check in (check_backup, lambda each: back_up(each, Occasion.REQUEST)):
        with pytest.raises(UnusableFile) as refusal:
            check(path)
        assert WRONG[spoil] in str(refusal.value)
    assert (path.read_bytes(), backup_bytes(path)) == before


def test_a_restore_mends_it_and_keeps_the_spoiled_file(path):
    sound = dump(path)
    sql(path, "UPDATE ship SET standing = 'Sunk'")
    spoiled = path.read_bytes()
    assert restore(path, backups_of(path)[0].path).read_bytes() == spoiled
    assert dump(path) == sound


def test_what_a_change_of_rules_can_leave_behind_is_not_wrong(path):
    sql(path, """UPDATE ship SET losses = '{"hull": 5000, "a track that has gone": 1}'""")
    sql(path, setting("ship", "design", "mounts[0].position", '"centre"'))
    with Campaign.open(path) as campaign:
        assert fleets.find_ship(campaign, 1).losses["hull"] == 5000


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_setting_that_a_ruleset_offers_passes(ruleset):
    rulebook = stock_rulebook()
    fitting = rulebook[ruleset].fitting
    for design in stock_designs(ruleset):
        offered = [
            Mount(weapon, position, 0, settings)
            for position in fitting.places(design.hull)
            for weapon in rulebook[ruleset].catalogue.weapons
            for settings in fitting.variants(design, position, weapon)
        ]
        for each in (design.with_mounts(offered), *dict(fitting.crew_qualities(design)).values()):
            check_design(rulebook, pack_design(each))
        mounts = [replace(m, settings=fitting.mount_values(design, m)) for m in design.mounts]
        spelled_out = replace(design, settings=fitting.design_values(design), mounts=mounts)
        check_design(rulebook, pack_design(spelled_out))


def test_the_store_allows_just_what_the_campaign_writes():
    assert set(row_checks.STANDINGS) == set(Standing)
    assert set(row_checks.LOG_KINDS) == set(Topic)
