"""The choice of plans by trial, in every ruleset."""

import random
from dataclasses import replace

import pytest

from designer.benchmark import fairness
from designer.benchmark.pairings import harmless_ally, stock_pairings
from designer.model.tactics import Plan, mixture_in_words
from designer.rules.registry import RULESETS, stock_rulebook
from designer.sim.batch import make_ready, sharpen, simulate
from designer.sim.equilibrium import equilibrium
from designer.sim.progress import finish, outcome
from designer.sim.trials import Record
from tests.support.ships import engagement, mirrored


@pytest.fixture(params=RULESETS, scope="module")
def rules(request):
    return stock_rulebook()[request.param]


@pytest.fixture(scope="module")
def pairing(rules):
    def sided(pair):
        return pair[0] != pair[1] and all(ship.at("port") for ship in pair)

    return random.Random(4).choice(list(filter(sided, stock_pairings(rules))))


def tactics(rules, a, b):
    return outcome(make_ready(rules, engagement(a, b)))[1]


def test_rock_paper_scissors_is_mixed_and_a_dominated_plan_is_dropped():
    wins = [[0.5, 0.2, 0.8], [0.8, 0.5, 0.2], [0.2, 0.8, 0.5]]
    for shares in equilibrium(wins, wins):
        assert shares == pytest.approx([1 / 3] * 3, abs=0.06)
    own, enemy = equilibrium([[0.3, 0.4], [0.6, 0.5]], [[0.7, 0.4], [0.6, 0.5]])
    assert own + enemy == pytest.approx([0, 1, 0, 1], abs=0.01)


def test_a_lucky_run_of_trials_is_discounted():
    """Three wins in four, each with luck +1, and one loss with luck −1."""
    lucky = Record(
        runs=4, wins_a=3, wins_b=1, luck=200, luck_a=300, luck_b=-100, luck_squared=40_000
    )
    assert lucky.estimate(0) == pytest.approx((0.5, 0))
    assert lucky.reversed().estimate(1) == lucky.estimate(0)


def test_a_mixture_in_words():
    mixture = ((Plan(1, "Hold 4 hexes"), 0.6), (Plan(2, "Ram"), 0.4))
    assert mixture_in_words(mixture) == "In 60% of fights, hold 4 hexes; in 40%, ram"
    halves = ((mixture[0][0], 0.575), (mixture[1][0], 0.425))
    assert mixture_in_words(halves) == "In 58% of fights, hold 4 hexes; in 42%, ram"


def test_plans_ignore_names_seats_mirroring_bystanders_and_the_order_of_a_list(rules, pairing):
    a, b = pairing
    a = a.without(a.at("port")[0].id)
    chosen = tactics(rules, a, b)
    assert tactics(rules, b, replace(a, name="Another"))[::-1] == chosen
    assert tactics(rules, mirrored(a), mirrored(b)) == chosen
    assert tactics(rules, [a, b], b) == tactics(rules, [b, a], b)
    assert tactics(rules, [harmless_ally(rules), a], b) == chosen


def test_the_settled_figure_is_the_batchs_and_only_the_first_is_rough(rules, pairing):
    fought = engagement(*pairing)
    first, *later = [each.result for each in sharpen(rules, fought, 0.02, 7) if each.result]
    assert [first.rough, *{each.rough for each in later}] == [True, False]
    batch = finish(simulate(rules, fought, later[-1].runs, 7))
    assert (batch.chance(0), batch.tactics) == (later[-1].chance(0), later[-1].tactics)


def test_a_small_sample_of_the_benchmark_meets_its_goals(rules, pairing, monkeypatch):
    monkeypatch.setattr(fairness, "RUNS", 4000)
    monkeypatch.setattr(fairness, "SIFTING_RUNS", 200)
    assert fairness.order_gain(rules, pairing).points <= 3
    assert fairness.bystander_shift(rules, pairing).points <= 3
    assert fairness.draws(rules, pairing).points < 15


def test_twins_choose_alike(rules, pairing):
    a, b = tactics(rules, pairing[0], pairing[0])
    assert a == b
