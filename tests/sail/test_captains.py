"""What Sail's captains choose, and that their choices leave the odds to the ships."""

from dataclasses import replace

import pytest

from designer.model.condition import Combatant
from designer.model.engagement import DRAW
from designer.rules.battle.dice import DECLINED
from designer.rules.sail.battle.sighting import SHOT, target_and_aim
from designer.rules.sail.captain.plans import (
    AT_THE_CREW,
    BEST_EXCHANGE,
    BY_WEAKNESS,
    ELUSIVE,
    ONE_SIDED,
    WARY,
)
from designer.sim.batch import simulate
from designer.sim.progress import finish
from tests.support.ships import design, engagement, fight, stepped, stock, stock_rulebook

SAIL = stock_rulebook()["sail"]
GUNBOAT = design(port=["heavy-catapult"])


def first_target(enemies, plan=0):
    game = stepped(replace(engagement(GUNBOAT, enemies, anchored=True), plans=(plan, 0)))
    asked = []
    game.own_dice.decide = lambda decision: asked.append(decision) or decision.proposal
    game.step()
    assert asked[0].what == SHOT
    return None if asked[0].proposal == DECLINED else target_and_aim(asked[0].proposal)[0]


def test_he_fires_at_the_threat_before_the_weakling_wherever_she_is_listed():
    weakling = design("yawl", port=[{"weapon": "small-ballista", "thac0": 20}])
    assert first_target([weakling, stock("Resolute")]) == 2
    assert first_target([stock("Resolute"), weakling]) == 1
    assert first_target([stock("Resolute"), weakling], plan=BY_WEAKNESS) == 2


def test_of_equal_threats_he_finishes_the_more_damaged_and_ignores_the_harmless():
    hurt = Combatant(stock("Resolute"), {"hull": 5})
    assert first_target([design("sambuk"), stock("Resolute"), hurt]) == 3


def test_a_small_ship_does_better_not_to_linger_for_her_second_engine():
    fought = engagement(stock("Kestrel"), stock("Resolute"))
    lingering, drawing_off = (
        finish(simulate(SAIL, replace(fought, plans=(plan, ELUSIVE + AT_THE_CREW)), 4000, 1))
        for plan in (ELUSIVE, ONE_SIDED)
    )
    assert drawing_off.chance(0).value > lingering.chance(0).value + 0.02


def test_foresight_beats_keeping_the_best_range_in_twin_ships():
    fought = replace(engagement(stock("Resolute"), stock("Resolute")), plans=(WARY, BEST_EXCHANGE))
    results = finish(simulate(SAIL, fought, 1000, 1))
    assert results.chance(0).value > 0.65 * (1 - results.chance(DRAW).value)


@pytest.mark.parametrize("distance", [4, 12, 16])
def test_no_set_range_beats_old_lopsides_own_judgement(distance):
    ships = stock("Old Lopsides"), stock("Wayfarer")
    ordered = fight(*ships, runs=2000, orders_a="range", range_a=distance)
    assert ordered.chance(0).value < fight(*ships, runs=2000).chance(0).value + 0.03


def with_aim(aim):
    engine = {"weapon": "light-catapult", "thac0": 20, "aim": aim}
    return design("yawl", port=[engine], starboard=[engine])


def test_he_shoots_at_a_small_crew_that_he_could_hardly_sink_unless_told_not_to():
    free = fight(with_aim("best"), with_aim("ship"), runs=1000)
    assert all(plan.number >= AT_THE_CREW for plan, _ in free.tactics[0])
    assert free.chance(0).value > 0.6
    assert free.mounts[0]["felled"] > 0
    assert free.mounts[2]["felled"] == 0


@pytest.mark.parametrize("scenario", [{"anchored": True}, {"orders_a": "plain"}])
def test_at_anchor_or_under_orders_an_open_aim_is_at_the_ship(scenario):
    results = fight(with_aim("best"), with_aim("ship"), runs=1000, **scenario)
    assert [score["felled"] for score in results.mounts] == [0] * 4


def test_he_is_not_ambushed_by_a_ship_that_lurks_beyond_her_reach():
    lurking = fight(stock("Resolute"), stock("Gadfly"), runs=1000, orders_a="range", range_a=24)
    assert lurking.chance(0).value < 0.25


def test_a_weak_ship_does_not_sit_out_the_fight():
    weak = design(port=["light-catapult"], starboard=["light-catapult"])
    assert fight(stock("Resolute"), weak, runs=1000).chance(DRAW).value < 0.08
