"""Movement, and captains who use arcs, range and smoke."""

import math
from itertools import pairwise
from statistics import median

import pytest

from designer.model.engagement import Fate
from designer.sim.progress import finish
from designer.sim.replay import replay
from tests.steel.table import GUNSHIP, STEEL, damaged, guns, ship, under_way
from tests.support.ships import engagement, fight, stock, with_rule

BISMARCK, EUGEN = stock("Bismarck"), stock("Prinz Eugen")
HULK = damaged(ship(fore=["4-inch"]), engines=3)


def replays(a, b, count=12, **scenario):
    fought = engagement(a, b, **scenario)
    return [finish(replay(STEEL, fought, 3, number)) for number in range(count)]


def median_range(a, b, **scenario):
    """Once she has had time to get there."""
    frames = [f for each in replays(a, b, 6, rounds=20, **scenario) for f in each.frames[7:]]
    return median(math.dist(*(state.place for state in frame.ships)) for frame in frames)


def said(battles, words):
    return [line for each in battles for f in each.frames for line in f.lines if words in line.text]


@pytest.mark.parametrize(
    ("losses", "move"),
    [
        ({}, "turns 45° to port and steams 15 cm"),
        ({"steering": 1}, "turns 30° to port"),
        ({"steering": 2}, "turns 15° to port"),
        ({"engines": 1}, "steams 10 cm"),
        ({"engines": 2}, "steams 5 cm"),
    ],
)
def test_damage_limits_her_turn_and_her_speed(losses, move):
    table = under_way(damaged(GUNSHIP, **losses), GUNSHIP, distance=140)
    assert move in table.activate()[0]


def test_every_move_keeps_within_the_rules():
    for battle in replays(BISMARCK, BISMARCK, 6):
        for before, after in pairwise(frame.ships[0] for frame in battle.frames):
            assert abs((after.heading - before.heading + 180) % 360 - 180) <= 45
            assert math.dist(before.place, after.place) <= 15.01


def test_a_held_range_moves_nobody_and_makes_no_smoke():
    for battle in replays(EUGEN, BISMARCK, 3, anchored=True, range=60):
        assert {tuple(s.place for s in f.ships) for f in battle.frames} == {((0, 0), (60, 0))}
        assert not said([battle], "smoke")


def test_he_brings_his_only_armed_side_round():
    lopsided = ship("heavy-cruiser", starboard=["5-inch"] * 3)
    for battle in replays(lopsided, HULK, 6, range=40, heading_a="port", rounds=10):
        fired = [any(line.target == 1 for line in frame.lines) for frame in battle.frames[1:]]
        assert not fired[0]
        assert any(fired[:6])


def test_he_keeps_both_ends_bearing():
    results = fight(BISMARCK, BISMARCK, 500)
    for mount, score in zip(BISMARCK.mounts, results.mounts, strict=False):
        if mount.weapon == "15-inch":
            assert score["out_of_arc"] < 0.2 * results.mean_rounds


def test_the_longer_gun_stands_off_and_the_shorter_closes():
    """The slow Dreadnought's guns are cut down to reach 78 cm, and Graf Spee's reach 90."""
    spee, old = stock("Graf Spee"), stock("Dreadnought")
    rules = with_rule(STEEL, "weapons", "12-inch", reach=78)
    assert fight(spee, old, rules=rules).chance(0).value > 0.9
    assert fight(spee, old, rules=rules, orders_a="plain").chance(0).value < 0.7
    assert median_range(ship(fore=[guns("8-inch", 4)]), HULK) <= 50


@pytest.mark.parametrize("ordered", [15, 50, 70, 100, 130])
def test_he_keeps_within_half_a_move_of_the_range_that_he_is_ordered_to(ordered):
    weak = ship("battlecruiser", fore=[guns("15-inch", 1)], crew_quality="green")
    assert median_range(weak, HULK, orders_a="range", range_a=ordered) == pytest.approx(
        ordered, abs=8
    )


def test_plain_orders_make_for_her_strongest_range():
    """Her one gun does most within its short range, which ends at 25 cm."""
    assert median_range(ship(fore=[guns("8-inch", 1)]), HULK, orders_a="plain") <= 25


def test_his_chosen_range_wins_more_than_a_poor_one():
    a, b = stock("Hood"), stock("King George V")
    rules = with_rule(STEEL, "weapons", "14-inch", reach=87)
    closing = fight(a, b, rules=rules, orders_a="range", range_a=25)
    assert fight(a, b, rules=rules).chance(0).value > closing.chance(0).value + 0.2


def test_a_faster_ship_that_flees_escapes():
    results = fight(stock("Fletcher"), stock("Nelson"), 500, orders_a="flee", heading_a="astern")
    assert results.fate_chance(0, Fate.ESCAPED).value > 0.9


def test_smoke_is_spent_and_lasts_until_she_next_activates():
    table = under_way(damaged(stock("Ajax"), smoke=1), GUNSHIP, distance=80, heading_a="ahead")
    assert table.activate()[1] == "Ajax makes smoke (0 screens left)."
    assert (table.state(0).badges, table.losses(0)) == (("in smoke",), {"smoke": 2})
    table.ships[0].x = -10_000
    table.activate()
    assert table.state(0).badges == ()


def test_he_wastes_no_smoke_when_he_is_already_hit_only_on_a_6():
    table = under_way(stock("Fletcher"), GUNSHIP, distance=80, heading_a="ahead")
    table.activate()
    assert table.losses(0) == {}


def test_smoke_and_a_dead_stop_come_about_and_change_the_rolls():
    battles = replays(EUGEN, stock("Dreadnought"))
    badges = {b for each in battles for f in each.frames for s in f.ships for b in s.badges}
    assert badges == {"in smoke", "on fire", "dead in the water"}
    assert said(battles, ", smoke")
    assert said(battles, "target dead in the water")


def test_smoke_pays():
    a, b = stock("Belfast"), stock("Prinz Eugen")
    b = damaged(b, smoke=2)
    with_smoke, without = fight(a, b, 20_000), fight(a, b, 20_000, smoke=False)
    assert with_smoke.chance(0).interval[0] > without.chance(0).interval[1]


def test_the_briefing_points_out_what_she_cannot_do():
    crippled = damaged(stock("Cossack"), engines=3, fire_control=3)
    assert STEEL.combat.briefing(engagement(crippled, BISMARCK, anchored=True, range=46)) == [
        "Cossack has no fire control, and can fire only ranging shots.",
        "Cossack has no gun that can pierce the armour of Bismarck.",
        "Cossack has no engines, and lies dead in the water.",
        "Cossack has no gun that reaches so far on that side.",
    ]
