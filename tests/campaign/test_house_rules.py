import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from designer.campaign import house_rules, library
from designer.campaign.campaign import Campaign
from designer.campaign.fleet import fleets
from designer.campaign.rulebook import usage
from designer.campaign.rulebook.consequences import harm_done
from designer.campaign.yard import refits
from designer.exchange.design_text import design_from_keys
from designer.model.catalogue import Origin
from designer.model.errors import Refusal
from designer.rules.homebrew import EntryKey, entries_in, revised, with_homebrew
from designer.rules.registry import stock_rulebook
from designer.sim.progress import finish
from tests.support.books import enlist, hurt
from tests.support.homebrew import CATAPULT, FRIGATE, change, take
from tests.support.ships import AWKWARD_NAMES, design, stock

EXTENSIBLE = list(
    {key[:2]: key for key in entries_in(stock_rulebook()) if key.declared.extensible}.values()
)


def run_sql(campaign, statement, *values):
    with closing(sqlite3.connect(campaign.path)) as raw, raw:
        return raw.execute(statement, values).fetchall()


def harm_of(campaign, key, **values):
    old = key.find(campaign.rulebook)
    after = with_homebrew(campaign.rulebook, {key: revised(key, old, old.name, values)})
    with campaign.reading() as session:
        holders = usage.concerned(usage.holders(session), [key])
    return {
        (h.name, h.place): h.reason for h in finish(harm_done(holders, campaign.rulebook, after))
    }


def test_a_number_is_the_users_own_until_it_is_the_stock_one_again(campaign):
    change(campaign, CATAPULT, crew=6)
    assert CATAPULT.find(campaign.rulebook).origins["crew"] is Origin.OWN
    change(campaign, CATAPULT, crew="8")
    assert CATAPULT.find(campaign.rulebook) == CATAPULT.stock


@pytest.mark.parametrize("model", EXTENSIBLE, ids=lambda key: key.table_name)
def test_awkward_names_are_kept_in_every_table_that_can_grow(campaign, model):
    keys = [house_rules.add_entry(campaign, model, name) for name in AWKWARD_NAMES]
    with Campaign.open(campaign.path) as again:
        assert [key.find(again.rulebook).name for key in keys] == list(AWKWARD_NAMES)
    with pytest.raises(Refusal, match="already include Büffel"):
        house_rules.add_entry(campaign, model, "BÜFFEL")


def test_a_later_version_adds_entries_and_fields_and_changes_no_number(campaign):
    own = house_rules.add_entry(campaign, CATAPULT, "Bombard")
    rewrite = (
        "UPDATE catalogue_entry SET numbers = json_set(numbers, '$.crew', 9) WHERE entry_id = ?"
    )
    run_sql(campaign, rewrite, CATAPULT.id)
    run_sql(campaign, "DELETE FROM catalogue_entry WHERE entry_id = 'large-ballista'")
    run_sql(
        campaign,
        "UPDATE catalogue_entry SET numbers = json_remove(numbers, '$.shot_lb'),"
        " origins = json_remove(origins, '$.shot_lb')",
    )
    with Campaign.open(campaign.path) as later:
        weapons = later.rulebook["sail"].catalogue.weapons
        assert weapons[CATAPULT.id].values == CATAPULT.stock.values.updated({"crew": 9})
        assert weapons[CATAPULT.id].origins == CATAPULT.stock.origins
        assert weapons[own.id].values["shot_lb"] == 110
        assert weapons[own.id].origins["shot_lb"] is Origin.HOUSE
        assert not later.history.done
    stored = run_sql(campaign, "SELECT entry_id, numbers FROM catalogue_entry WHERE ruleset='sail'")
    numbers = {entry_id: json.loads(text) for entry_id, text in stored}
    assert (numbers[own.id]["shot_lb"], numbers["large-ballista"]["shot_lb"]) == (110, 7)


def test_a_new_stock_entry_gives_way_to_the_users_own_of_a_like_id(campaign):
    run_sql(campaign, "UPDATE catalogue_entry SET entry_id = 'bagh-la' WHERE entry_id = 'baghla'")
    run_sql(campaign, "UPDATE design SET design = replace(design, 'baghla', 'bagh-la')")
    with Campaign.open(campaign.path) as later:
        assert "baghla" not in later.rulebook["sail"].catalogue.hulls


def test_a_bad_number_in_the_file_never_reaches_a_ruleset(campaign):
    run_sql(campaign, "UPDATE catalogue_entry SET numbers = json_set(numbers, '$.masts', 99)")
    with pytest.raises(Refusal, match="masts: 99"):
        Campaign.open(campaign.path)


def test_the_harm_of_a_change_names_designs_ships_and_drafts_not_illegal_before(campaign):
    (ship,) = fleets.add_ships(campaign, "Red", [("Valiant", stock("Resolute"))])
    refits.start_refit(campaign, ship)
    library.add_design(campaign, design(name="Was illegal", port=["heavy-catapult"] * 3))
    library.add_design(campaign, design(name="Light", port=["heavy-catapult"]))
    take(campaign, 'fleet = "Blue"\n[[ships]]\nname = "Hulk"\nhull = "frigate"\nlost.hull = 12')
    hurt(campaign, enlist(campaign, design(), "Wreck"), {"hull": 15})
    harm = harm_of(campaign, FRIGATE, hull_points=12)
    assert harm.keys() >= {("Resolute", "the library"), ("Valiant", "a refit draft")}
    assert "a frigate has 4 a side" in harm["Valiant", "Red"]
    assert "none left" in harm["Hulk", "Blue"]
    assert not {"Was illegal", "Light", "Wreck"} & {name for name, _ in harm}
    assert not harm_of(campaign, FRIGATE, hull_points=18)
    general = EntryKey("sail", "general", "rules")
    assert ("Sea Wolf", "the library") in harm_of(campaign, general, hull_per_hardpoint=6)


def test_a_change_drops_nothing_from_a_design(campaign):
    before = library.designs(campaign)
    change(campaign, FRIGATE, hull_points=3)
    assert library.designs(campaign) == before


@pytest.mark.parametrize("user", ["library", "ship", "draft", "field"])
def test_an_entry_in_use_cannot_be_deleted(campaign, user):
    model = EntryKey("sail", "hand_weapons", "sling") if user == "field" else CATAPULT
    key = house_rules.add_entry(campaign, model, "大和")
    keys = {"marine_weapon": key.id} if user == "field" else {"port": [key.id]}
    armed = design_from_keys({"name": "Ajax II", "hull": "frigate", **keys}, campaign.rulebook)
    if user == "ship":
        fleets.add_ships(campaign, "Red", [(armed.name, armed)])
    elif user == "draft":
        (ship,) = fleets.add_ships(campaign, "Red", [(armed.name, replace(armed, mounts=()))])
        refits.update_draft(campaign, refits.start_refit(campaign, ship), armed, "arm her")
    else:
        library.add_design(campaign, armed)
    with pytest.raises(Refusal, match=r"大和 cannot be removed .* Ajax II"):
        house_rules.delete_entry(campaign, key)
    campaign.undo()
    house_rules.delete_entry(campaign, key)
    assert key.find(campaign.rulebook) is None


def test_an_undo_cannot_take_an_entry_from_under_a_ship_that_a_command_added(campaign):
    key = house_rules.add_entry(campaign, FRIGATE, "Razee")
    with Campaign.open(campaign.path) as other:
        fleets.add_ships(other, "Red", [("Anson", replace(design(), hull=key.id))])
    with pytest.raises(Refusal, match=r"Anson \(in Red\)"):
        campaign.undo()
    with Campaign.open(campaign.path) as again:
        assert key.find(again.rulebook)


def test_stock_entries_stay_and_fixed_tables_do_not_grow(campaign):
    with pytest.raises(Refusal, match="not deleted"):
        house_rules.delete_entry(campaign, FRIGATE)
    with pytest.raises(Refusal, match="not added to"):
        house_rules.add_entry(campaign, EntryKey("sail", "damage", "gauge1"), "Gauge 6")


def test_a_change_reads_again_only_the_entry_that_changed(campaign):
    own = house_rules.add_entry(campaign, CATAPULT, "Onager")
    before = own.find(campaign.rulebook)
    change(campaign, FRIGATE, hull_points=21)
    assert own.find(campaign.rulebook) is before
    assert FRIGATE.find(campaign.rulebook).values["hull_points"] == 21
    campaign.undo()
    assert FRIGATE.find(campaign.rulebook).values["hull_points"] == 15
