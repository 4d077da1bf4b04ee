"""The odds describe the ships: no order beats a captain left to himself, and no help hurts."""

from dataclasses import replace

import pytest

from designer.benchmark.pairings import harmless_ally, under_orders
from designer.model.condition import Combatant
from designer.model.engagement import DRAW
from designer.model.values import Values
from designer.sim.batch import simulate
from designer.sim.progress import finish
from tests.sky.bench import CANNON, SKY, Bench, gunboat, ship
from tests.support.ships import engagement, fight, stock

RUNS, SLACK = 5000, 0.03


def best(name, **settings):
    design = under_orders(stock(name), Values())
    return replace(design, settings=design.settings.updated(settings))


def chance(a, b, **scenario):
    return fight(a, b, RUNS, **scenario).chance(0).value


@pytest.mark.parametrize(
    ("a", "b"), [("Cinder Wench", "Fair Weather"), ("Stormpetrel", "Stormpetrel")]
)
def test_no_order_beats_her_captain(a, b):
    own = chance(best(a), best(b))
    for orders in SKY.combat.orders_worth_trying(best(a)):
        assert chance(under_orders(best(a), orders), best(b)) < own + SLACK, orders


def test_a_prow_never_hurts_her():
    plain = best("Fair Weather")
    own, prows = chance(plain, plain), SKY.fitting.other_improvements(plain)
    assert [each.settings["prow"] for _, each in prows] == ["ram", "heavy"]
    assert all(chance(each, plain) > own - SLACK for _, each in prows)


def test_mending_her_propulsion_never_hurts_her():
    sound, enemy = best("Iron Argument"), best("Fair Weather")
    assert chance(sound, enemy) > chance(Combatant(sound, {"propulsion": 3}), enemy) - SLACK


def test_an_unarmed_ally_neither_moves_the_odds_nor_drags_out_a_draw():
    a, b = best("Fair Weather"), best("Cinder Wench")
    joined = fight([harmless_ally(SKY), a], b, RUNS)
    assert joined.chance(0).value == pytest.approx(chance(a, b), abs=SLACK)
    assert joined.chance(DRAW).value < 0.05


def test_the_order_of_a_list_counts_for_nothing():
    side = [best(name) for name in ("Midge", "Fair Weather", "Stormpetrel")]
    assert chance(side, side) == pytest.approx(chance(side[::-1], side), abs=SLACK)


def test_two_captains_who_would_each_rather_wait_still_fight():
    waiting = [each for each in plans(gunboat(), gunboat()) if each.distance == "long"]
    fought = replace(engagement(gunboat(), gunboat()), plans=(waiting[0].number,) * 2)
    assert finish(simulate(SKY, fought, 500, 1)).chance(DRAW).value < 0.02


def test_a_captain_left_to_himself_beats_plain_orders():
    twin = best("Fair Weather")
    assert chance(twin, twin, orders_b="plain") > 0.6


def test_a_sides_orders_override_each_ships_own():
    rammer, enemy = stock("Iron Argument"), best("Fair Weather")
    assert chance(rammer, enemy, orders_a="long") == chance(
        best("Iron Argument", orders="long"), enemy
    )


def plans(a, b, **scenario):
    fought = engagement(a, b, **scenario)
    return SKY.combat.plans(fought, SKY.combat.prepare(fought), 0)


def test_plans_are_offered_only_where_a_captain_has_a_choice():
    offered = plans(gunboat(), [gunboat()] * 2)
    assert offered[0].number == 0
    assert (
        len({each.number for each in offered})
        == len({each.name for each in offered})
        == len(offered)
    )
    assert len(plans(gunboat(), [gunboat()] * 2, anchored=True)) == 3
    assert len(plans(gunboat(), gunboat(), anchored=True)) == 1
    assert len(plans(gunboat(orders="plain"), gunboat())) == 1


def test_she_fires_at_a_dangerous_enemy_before_a_weak_and_toothless_one():
    foes = [
        ship("tiny", name="Weak", fore=["arbalest"]),
        ship(name="Strong", fore=[CANNON] * 2, aft=[CANNON, "lightning-gun"]),
    ]
    for listed in (foes, foes[::-1]):
        bench = Bench(gunboat(), listed)
        bench.fire(1)
        assert "at Strong" in bench.log[-1]


def test_ships_that_hold_station_start_where_they_can_reach_each_other():
    assert fight(stock("Midge"), stock("Midge"), 200, anchored=True).chance(DRAW).value < 0.05
