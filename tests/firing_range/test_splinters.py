"""Splinters: the text's worked values, and shots on the field."""

import math
from itertools import product

import pytest

from designer.firing_range import splinters
from designer.firing_range.registry import shot_rules
from designer.firing_range.scene import Figure, Scene
from designer.firing_range.splinters import ForceDice
from designer.model.errors import Refusal
from designer.rules.registry import stock_rulebook
from tests.support.dice import Script

RULES = shot_rules(stock_rulebook())["Splinters"]
BALLISTA, CATAPULT = splinters.CATALOGUE.weapons.values()
SHORT = (8, 5)


def scene(*places, aim=(60, 0), traits=None, **settings):
    figures = tuple(Figure(at, RULES.usual_traits.updated(traits or {})) for at in places)
    return Scene((150, 99), (0, 0), aim, RULES.opening_scene().settings, figures).set(**settings)


def damage_done(laid, *faces):
    dice = Script(*faces)
    harms = RULES.fire(laid, dice).harms
    assert not dice.faces
    return {index: harm.damage for index, harm in harms.items()}


@pytest.mark.parametrize(
    ("nearest", "farthest", "newtons", "dice", "stone"),
    [
        (1, 43, 20, "10d12", 100),
        (44, 71, 14, "7d12", 66),
        (72, 88, 8, "4d12", 40),
        (89, 101, 6, "3d12", 28),
        (102, 110, 4, "2d12", 22),
    ],
)
def test_force_falls_with_each_second_of_flight(nearest, farthest, newtons, dice, stone):
    assert splinters.force(BALLISTA, [nearest, farthest]).tolist() == [newtons] * 2
    assert splinters.force(CATAPULT, [nearest, farthest]).tolist() == [stone] * 2
    assert str(ForceDice.of(newtons)) == dice


def test_the_distances_follow_from_the_bolts_speed():
    feet = 0
    for second in splinters.SECONDS:
        feet += 65.48 / 0.3048 / second.values["divisor"]
        assert second.values["feet"] == pytest.approx(feet, abs=1)


def test_a_long_bow_is_the_unit():
    assert [str(ForceDice.of(n)) for n in (1, 2, 5)] == ["1d6", "1d12", "2d12+1d6"]
    assert [splinters.mean_damage(n) for n in (1, 2)] == [3.5, 6.5]


def test_a_hit_at_60_hexes_does_7_to_84():
    laid = scene((60, 0), traits={"ac": 5})
    assert damage_done(laid, (20, 8), *[(12, 1)] * 7) == {0: 7}
    assert damage_done(laid, (20, 8), *[(12, 12)] * 7) == {0: 84}
    assert RULES.forecast(laid).hurt[0] == pytest.approx(13 / 20 + 7 / 20 / 8)


def test_jeremy_needs_23_so_a_20_misses_and_one_miss_in_eight_hurts_grunk():
    laid = scene((60, 0))
    assert RULES.fire(laid, Script(20, 3, 1)).story[0] == "Needs 23, rolls 20: a miss."
    assert RULES.forecast(laid).hurt[0] == pytest.approx(1 / 8)
    assert damage_done(laid, 20, (6, 6), SHORT, (12, 3), (12, 4)) == {0: 7}


def test_two_hexes_off_the_line_grunk_takes_1d6():
    assert damage_done(scene((60, 2)), (6, 4), SHORT, (6, 5)) == {0: 5}


def test_the_cone_is_60_degrees_and_6_hexes_with_its_edges():
    edge = 4 * math.tan(math.radians(30))
    laid = scene((63, edge), (63, -edge - 0.01), (65, 0), (65.01, 0), (58, 0), engine="catapult")
    assert set(RULES.fire(laid, Script((6, 1), SHORT, *[1] * 11)).harms) == {0, 2}


def test_a_miss_that_lands_on_a_creature_does_full_force_and_no_more():
    assert damage_done(scene((63.5, 0), (65, 0)), (6, 3), (8, 1), *[(12, 2)] * 7) == {0: 14}


def test_a_bolt_hurts_one_of_a_crowd_and_a_stone_all():
    laid = scene((62, 0), (63, 0), (64, 0))
    assert damage_done(laid, (6, 1), SHORT, (3, 2), 1, 1) == {1: 2}
    assert len(damage_done(laid.set(engine="catapult"), (6, 1), SHORT, *[1] * 27)) == 3


def test_wood_takes_double_dice():
    wooden = scene((60, 2), traits={"wooden": True})
    assert damage_done(wooden, (6, 4), SHORT, (6, 5), (6, 1)) == {0: 6}
    assert RULES.forecast(wooden).mean_damage == 2 * RULES.forecast(scene((60, 2))).mean_damage


@pytest.mark.parametrize(("engine", "full", "quarter"), [(BALLISTA, 14, 4), (CATAPULT, 66, 17)])
def test_the_sweet_spot_agrees_with_a_plain_count_of_the_48_misses(engine, full, quarter):
    def newtons(short, d6, d8):
        along, off = short - d6 * math.cos(d8 * math.pi / 4), abs(d6 * math.sin(d8 * math.pi / 4))
        if math.hypot(along, off) <= 0.5:
            return full
        in_cone = math.atan2(off, along) <= math.pi / 6 and math.hypot(along, off) < 6.0001
        return quarter // 2 ** round(off) if in_cone else 0

    means = [
        sum(
            n // 2 * 6.5 + n % 2 * 3.5
            for n in (newtons(short, *faces) for faces in product(range(1, 7), range(8)))
        )
        / 48
        for short in range(13)
    ]
    assert splinters.damage_by_aim(engine, 60) == pytest.approx(means)
    assert 0 < splinters.sweet_spot(engine, 60) == means.index(max(means)) < 12


def test_a_shot_past_553_feet_is_refused():
    assert RULES.forecast(scene(aim=(110, 0)))
    with pytest.raises(Refusal, match="555 ft, and a shot carries 553 ft"):
        RULES.fire(scene(aim=(111, 0)), Script())
