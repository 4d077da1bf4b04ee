"""Plain odds, plan against plan, the advice, and how endings are worded."""

import pytest

from designer.model.condition import Combatant
from designer.model.engagement import Fate
from designer.model.tactics import AS_ORDERED, Plan
from designer.model.values import NO_VALUES, Values
from designer.rules.registry import stock_rulebook
from designer.sim.advice import advice, wins_how_often
from designer.sim.batch import simulate
from designer.sim.plain import fought_plainly, orders_of
from designer.sim.plan_grid import SEED, PlanGrid, plan_against_plan
from designer.sim.progress import finish
from designer.sim.statistics import Chance
from designer.sim.sweep import all_against_all
from tests.support.ships import design, engagement, fight, stock

SAIL = stock_rulebook()["sail"]
RESOLUTE, GADFLY, RUNNER = stock("Resolute"), stock("Gadfly"), design("yawl", orders="flee")
OUTSAIL, RAM = Plan(100, "Outsail her: watch her loaded side"), Plan(101, "Close and ram")


def holding(*chances):
    return {Plan(n, f"Stand off at {n} hexes", n): each for n, each in enumerate(chances, 2)}


def advice_from(prospects, cells=None):
    tactics = (((max(prospects, key=prospects.get), 1.0),), ((AS_ORDERED, 1.0),))
    grid = PlanGrid(
        engagement(RESOLUTE, GADFLY), tactics, (prospects, {}), ([], []), 1, cells or {}
    )
    return advice(SAIL, grid, 0)


@pytest.mark.parametrize(
    ("prospects", "words"),
    [
        (
            holding(0.15, 0.2, 0.25, 0.68, 0.74, 0.75, 0.73),
            "Fight at 6 to 8 hexes, and she wins 3 in 4. At 4 hexes or less she wins 1 in 5.",
        ),
        (
            {OUTSAIL: 0.8, **holding(0.3, 0.5)},
            "Outsail her: watch her loaded side; she wins 4 in 5. "
            "Do not keep one range: even at 3 hexes she wins 1 in 2; "
            "at 2 hexes or less she wins 3 in 10.",
        ),
        (
            {OUTSAIL: 0.6, **holding(0.5, 0.51, 0.42, 0.3)},
            "Outsail her: watch her loaded side; she wins 3 in 5. The best range to keep is "
            "2 to 3 hexes, where she wins 1 in 2; at 5 hexes or more she wins 3 in 10.",
        ),
        (
            {OUTSAIL: 0.1, RAM: 0.5},
            "Close and ram; she wins 1 in 2. Do not outsail her: she then wins 1 in 10.",
        ),
        (holding(0.5, 0.52), "The plan matters little: whichever is chosen, she wins 1 in 2."),
    ],
)
def test_advice(prospects, words):
    assert advice_from(prospects) == words


def test_a_plan_that_does_as_well_only_until_it_is_answered_is_warned_against():
    cells = {(RAM, OUTSAIL): (Chance(1, 10), Chance(9, 10))}
    assert advice_from({OUTSAIL: 0.8, RAM: 0.79}, cells).endswith(
        "Do not close and ram: if the enemy answers well, she wins 1 in 10."
    )


def test_how_often():
    said = [wins_how_often(each) for each in (0, 0.04, 0.34, 0.99)]
    assert said == ["hardly ever wins", "wins 1 in 20", "wins 1 in 3", "nearly always wins"]


def test_a_cell_is_the_batch_that_it_opens():
    grid = finish(plan_against_plan(SAIL, engagement(RESOLUTE, GADFLY)))
    assert [plans[0] for plans in grid.shown] == [mixture[0][0] for mixture in grid.tactics]
    pair = grid.shown[0][-1], grid.shown[1][-1]
    results = finish(simulate(SAIL, grid.fight_of(*pair), grid.runs, SEED))
    assert grid.cells[pair] == (results.chance(0), results.chance(1))


@pytest.mark.parametrize(
    ("scenario", "expected"),
    [
        ({}, ["plain", "flee", "plain"]),
        ({"orders_b": "flee"}, ["plain", "flee", "flee"]),
        ({"orders_a": "range", "range_a": 9}, ["plain", "plain", "plain"]),
    ],
)
def test_in_a_plain_fight_only_those_ordered_to_flee_do_not_close(scenario, expected):
    plain = fought_plainly(SAIL, engagement([RESOLUTE, RUNNER], GADFLY, **scenario))
    assert [orders_of(SAIL, plain, ship) for ship in range(3)] == expected
    assert fought_plainly(SAIL, plain) is None


def test_ships_at_anchor_have_no_plain_fight():
    assert fought_plainly(SAIL, engagement(RESOLUTE, GADFLY, anchored=True)) is None


def test_a_convoy_is_not_said_to_be_sunk_when_it_got_away():
    results = fight([GADFLY, RUNNER], RESOLUTE, runs=500)
    assert results.escapes(SAIL)[1] == results.fate_chance(1, Fate.ESCAPED)
    assert results.escapes(SAIL)[1].value > 0.2
    defeats = [each.text for each in results.how_it_ended(SAIL) if each.winner == 1]
    assert defeats
    assert all(text.startswith("B wins; A's last loss: ") for text in defeats)


@pytest.mark.parametrize(
    ("scenario", "both_ways"),
    [(NO_VALUES, False), (Values(anchored=True, sides="port,starboard"), True)],
)
def test_a_comparison_comes_pair_by_pair_and_swaps_seats_only_if_they_differ(scenario, both_ways):
    ships = [Combatant(each) for each in (RESOLUTE, GADFLY, stock("Kestrel"))]
    steps = [each.result for each in all_against_all(SAIL, ships, scenario, 200, 1) if each.result]
    assert [len(each) for each in steps] == [2, 4, 6]
    one, other = steps[-1][0, 1], steps[-1][1, 0]
    assert (one.win, one.win.runs, bool(one.by_side)) == (other.loss, 400, both_ways)
