"""Chainmail's catapults: the text's worked values, and shots on the field."""

import math
from fractions import Fraction

import pytest

from designer.firing_range import chainmail
from designer.firing_range.registry import shot_rules
from designer.firing_range.scene import ENGINE, Figure, Scene
from designer.model.dice import Dice
from designer.model.errors import Refusal
from designer.model.fields import defaults
from designer.rules.registry import stock_rulebook
from tests.support.dice import Script

RULES = shot_rules(stock_rulebook())["Chainmail"]
LIGHT, HEAVY = chainmail.CATALOGUE.weapons.values()


def scene(*places, aim=(20, 0), traits=None, **settings):
    figures = tuple(Figure(at, RULES.usual_traits.updated(traits or {})) for at in places)
    return Scene((99, 99), (0, 0), aim, defaults(RULES.fields), figures).set(**settings)


def test_the_discs_have_the_areas_that_the_text_works_out():
    for engine, square_inches, bases in ((LIGHT, 3.14, 5.585), (HEAVY, 9.62, 17.104)):
        assert chainmail.bases_covered(engine) == pytest.approx(bases, abs=0.001)
        assert chainmail.bases_covered(engine) * 0.5625 == pytest.approx(square_inches, abs=0.005)


@pytest.mark.parametrize(("crew", "extra"), [(9, 0), (4, 0), (3, 1), (2, 2), (1, 3)])
def test_each_hand_short_of_four_costs_a_turn(crew, extra):
    assert chainmail.turns_per_shot(LIGHT, crew) == 2 + extra
    assert chainmail.turns_per_shot(HEAVY, crew) == 3 + extra


def test_the_lower_die_rule_is_2d6_less_7():
    assert chainmail.scatter("lower") == {
        n: Fraction(w, 36) for n, w in Dice(2, 6, -7).ways().items()
    }


def test_the_printed_rule_makes_six_inches_the_likeliest_miss():
    expected = {sign * k: Fraction(k - 1, 36) for k in range(2, 7) for sign in (1, -1)}
    assert chainmail.scatter("higher") == expected | {0: Fraction(6, 36)}
    assert chainmail.scatter("none") == {0: 1}


def test_the_disc_kills_any_square_base_that_it_touches():
    edge, corner = 1 + 0.375, math.sqrt(0.5) + 0.375
    places = [(20 + edge, 0), (20.01 + edge, 0), (20 + corner, corner), (20.01 + corner, corner)]
    assert RULES.forecast(scene(*places)).hurt.tolist() == [1, 0, 1, 0]


@pytest.mark.parametrize(
    ("traits", "killed"),
    [
        ({"covered": True}, 0),
        ({"creature": "roc"}, 1),
        ({"creature": "ogre"}, 1),
        ({"creature": "troll"}, 0),
        ({"creature": "wizard"}, 0),
    ],
)
def test_cover_and_might_save_a_figure(traits, killed):
    laid = scene((20, 0), traits=traits)
    assert RULES.forecast(laid).hurt[0] == len(RULES.fire(laid, Script()).harms) == killed


def test_scatter_runs_along_the_line_of_fire():
    laid = scene((16, 12), (20, 15), aim=(16, 12), scatter="higher")
    assert list(RULES.fire(laid, Script(5, 2)).harms) == [1]
    assert list(RULES.fire(laid, Script(3, 3)).harms) == [0]


def test_a_call_falls_along_the_long_side_of_its_triangle():
    called = RULES.edited(RULES.edited(scene(), "distance", 20), "offset", 15)
    assert called.aim == pytest.approx((16, 12))
    assert (RULES.values(called)["distance"], RULES.values(called)["offset"]) == (20, 15)
    assert RULES.forecast(RULES.edited(called, "offset", -20))


def test_kills_a_turn_follow_from_kills_a_shot():
    stats = {each.key: each.value for each in RULES.forecast(scene((20, 0), (21, 0), crew=2)).stats}
    assert (stats["kills"], stats["turns"], stats["kills_a_turn"]) == (2, 4, 0.5)


def test_a_poor_guess_makes_a_called_shot_hard():
    # Within 1″ of the mark is 5 of the half-inch steps: 7, 8, 9, 8 and 7 ways in 81.
    assert RULES.forecast(scene((20, 0), range_error=4)).hurt[0] == pytest.approx(39 / 81)
    kills = RULES.graphs(scene((20, 0)))[-1].curves["at this aim"]
    assert list(kills) == sorted(kills, reverse=True)
    assert kills[0] == 1


@pytest.mark.parametrize(
    ("laid", "reason"),
    [
        (scene(aim=(14.9, 0)), "Out of range.*15″ to 30″"),
        (scene(aim=(30.1, 0)), "Out of range"),
        (scene(engine="heavy"), "24″ to 48″"),
        (scene(aim=(14, -15)), "Out of arc.*left"),
        (scene(facing=-90), "Out of arc.*right"),
        (scene(crew=0), "no crew"),
        (scene(moved=True, stood=1), "1 more turn"),
        (scene(aim=(30, 0), engine="heavy", moved=True), "3 more turns"),
        (scene().moved([ENGINE], (20, 0)), "Out of range"),
    ],
)
def test_a_shot_that_cannot_be_fired_is_refused_with_the_reason(laid, reason):
    with pytest.raises(Refusal, match=reason):
        RULES.forecast(laid)
    with pytest.raises(Refusal, match=reason):
        RULES.fire(laid, Script())
    assert len(RULES.graphs(laid)) == 4


def test_the_limits_themselves_are_allowed():
    for laid in (
        scene(aim=(15, 0)),
        scene(aim=(30, 0)),
        scene(aim=(15, 15)),
        scene(moved=True, stood=2),
    ):
        assert RULES.forecast(laid).heat.at(0, 0) == 1
