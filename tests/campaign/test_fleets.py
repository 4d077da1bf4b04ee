import json
from dataclasses import replace

import pytest

from designer.campaign import library
from designer.campaign.books import ledger
from designer.campaign.campaign import Campaign
from designer.campaign.fleet import fleets, roster
from designer.campaign.fleet.roster import Roster
from designer.campaign.ship import Standing
from designer.campaign.yard import refits
from designer.cli.main import main
from designer.model.errors import Refusal
from designer.rules.registry import RULESETS
from designer.rules.summary import totals
from tests.support.books import best_armed, enlist, everything, hurt, log_texts, now, rules_of
from tests.support.ships import AWKWARD_NAMES, design, stock, with_rule


def test_editing_or_deleting_a_design_leaves_her_ships_alone(campaign):
    design_id = library.add_design(campaign, design(port=["heavy-catapult"]))
    ship = enlist(campaign, library.designs(campaign)[design_id], "Afloat")
    library.update_design(campaign, design_id, design("yawl"), "edit")
    library.delete_design(campaign, design_id)
    assert now(campaign, ship) == ship


def test_two_ships_of_one_name_are_not_mixed_up(campaign):
    first, second = (enlist(campaign, stock("Resolute")) for _ in range(2))
    hurt(campaign, second, {"hull": 3})
    assert (now(campaign, first).losses, now(campaign, second).losses) == ({}, {"hull": 3})
    assert len(log_texts(campaign, ship_id=first.id)) == 1


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_awkward_names_come_back_whole(campaign, name):
    ship = enlist(campaign, stock("Kestrel"), name, fleet=name)
    with Campaign.open(campaign.path) as again:
        assert (fleets.fleets(again)[0].name, now(again, ship).name) == (name, name)


def test_fleets_cannot_share_a_name(campaign):
    fleets.add_fleet(campaign, "Reds")
    with pytest.raises(Refusal, match="already a fleet named Reds"):
        fleets.rename_fleet(campaign, fleets.add_fleet(campaign, "Blues"), " reds")


def test_a_move_is_in_both_fleets_logs_and_her_own_log_follows_her(campaign):
    ship, blues = enlist(campaign, stock("Kestrel")), fleets.add_fleet(campaign, "Blues")
    fleets.move_ships(campaign, [ship.id], blues)
    assert "Kestrel left the fleet" in log_texts(campaign, fleet_id=ship.fleet_id)[0]
    assert log_texts(campaign, fleet_id=blues)[0] == "Moved from Reds into Blues."
    assert len(log_texts(campaign, ship_id=ship.id)) == 2


@pytest.mark.parametrize("whole_fleet", [False, True])
def test_removal_keeps_the_history_and_can_be_undone(campaign, whole_fleet):
    ship = hurt(campaign, enlist(campaign, stock("Kestrel")), {"hull": 1})
    ledger.enter(campaign, ship.fleet_id, 500, "gp", "Salvage")
    refits.start_refit(campaign, ship.id)
    before = everything(campaign)
    if whole_fleet:
        fleets.remove_fleet(campaign, ship.fleet_id)
    else:
        fleets.remove_ships(campaign, [ship.id])
    after = everything(campaign)
    assert now(campaign, ship) is None
    assert (after["log"][1:], after["ledger"]) == (before["log"], before["ledger"])
    campaign.undo()
    assert everything(campaign) == before


def test_an_undo_that_would_strand_a_ship_added_from_outside_is_refused(campaign):
    fleets.add_fleet(campaign, "Reds")
    with Campaign.open(campaign.path) as other:
        ship = enlist(other, stock("Kestrel"))
    with pytest.raises(Refusal, match="that step must stand"):
        campaign.undo()
    assert now(campaign, ship) == ship


@pytest.mark.parametrize("ruleset", RULESETS)
def test_totals_count_the_ships_afloat(campaign, ruleset):
    kept, _, lost = (enlist(campaign, best_armed(ruleset)) for _ in range(3))
    hurt(campaign, lost, {}, Standing.CAPTURED)
    rules, summed = rules_of(campaign, kept), fleets.fleet_totals(campaign, kept.fleet_id)
    figures = totals(rules, kept.design)
    assert (summed.ships, summed.lost, summed.weapons) == (2, 1, 2 * len(kept.design.mounts))
    assert summed.hands == {rules: 2 * figures.crew}
    assert summed.cost == {rules.about.currency: 200 * figures.cost}


def test_totals_follow_a_change_of_rules(campaign):
    ship = enlist(campaign, design("yawl"))
    rules = with_rule(campaign.rulebook["sail"], "hulls", "yawl", price=7, sailing_crew=5)
    campaign.rulebook = {**campaign.rulebook, "sail": rules}
    summed = fleets.fleet_totals(campaign, ship.fleet_id)
    assert (summed.cost, summed.hands.total()) == ({"gp": 700}, 5)


def test_a_roster_reads_any_line_of_a_long_fleet(campaign):
    fleets.add_ships(campaign, "Reds", [(f"No. {n}", design("yawl")) for n in range(40)])
    listed = Roster(campaign, 1)
    assert [listed[n].name for n in (39, 0, -2)] == ["No. 39", "No. 0", "No. 38"]
    assert list(listed) == fleets.ships(campaign, 1)


def test_the_roster_for_a_spreadsheet_has_her_condition(campaign):
    ship = enlist(campaign, replace(design("caravel"), name="Plain"), "Gull")
    hurt(campaign, ship, {"hull": 2, "sailors": 1})
    line = dict(zip(*roster.spreadsheet_rows(campaign, ship.fleet_id), strict=True))
    wanted = ("Name", "Class", "Status", "Hull points left", "Hands aboard", "Cost")
    assert [line[key] for key in wanted] == ["Gull", "Plain", "damaged", 7, 4, 13_000]


def test_the_command_line_lists_condition_and_treasury(campaign, capsys):
    ship = hurt(campaign, enlist(campaign, stock("Resolute")), {"hull": 9}, Standing.CAPTURED)
    ledger.enter(campaign, ship.fleet_id, 1250, "gp", "Ransom")
    assert main(["fleet", "list", "--json", "--campaign", str(campaign.path)]) == 0
    (fleet,) = json.loads(capsys.readouterr().out)["fleets"]
    assert fleet["treasury"] == {"gp": 12.5}
    condition = {"status": "captured", "ready_day": None, "lost": {"Hull": 9}}
    assert fleet["ships"][0]["condition"] == condition
