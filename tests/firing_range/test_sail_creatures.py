"""Sail's engines against creatures on the field."""

import pytest

from designer.firing_range.interface import Harm
from designer.firing_range.registry import shot_rules
from designer.firing_range.scene import Figure, Scene
from designer.model.errors import Refusal
from designer.model.hex_grid import hex_centre
from designer.rules.registry import stock_rulebook
from tests.support.dice import Script
from tests.support.ships import with_rule

RULES = shot_rules(stock_rulebook())["Sail"]


def scene(*hexes, naval=5, traits=None, **settings):
    places = [hex_centre(4 * naval + q, r) for q, r in hexes]
    figures = tuple(Figure(at, RULES.usual_traits.updated(traits or {})) for at in places)
    return Scene((99, 99), (0, 0), (4 * naval, 0), RULES.opening_scene().settings, figures).set(
        **settings
    )


def test_a_direct_hit_is_against_the_creatures_own_armour_class_and_hit_points():
    laid = scene((0, 0), naval=2, engine="small-ballista", traits={"ac": 6, "hit_points": 11})
    odds = RULES.forecast(laid)
    assert (odds.hurt[0], odds.felled[0], odds.mean_damage[0]) == pytest.approx(
        (0.55, 0.275, 0.55 * 10.5)
    )
    assert RULES.fire(laid, Script((20, 10), 4, 3, 3)).harms == {0: Harm(10, fallen=False)}
    assert RULES.fire(laid, Script((20, 10), 4, 4, 3)).harms == {0: Harm(11, fallen=True)}


@pytest.mark.parametrize(("naval", "hit"), [(3, 9 / 20), (4, 7 / 20), (9, 4 / 20)])
def test_medium_and_long_range_need_2_and_5_more(naval, hit):
    assert RULES.forecast(scene((0, 0), naval=naval, engine="small-ballista")).hurt[0] == hit


def test_stone_skips_behind_the_target_wanders_and_is_harmless_from_20_feet():
    laid = scene((1, 0), (1, -1), (2, 0), (2, -1), (3, -1), (3, 0), (4, 0))
    assert RULES.forecast(laid).hurt / (7 / 20) == pytest.approx(
        [1, 0, 5 / 9, 1 / 3, 2 / 9, 1 / 9, 0]
    )
    left_then_straight = Script((3, 1), (3, 2), (20, 13), (20, 14), 1, 1, (20, 20), 6, 6)
    assert RULES.fire(laid, left_then_straight).harms == {3: Harm(4, True), 4: Harm(14, True)}


@pytest.mark.parametrize("settings", [{"shot": "masonry"}, {"engine": "small-ballista"}])
def test_masonry_and_bolts_shatter_over_three_hexes(settings):
    laid = scene((1, -1), (1, 0), (0, 1), (2, 0), (-1, 0), **settings)
    assert RULES.forecast(laid).hurt / (7 / 20) == pytest.approx([1, 1, 1, 0, 0])


@pytest.mark.parametrize(
    ("laid", "reason"),
    [
        (scene(naval=3), "3 naval hexes away.*4 to 13"),
        (scene(naval=14), "Out of range"),
        (scene(crew=0), "needs 2 hands, and has none"),
    ],
)
def test_a_shot_that_cannot_be_fired_is_refused_with_the_reason(laid, reason):
    with pytest.raises(Refusal, match=reason):
        RULES.fire(laid, Script())


def test_it_plays_by_the_rulebooks_own_engines():
    sail = with_rule(stock_rulebook()["sail"], "weapons", "light-catapult", direct_hit="1d4-2")
    odds = shot_rules({"sail": sail})["Sail"].forecast(scene((0, 0)))
    assert (odds.hurt[0], odds.mean_damage[0]) == pytest.approx((0.35 / 2, 0.35 * 3 / 4))
