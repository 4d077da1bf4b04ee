"""The odds describe the ships: neither orders nor idle company move them far."""

import math
from dataclasses import replace

import pytest

from designer.benchmark import fairness
from designer.benchmark.pairings import random_pairings
from designer.model.tactics import AS_ORDERED
from designer.rules.steel.bearings import DEGREES_A_STEP, bearing_steps
from designer.rules.steel.captain import plans
from designer.sim.batch import make_ready, simulate
from designer.sim.progress import finish, outcome
from tests.steel.table import STEEL, guns, ship
from tests.support.ships import engagement, fight, stock

HOOD, BISMARCK, KING = stock("Hood"), stock("Bismarck"), stock("King George V")
PICKET = ship("escort-destroyer", fore=[guns("4-inch", 1)])


def wins(a, b, **scenario):
    return fight(a, b, 6000, **scenario).chance(0).value


def offered(a, b, **scenario):
    arena, _ = outcome(make_ready(STEEL, replace(engagement(a, b, **scenario), plans=(0, 0))))
    return STEEL.combat.plans(arena.engagement, arena.battle, 0)


def test_king_george_gains_nothing_against_hood_by_orders_for_70_cm():
    assert wins(KING, HOOD, orders_a="range", range_a=70) < wins(KING, HOOD) + 0.03


def test_a_destroyer_that_cannot_fire_draws_no_fire_from_hood():
    held = {"anchored": True, "range": 60}
    alone = wins(HOOD, BISMARCK, **held)
    assert wins([PICKET, HOOD], BISMARCK, **held) == pytest.approx(alone, abs=0.03)


def test_a_destroyer_with_one_gun_is_worth_only_a_few_points_under_way():
    assert wins([PICKET, HOOD], BISMARCK) < wins(HOOD, BISMARCK) + 0.1


def test_a_ship_with_no_gun_changes_nothing():
    assert fairness.bystander_shift(STEEL, (HOOD, BISMARCK)).points < 3


def test_the_order_of_a_list_changes_nothing():
    side, enemy = [HOOD, stock("Ajax"), stock("Cossack")], [KING, stock("Belfast")]
    assert wins(side, enemy) == pytest.approx(wins(side[::-1], enemy), abs=0.025)


@pytest.mark.parametrize("pairing", random_pairings(STEEL, 2, 5), ids=lambda pair: pair[0].name)
def test_no_order_beats_the_captain_of_an_odd_ship(pairing):
    assert fairness.order_gain(STEEL, pairing).points < 3


def test_his_study_beats_his_rule_of_thumb():
    """With one turret against guns at both ends, it matters who shows which arc."""
    a, b = (
        ship("large-destroyer", fore=["4.7-inch"]),
        ship("destroyer", fore=["5-inch"], aft=["5-inch"]),
    )

    def by(manner):
        settled = (plans.plan_number(manner), plans.plan_number(plans.JUDGED))
        fought = replace(engagement(b, a), plans=settled)
        return finish(simulate(STEEL, fought, 4000, 1)).chance(0).value

    assert by(plans.STUDIED) > by(plans.JUDGED) + 0.05


def test_his_plans_leave_no_wide_gap_among_the_ranges_that_she_could_be_ordered_to():
    ranges = [plan.distance for plan in offered(HOOD, KING) if plan.distance]
    assert {35, 70, 105} <= set(ranges)
    assert all(min(abs(each - order) for each in ranges) <= 8 for order in range(1, 111))


def test_he_chooses_among_ways_to_pick_targets_only_when_there_are_several():
    assert (
        offered(HOOD, KING, anchored=True) == offered(HOOD, KING, orders_a="plain") == [AS_ORDERED]
    )
    assert len({plan.name for plan in offered(HOOD, [KING, PICKET], anchored=True)}) == 4


def test_the_quick_bearing_is_within_half_a_degree():
    for degrees in range(-179, 180):
        angle = math.radians(degrees)
        quick = DEGREES_A_STEP * bearing_steps(50 * math.cos(angle), 50 * math.sin(angle))
        assert quick == pytest.approx(degrees, abs=0.5)
