from dataclasses import replace

import pytest

from designer.campaign.books import calendar, ledger
from designer.campaign.campaign import Campaign
from designer.campaign.fleet import fleets
from designer.campaign.ship import Status
from designer.campaign.yard import refits
from designer.campaign.yard.quotes import Terms
from designer.campaign.yard.refit_quote import carried_losses, refit_quote
from designer.model.errors import Refusal
from designer.rules import edits
from designer.rules.registry import RULESETS
from tests.support.books import a_point_off_everything, best_armed, enlist, hurt, now, rules_of
from tests.support.ships import design, stock


def refit_to(campaign, ship, draft):
    refit_id = refits.start_refit(campaign, ship.id)
    refits.update_draft(campaign, refit_id, draft, "edit")
    refit = refits.refits(campaign)[refit_id]
    quote = refit_quote(rules_of(campaign, ship), refit.ship, draft)
    refits.carry_out(campaign, refit, quote)
    return quote


@pytest.fixture
def ship(campaign):
    return enlist(campaign, design(port=["heavy-catapult", "light-catapult"]), "Frigate")


@pytest.fixture
def sail(campaign):
    return campaign.rulebook["sail"]


def test_a_refit_lists_what_to_buy_and_what_comes_off(campaign, ship, sail):
    heavy, light = ship.design.mounts
    kept = {"hull": 2, f"{light.id}.shot": 9, f"{light.id}.hands": 1}
    hurt(campaign, ship, kept | {f"{heavy.id}.shot": 5})
    draft = edits.place(sail.fitting, ship.design, "small-ballista", "port", 0)
    quote = refit_to(campaign, ship, draft)
    assert [(item.text, item.cost) for item in quote.items] == [
        ("Comes off: Port 1, heavy catapult", -20_000),
        ("Buy: Port 1, small ballista", 7_500),
        ("Hire: Port 1, small ballista: hands × 2", 400),
        ("Buy: Port 1, small ballista: shot × 60", 3_000),
    ]
    refitted = now(campaign, ship)
    assert (refitted.design, refitted.losses, refitted.ready_day) == (draft, kept, 3)
    assert ledger.treasury(campaign, ship.fleet_id) == {"gp": 9_100}
    assert not refits.refits(campaign)
    calendar.advance(campaign, 2)
    assert now(campaign, ship).status is Status.DAMAGED


def test_a_better_artillerist_is_paid_for(campaign, ship, sail):
    ids = [ship.design.mounts[0].id]
    draft = edits.set_mount_values(sail.fitting, ship.design, ids, {"thac0": 13})
    assert refit_to(campaign, ship, draft).terms == Terms(100 * 40 * (1 + 2 + 3), 1)


def test_names_orders_and_aims_change_free(campaign, ship, sail):
    ids = [mount.id for mount in ship.design.mounts]
    draft = edits.set_mount_values(sail.fitting, ship.design, ids, {"aim": "crew"})
    draft = replace(edits.set_design_values(sail.fitting, draft, {"strike_at": 0}), name="Bold")
    assert refit_to(campaign, ship, draft).terms == Terms(0, 0)
    assert (now(campaign, ship).design, now(campaign, ship).status) == (draft, Status.READY)


def test_a_wreck_that_changes_sides_is_still_a_wreck(campaign, ship, sail):
    heavy = ship.design.mounts[0]
    hurt(campaign, ship, {f"{heavy.id}.wrecked": 1})
    quote = refit_to(campaign, ship, edits.move(sail.fitting, ship.design, heavy, "starboard", 0))
    assert quote.terms == Terms(0, 1)
    assert now(campaign, ship).losses == {f"{heavy.id}.wrecked": 1}


def test_a_sound_weapon_put_back_is_not_bought_again_but_a_wreck_is(campaign, ship, sail):
    draft = edits.place(sail.fitting, ship.design, "heavy-catapult", "port", 0)
    assert refit_quote(sail, ship, draft).items == ()
    wrecked = hurt(campaign, ship, {f"{ship.design.mounts[0].id}.wrecked": 1})
    assert [item.cost for item in refit_quote(sail, wrecked, draft).items[:2]] == [0, 40_000]
    refit_to(campaign, ship, draft)
    assert now(campaign, ship).losses == {}


@pytest.mark.parametrize(("shots", "left", "cost"), [(30, 30, 0), (50, 40, 0), (70, 50, 10)])
def test_resizing_a_store_makes_no_shot_from_nothing(campaign, ship, sail, shots, left, cost):
    light = ship.design.mounts[1]
    key = f"{light.id}.shot"
    ship = hurt(campaign, ship, {key: 20})
    draft = edits.set_mount_values(sail.fitting, ship.design, [light.id], {"shots": shots})
    track = next(each for each in sail.upkeep.tracks(draft) if each.key == key)
    assert track.left(carried_losses(sail, ship, draft)) == left
    assert refit_quote(sail, ship, draft).terms.cost == round(100 * cost * track.price)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_mounts_that_stay_keep_their_losses(campaign, ruleset):
    ship = enlist(campaign, best_armed(ruleset))
    ship = hurt(campaign, ship, a_point_off_everything(campaign, ship))
    gone = ship.design.mounts[0].id
    refit_to(campaign, ship, ship.design.without(gone))
    kept = {key: lost for key, lost in ship.losses.items() if not key.startswith(f"{gone}.")}
    assert now(campaign, ship).losses == kept != ship.losses


def test_more_guns_in_a_turret_and_a_new_prow_are_paid_for(campaign):
    steel, sky = campaign.rulebook["steel"], campaign.rulebook["sky"]
    bismarck, flier = (
        enlist(campaign, stock("Bismarck")),
        enlist(campaign, design("big", ruleset="sky")),
    )
    turret = bismarck.design.mounts[0]
    guns = steel.fitting.mount_values(bismarck.design, turret)["guns"]
    draft = edits.set_mount_values(steel.fitting, bismarck.design, [turret.id], {"guns": guns + 1})
    price = steel.catalogue.weapons[turret.weapon].values["price"]
    assert refit_quote(steel, bismarck, draft).terms.cost == 100 * price
    prow = list(sky.catalogue.tables["prows"])[-1]
    draft = edits.set_design_values(sky.fitting, flier.design, {"prow": prow})
    (item,) = refit_quote(sky, flier, draft).items
    assert (item.text, item.cost > 0) == ("Alter: hull and fittings", True)


def test_a_draft_is_undoable_outlasts_a_quit_and_leaves_the_ship_alone(campaign, ship):
    refit_id, bare = refits.start_refit(campaign, ship.id), replace(ship.design, mounts=())
    refits.update_draft(campaign, refit_id, bare, "clear port")
    with Campaign.open(campaign.path) as again:
        assert refits.start_refit(again, ship.id) == refit_id
        assert (refits.refits(again)[refit_id].draft, now(again, ship)) == (bare, ship)
    campaign.undo()
    assert refits.refits(campaign)[refit_id].draft == ship.design


def test_a_draft_follows_her_new_name_and_keeps_her_hull(campaign, ship):
    refit_id = refits.start_refit(campaign, ship.id)
    fleets.rename_ship(campaign, ship.id, "Renamed")
    assert refits.refits(campaign)[refit_id].draft.name == "Renamed"
    with pytest.raises(Refusal, match="cannot change her hull"):
        refits.update_draft(campaign, refit_id, replace(ship.design, hull="yawl"), "change hull")


def test_cutting_a_turret_down_does_not_repair_its_wrecked_guns_free(campaign):
    ship = enlist(campaign, stock("Nelson"))
    rules, turret = rules_of(campaign, ship), ship.design.at("fore")[0]
    guns = next(t for t in rules.upkeep.tracks(ship.design) if t.mount_id == turret.id)
    draft = edits.set_mount_values(rules.fitting, ship.design, [turret.id], {"guns": 1})
    sound = refit_quote(rules, ship, draft).terms.cost
    wrecked = refit_to(campaign, hurt(campaign, ship, {guns.key: 3}), draft).terms.cost
    assert wrecked - sound == 2 * guns.price * 100 > 0
    assert now(campaign, ship).losses == {guns.key: 1}
