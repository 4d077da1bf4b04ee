from dataclasses import replace

import pytest

from designer.campaign import encounters, library
from designer.campaign.books import calendar
from designer.campaign.campaign import Campaign
from designer.campaign.encounters import Pick, Setup, pick_of
from designer.campaign.fleet import after_action, fleets
from designer.campaign.fleet.after_action import Outcome, Report, outcome
from designer.campaign.ship import Standing, Status, status_word
from designer.campaign.yard import repairs
from designer.model.condition import Service
from designer.model.engagement import YIELDING, Fate
from designer.model.errors import Refusal
from designer.model.values import NO_VALUES
from designer.rules.registry import RULESETS
from tests.support.books import (
    best_armed,
    enlist,
    everything,
    hurt,
    log_texts,
    now,
    rules_of,
    simulated,
)
from tests.support.ships import design, stock


@pytest.fixture
def rivals(campaign):
    return enlist(campaign, stock("Resolute")), enlist(campaign, stock("Sea Wolf"), fleet="Blues")


def test_a_paper_fight_is_logged_and_a_ship_with_no_hull_is_sunk(campaign, rivals):
    a, b = rivals
    rules, wreck = rules_of(campaign, a), f"{a.design.mounts[0].id}.wrecked"
    results = [
        outcome(rules, a, {"hull": 4, wreck: 1}, Standing.AFLOAT),
        outcome(rules, b, {"hull": 99}, Standing.AFLOAT),
    ]
    after_action.apply_report(campaign, Report("Off the point", results))
    assert [now(campaign, ship).status for ship in rivals] == [Status.DAMAGED, Status.SUNK]
    assert now(campaign, b).losses == {"hull": 12}
    assert log_texts(campaign, ship_id=a.id)[0] == (
        "Off the point: Hull 15 → 11; Port 1, heavy catapult: wrecked 0 → 1."
    )


def test_the_log_tells_the_outcome_and_the_fallen_before_the_boxes(campaign, rivals):
    ship, engine = rivals[0], rivals[0].design.mounts[0].id
    losses = {"sailors": 5, f"{engine}.hands": 3, f"{engine}.shot": 2}
    result = outcome(rules_of(campaign, ship), ship, losses, Standing.AFLOAT)
    report = Report("Ambush", [result], summary="Blues win.", enemies={ship.id: "Sea Wolf"})
    after_action.apply_report(campaign, report)
    assert log_texts(campaign, ship_id=ship.id)[0] == (
        "Ambush: Blues win. She fought Sea Wolf. She lost 8 of 59 hands. Sailing crew 19 → 14; "
        "Port 1, heavy catapult: hands 8 → 5, shot 60 → 58."
    )


def test_only_a_ship_that_wants_repairs_is_called_damaged(campaign, rivals):
    ship, rules = rivals[0], rules_of(campaign, rivals[0])
    shot = {f"{ship.design.mounts[0].id}.shot": 1}
    conditions = ({}, shot, shot | {"sailors": 1}, {"sailors": 1, "hull": 1})
    words = [status_word(rules, replace(ship, losses=losses)) for losses in conditions]
    assert words == ["ready", "needs stores", "short-handed", "damaged"]


def test_a_flying_ship_is_brought_down_and_never_sunk(campaign):
    ship = hurt(campaign, enlist(campaign, stock("Midge")), {"hull": 10})
    assert "Brought down" in log_texts(campaign, ship_id=ship.id)[0]
    with pytest.raises(Refusal, match="Midge is brought down"):
        encounters.fit_to_fight(ship)


def test_a_report_is_applied_whole_or_not_at_all(campaign, rivals):
    rules = rules_of(campaign, rivals[0])
    results = [outcome(rules, ship, {"hull": 2}, Standing.AFLOAT) for ship in rivals]
    hurt(campaign, rivals[1], {"hull": 1})
    before = everything(campaign)
    with pytest.raises(Refusal, match="Sea Wolf has changed"):
        after_action.apply_report(campaign, Report("Late news", results))
    assert everything(campaign) == before


def test_even_a_bloodless_report_is_applied_only_once(campaign, rivals):
    report = Report("A stand-off", [Outcome(rivals[0], rivals[0])])
    after_action.apply_report(campaign, report)
    with pytest.raises(Refusal, match="already been applied"):
        after_action.apply_report(campaign, report)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_simulated_battle_is_previewed_applied_once_and_undone(campaign, ruleset):
    a, b = (enlist(campaign, best_armed(ruleset), name) for name in "AB")
    battle, before = simulated(campaign, a, b), everything(campaign)
    report = after_action.simulated_report(campaign, *battle)
    assert everything(campaign) == before

    after_action.apply_report(campaign, report)
    ends = battle[2].frames[-1].ships
    assert [now(campaign, ship).losses for ship in (a, b)] == [end.losses for end in ends]
    assert any(end.losses for end in ends)
    for ship, end in zip((a, b), ends, strict=True):
        assert (now(campaign, ship).status is Status.CAPTURED) == (end.fate in YIELDING)
        assert (now(campaign, ship).status is Status.SUNK) == (end.fate is Fate.SUNK)
    with Campaign.open(campaign.path) as again, pytest.raises(Refusal, match="already been"):
        after_action.simulated_report(again, *battle)

    campaign.undo()
    assert everything(campaign) == before
    after_action.apply_report(campaign, after_action.simulated_report(campaign, *battle))


def test_a_ship_that_strikes_is_captured(campaign):
    a = enlist(campaign, stock("Resolute"))
    b = enlist(campaign, design(strike_at=14), "Timid")
    battle = simulated(campaign, a, b, anchored=True)
    after_action.apply_report(campaign, after_action.simulated_report(campaign, *battle))
    assert now(campaign, b).status is Status.CAPTURED


def test_a_battle_is_not_applied_to_a_ship_that_has_changed(campaign, rivals):
    battle = simulated(campaign, *rivals)
    hurt(campaign, rivals[0], {"hull": 1})
    with pytest.raises(Refusal, match="Resolute has changed since"):
        after_action.simulated_report(campaign, *battle)


def test_only_fleet_ships_take_a_result_and_none_takes_two(campaign, rivals):
    rules, picks, fought = simulated(campaign, *rivals)
    drawing = Pick(library.DESIGNS, 1, "A design")
    report = after_action.simulated_report(campaign, rules, [picks[0], drawing], fought)
    assert [each.before for each in report.outcomes] == [rivals[0]]
    with pytest.raises(Refusal, match="Only library designs"):
        after_action.simulated_report(campaign, rules, [drawing, drawing], fought)
    with pytest.raises(Refusal, match="twice over"):
        after_action.simulated_report(campaign, *simulated(campaign, rivals[0], rivals[0]))


def test_a_duel_starts_from_her_present_condition_and_a_lost_ship_is_refused(campaign, rivals):
    setup = Setup(((pick_of(rivals[0]),), (pick_of(rivals[1]),)), NO_VALUES, 10, 1)
    hurt(campaign, rivals[0], {"hull": 5})
    assert encounters.engagement_for(campaign, setup).ships[0].losses == {"hull": 5}
    hurt(campaign, rivals[1], {}, Standing.CAPTURED)
    with pytest.raises(Refusal, match="Sea Wolf is captured"):
        encounters.engagement_for(campaign, setup)


def test_a_sortie_names_those_that_stay_behind(rivals):
    ready, sunk = rivals[0], replace(rivals[1], standing=Standing.SUNK)
    assert encounters.sortie([ready, sunk]) == ([ready], "Staying behind: Sea Wolf (sunk).")
    with pytest.raises(Refusal, match="None of them can fight"):
        encounters.sortie([sunk, sunk])
    with pytest.raises(Refusal, match="at most 20"):
        encounters.sortie([ready] * 21)


def test_overruling_a_condition_raises_a_wreck_and_is_logged(campaign, rivals):
    sunk = hurt(campaign, rivals[0], {"hull": 15})
    raised = outcome(rules_of(campaign, sunk), sunk, {"hull": 14}, Standing.AFLOAT)
    after_action.overrule_condition(campaign, raised, "Salvaged.")
    assert now(campaign, sunk).status is Status.DAMAGED
    assert log_texts(campaign, "overruled") == ["Condition: Afloat; Hull 0 → 1. Salvaged."]


def test_overruling_her_ready_day_to_today_finishes_the_work(campaign, rivals):
    ship = hurt(campaign, rivals[0], {"hull": 3})
    repairs.place_orders(campaign, [repairs.order(rules_of(campaign, ship), ship, Service.REPAIR)])
    ship, today = now(campaign, ship), calendar.today(campaign).day
    after_action.overrule_condition(campaign, Outcome(ship, replace(ship, ready_day=today)))
    assert fleets.find_ship(campaign, ship.id) == rivals[0]
