"""Whole duels, on the compiled path."""

import math
from dataclasses import replace
from itertools import combinations_with_replacement, pairwise

import pytest
from sqlmodel import select

from designer.benchmark.plain_duel import plain_duels
from designer.campaign.campaign import Campaign
from designer.exchange.stock_designs import stock_designs
from designer.model.engagement import DRAW, Fate
from designer.rules.edits import OPPOSITE
from designer.rules.registry import stock_rulebook
from designer.rules.sail.captain.plans import ELUSIVE
from designer.sim.batch import simulate
from designer.sim.progress import finish
from designer.sim.replay import replay
from designer.sim.statistics import Chance
from designer.store.tables import CatalogueRow
from tests.support.ships import about_equal, design, engagement, fight, stock

SAIL = stock_rulebook()["sail"]


def undecided(results):
    return sum(
        e.chance.value for e in results.how_it_ended(SAIL) if e.key in ("escape", "round_limit")
    )


@pytest.mark.parametrize(
    ("a", "b", "distance"),
    [
        ("Resolute", "Resolute", 6),
        ("Hedgehog", "Sea Wolf", 4),
        ("Old Lopsides", "Wayfarer", 10),
        ("Kestrel", "Fat Margin", 5),
        ("Gadfly", "Old Lopsides", 17),
    ],
)
def test_the_compiled_duel_agrees_with_an_independent_plain_loop(a, b, distance):
    runs = 6000
    counts, rounds = plain_duels(SAIL.catalogue, stock(a), stock(b), distance, runs, seed=2)
    results = fight(stock(a), stock(b), runs=60_000, anchored=True, range=distance)
    for winner in (0, 1, DRAW):
        assert about_equal(results.chance(winner), Chance(counts[winner], runs), sigmas=3)
    assert results.mean_rounds == pytest.approx(rounds / runs, rel=0.03)


@pytest.mark.parametrize("distance", [2, 6, 12])
def test_simulated_shots_do_the_exact_mean_damage(distance):
    ship = design(
        port=["large-ballista", "small-ballista", {"weapon": "heavy-catapult", "thac0": 9}]
    )
    results = fight(ship, design(), runs=100_000, anchored=True, range=distance, rounds=1)
    for mount, score in zip(ship.mounts, results.mounts, strict=True):
        exact = SAIL.gunnery.shot(ship, mount, distance, None)
        assert score["hits"] == pytest.approx(exact["hit"], abs=0.008)
        assert score["damage"] == pytest.approx(exact["mean_damage"], abs=0.025)


def test_a_port_only_ship_does_as_well_as_her_mirror_image_and_uses_her_armed_side():
    port = stock("Old Lopsides")
    starboard = port.with_mounts(replace(m, position=OPPOSITE[m.position]) for m in port.mounts)
    one, other = (fight(each, stock("Sea Wolf"), runs=30_000) for each in (port, starboard))
    assert about_equal(one.chance(0), other.chance(0), sigmas=3)
    for results in (one, other):
        score = results.mounts[0]
        assert score["shots"] > 2
        assert score["out_of_arc"] < 0.5 * results.mean_rounds
    between = fight(port, starboard, runs=30_000)
    assert about_equal(between.chance(0), between.chance(1), sigmas=3)


def test_a_port_engine_only_ever_fires_to_port():
    fought = engagement(stock("Old Lopsides"), stock("Sea Wolf"))
    bearings = []
    for number in range(10):
        for frame in finish(replay(SAIL, fought, 1, number)).frames:
            own, enemy = frame.ships
            angle = math.degrees(
                math.atan2(enemy.place[1] - own.place[1], enemy.place[0] - own.place[0])
            )
            shots = [line for line in frame.lines if line.ship == 0 and line.target is not None]
            bearings += [round((angle - own.heading) % 360, 3)] * len(shots)
    assert len(bearings) > 20
    assert all(210 <= bearing <= 330 for bearing in bearings)


def test_armed_stock_ships_with_default_orders_reach_a_decision():
    willing = [
        each for each in stock_designs("sail") if each.mounts and "orders" not in each.settings
    ]
    for a, b in combinations_with_replacement(willing, 2):
        assert undecided(fight(a, b, runs=600)) <= 0.1, (a.name, b.name)


def test_every_move_is_one_that_the_rules_allow():
    fought = engagement(stock("Resolute"), stock("Kestrel"), wind="north-west")
    for number in range(10):
        for before, after in pairwise(finish(replay(SAIL, fought, 3, number)).frames):
            assert after.ships[0].place != after.ships[1].place
            for old, new, speed, turn in zip(
                before.ships, after.ships, (3, 4), (60, 120), strict=True
            ):
                off_downwind = abs((new.heading - 60 + 180) % 360 - 180)
                most = (
                    1
                    if old.badges
                    else {0: speed - 1, 60: speed, 120: speed - 2, 180: 0}[off_downwind]
                )
                assert abs((new.heading - old.heading + 180) % 360 - 180) <= turn
                assert math.dist(old.place, new.place) <= most + 1e-9


def test_a_ship_ordered_to_flee_escapes():
    results = fight(stock("Kestrel"), stock("Resolute"), runs=500, orders_a="flee", range=25)
    assert results.fate_chance(0, Fate.ESCAPED).value > 0.9
    assert results.fate_chance(1, Fate.ESCAPED).count == 0
    assert results.median_rounds <= 20


def test_the_victor_of_one_part_of_a_scattered_action_comes_back_for_the_rest():
    sides = (["Resolute", "Sea Wolf", "Kestrel"], ["Hedgehog", "Old Lopsides"])
    fought = engagement(*([stock(name) for name in side] for side in sides))
    results = finish(simulate(SAIL, replace(fought, plans=(ELUSIVE, ELUSIVE)), 300, 1))
    assert results.chance(DRAW).value < 0.03


def test_a_set_range_is_obeyed_and_plain_orders_make_for_her_strongest():
    near, far = (
        fight(stock("Hedgehog"), stock("Resolute"), orders_a="range", range_a=n, orders_b="plain")
        for n in (2, 7)
    )
    assert near.chance(0).value > far.chance(0).value + 0.03
    assert "Hedgehog is ordered to fight at 7 hexes." in SAIL.combat.briefing(far.engagement)
    plain = engagement(stock("Resolute"), stock("Hedgehog"), orders_a="plain")
    assert SAIL.combat.briefing(plain) == [
        "Resolute makes for her strongest range, 6 hexes, and trades fire."
    ]


def test_set_wind_bearing_and_headings_are_where_the_duel_starts():
    setting = {
        "wind": "east",
        "bearing": "west",
        "heading_a": "south-east",
        "heading_b": "north-east",
    }
    fought = finish(
        replay(SAIL, engagement(stock("Resolute"), stock("Gadfly"), range=9, **setting), 1, 0)
    )
    assert [(s.place, s.heading) for s in fought.frames[0].ships] == [((0, 0), 60), ((-9, 0), 300)]
    assert fought.chart.wind == 180


def test_a_load_time_changed_in_one_campaign_changes_the_result_there_alone(campaign):
    def chance(rules):
        return (
            fight(stock("Resolute"), stock("Hedgehog"), rules=rules, anchored=True).chance(0).value
        )

    before = chance(campaign.rulebook["sail"])
    with campaign.action("slow the heavy catapult") as action:
        row = action.session.exec(
            select(CatalogueRow).where(CatalogueRow.entry_id == "heavy-catapult")
        ).one()
        row.numbers = row.numbers | {"load": 9}
    with Campaign.open(campaign.path) as again:
        assert chance(again.rulebook["sail"]) < before - 0.15
    assert chance(SAIL) == before
